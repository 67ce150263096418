// The table of the resolver's folders in docs/architecture.md is the order in which they may include each other.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import test from "node:test";

const root = new URL("../../", import.meta.url);
const read = (path) => readFileSync(new URL(path, root), "utf8");
const entries = (folder) => readdirSync(new URL(folder, root), { withFileTypes: true });
const filesIn = (folder) =>
  entries(folder).flatMap((entry) => (entry.isDirectory() ? filesIn(`${folder}${entry.name}/`) : folder + entry.name));

test("each folder of the resolver is listed, and includes only those before it", () => {
  const section = read("docs/architecture.md").split("\n## The resolver\n")[1].split("\n#")[0];
  const listed = [...section.matchAll(/^\| `(\w+)\/` \|/gm)].map(([, name]) => name);
  const folders = entries("resolver/").filter((entry) => entry.isDirectory());
  assert.deepEqual([...listed].sort(), folders.map(({ name }) => name).sort());

  for (const [place, folder] of listed.entries()) {
    const allowed = listed.slice(0, place + 1).map((name) => `resolver/${name}`);
    for (const file of filesIn(`resolver/${folder}/`)) {
      for (const [, included] of read(file).matchAll(/^#include "(\w+\/\w+)/gm)) {
        assert.ok(allowed.includes(included), `${file} includes ${included}`);
      }
    }
  }
});
