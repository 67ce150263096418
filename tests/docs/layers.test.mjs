// Each table of folders in docs/contribute/architecture.md is the order in which they may include each other.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import test from "node:test";

const root = new URL("../../", import.meta.url);
const read = (path) => readFileSync(new URL(path, root), "utf8");
const entries = (folder) => readdirSync(new URL(folder, root), { withFileTypes: true });
const filesIn = (folder) =>
  entries(folder).flatMap((entry) => (entry.isDirectory() ? filesIn(`${folder}${entry.name}/`) : folder + entry.name));

const includesOf = (file) => [...read(file).matchAll(/^#include "(\w+)\/(\w+)/gm)];

for (const [half, beneath] of [["resolver"], ["service", "resolver"]]) {
  test(`each folder of the ${half} is listed, and includes only those before it`, () => {
    const section = read("docs/contribute/architecture.md").split(`\n## The ${half}\n`)[1].split("\n#")[0];
    const listed = [...section.matchAll(/^\| `(\w+)\/` \|/gm)].map(([, name]) => name);
    const folders = entries(`${half}/`).filter((entry) => entry.isDirectory());
    assert.deepEqual([...listed].sort(), folders.map(({ name }) => name).sort());

    for (const [place, folder] of listed.entries()) {
      for (const file of filesIn(`${half}/${folder}/`)) {
        const allowed = file.endsWith("_routes.cpp") ? listed : listed.slice(0, place + 1);
        for (const [line, top, included] of includesOf(file)) {
          assert.ok(top === beneath || (top === half && allowed.includes(included)), `${file}: ${line}`);
        }
      }
    }
  });
}

test("no route opens a transaction", () => {
  const routes = filesIn("service/").filter((file) => file.endsWith("_routes.cpp"));
  assert.ok(routes.length > 10);
  assert.deepEqual(routes.filter((file) => /\b(db|once)\.(read|glance|write)\(/.test(read(file))), []);
});
