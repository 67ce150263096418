import { cpSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildFolder, run } from "../embedding/support.mjs";
import { root } from "../packages/support.mjs";
import { riposte, scratch } from "../service/support/command.mjs";

export const version = readFileSync(join(root, "CMakeLists.txt"), "utf8").match(/project\(riposte VERSION (\S+)/)[1];
export const packagePath = (name) => join(buildFolder, "packages", name);

/** Copies these folders of examples/ out of the checkout, and gives their new parent. */
export function copyExamples(...names) {
  const folder = scratch();
  for (const name of names) cpSync(join(root, "examples", name), join(folder, name), { recursive: true });
  return folder;
}

/** Installs the npm package in a project's folder. */
export function installNpm(cwd) {
  run("npm", ["install", "--offline", "--no-audit", "--no-fund", packagePath(`riposte-client-${version}.tgz`)], { cwd });
  return cwd;
}

/** The installed package's exports, and the project that it is in. */
export async function importNpm() {
  const project = installNpm(scratch({ "package.json": { type: "module" }, "all.js": 'export * from "@riposte/client";' }));
  return { project, ...(await import(pathToFileURL(join(project, "all.js")))) };
}

/** Changes a JSON text's top object, with no number rounded on the way. */
function edited(text, change) {
  const numbersAsText = text.replace(/"(?:[^"\\]|\\.)*"|(-?\d[\d.eE+-]*)/g, (token, number) => (number ? `"§${number}"` : token));
  return JSON.stringify(change(JSON.parse(numbersAsText))).replace(/"§([^"]*)"/g, "$1");
}

/** Each archived digest of each revision, with the text of a request that has its seed and its rules inline. */
export function archivedBattles() {
  const read = (name) => readFileSync(join(root, "tests/archive", name), "utf8");
  const pins = readdirSync(join(root, "tests/archive")).filter((name) => /^digests.*\.txt$/.test(name));
  return pins.flatMap((file) =>
    read(file).trim().split("\n").map((line) => {
      const [name, seed, digest] = line.split(" ");
      const engine = Number(file.match(/\d+/) ?? 1);
      const request = edited(read(`requests/${name}`), (whole) => {
        if (!whole.commands) for (const side of [whole.party, whole.enemy]) delete side.control;
        return { ...whole, seed: Number(seed), engine };
      });
      return { name: `${file}: ${line}`, file: name, request, digest };
    }),
  );
}

export const chinesePath = join(root, "tests/clients/chinese.json");
/** A request for the player's client, whose every name is in Chinese, and whose numbers need more than a double. */
export const chinese = readFileSync(chinesePath, "utf8");

/** What the service's own binary makes of that battle and these commands. */
export const resolveChinese = (commands) =>
  JSON.parse(riposte(["resolve", "-"], { input: edited(chinese, (whole) => ({ ...whole, commands })) }).stdout);

export const chineseRules = () => edited(chinese, ({ ruleset }) => ruleset);
export const chineseWithoutSeed = () => edited(chinese, (whole) => ({ ...whole, seed: undefined }));
