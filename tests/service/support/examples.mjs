import { readFileSync } from "node:fs";

/** A file of an example game, such as `rules` or `battle`. Its comments have lines of their own. */
export function exampleFile(game, name) {
  const text = readFileSync(new URL(`../../../examples/${game}/${name}.json`, import.meta.url), "utf8");
  return JSON.parse(text.replace(/^ *\/\/.*$/gm, ""));
}
