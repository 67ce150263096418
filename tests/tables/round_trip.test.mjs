import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { exampleFile } from "../service/support/examples.mjs";
import { riposte, scratch } from "../service/support/command.mjs";
import { exampleRules, imported, projectFile, workbook } from "./support.mjs";

/** Gives the files that `riposte tables` writes, by name. */
function tablesOf(rules, ...args) {
  const cwd = scratch({ "rules.json": rules });
  const { status, stderr } = riposte(["tables", "rules.json", "out", ...args], { cwd });
  assert.equal(status, 0, stderr);
  return Object.fromEntries(readdirSync(join(cwd, "out")).map((name) => [name, readFileSync(join(cwd, "out", name), "utf8")]));
}

function assertComesBack(rules, ...args) {
  const { "base.json": base, ...tables } = tablesOf(rules, ...args);
  assert.deepEqual(imported(tables, { rules: base }), rules);
  assert.deepEqual(imported(tables, { rules }), rules);
}

const awkward = JSON.parse(workbook("awkward.json"));

test("every example and every archived ruleset comes back the same", () => {
  for (const game of ["starter", "gacha", "party-rpg", "dungeon", "deckbuilder", "card-duel", "tactics"]) {
    assertComesBack(exampleFile(game, "rules"));
  }
  for (const name of readdirSync(new URL("../archive/requests", import.meta.url))) {
    assertComesBack(JSON.parse(projectFile(`tests/archive/requests/${name}`)).ruleset);
  }
});

test("plain values are written plainly, a column for each", () => {
  const files = tablesOf(exampleRules(), "--section", "templates");
  assert.deepEqual(Object.keys(files), ["base.json", "templates.csv"]);
  assert.deepEqual(files["templates.csv"].split("\r\n"), [
    "\uFEFFid,name,attributes.atk,attributes.crit,attributes.max_hp,skills",
    '"""042""","Toad, giant",31,,1500,quake|jab',
    "heron,Grey heron,14,0.125,90,jab",
    "",
  ]);
});

test("text that looks like a formula, a number or a date comes back, and starts no cell", () => {
  assertComesBack(awkward);
  // After a delimiter of any locale, with or without the quote that opens a field.
  assert.doesNotMatch(tablesOf(awkward)["skills.csv"], /[,;\t\n]"?([=+@]|-(?!1\.125,))/);
});

test("what an import would take for types, a switched-off row, an error or noise comes back", () => {
  for (const id of ["string", "Key", "编号", "_a", "//a"]) {
    assertComesBack({ format: 1, items: { [id]: { name: "string" } } });
  }
  assertComesBack({ format: 1, constants: { A: 0.0999999999999943 }, items: { a: { name: "Err:502", tags: ["x，y"] }, b: { tags: ["x｜y"] } } });
});

test("extends, descriptions, action lists and ids that are numbers come back as they were written", () => {
  const rules = {
    format: 1,
    description: "A game",
    attributes: { 攻击: { description: "007" } },
    action_lists: { hit: { parameters: ["power"], actions: [{ action: "damage", amount: "power * self.攻击", description: '"Hard", 1|2' }] } },
    skills: {
      101: { description: "Two\nlines", tags: ["a"], fields: { power: 1 }, actions: [{ action: "run", list: "hit", arguments: { power: "skill.power" } }] },
      102: { extends: 101, fields: { power: 2 }, tags: [] },
      "102+": { extends: "102", description: "[101]" },
      "[101]": { extends: "102+" },
    },
    templates: { wolf: { skills: [101, "102"], attributes: { 攻击: 2 } }, cub: { extends: "wolf", attributes: {} } },
  };
  assertComesBack(rules);
  assert.match(tablesOf(rules)["templates.csv"], /^cub,.*wolf,?\r$/m);
});

test("such text also survives being opened and saved by LibreOffice", () => {
  const rules = JSON.parse(tablesOf(awkward)["base.json"]);
  assert.deepEqual(imported({ "awkward.xlsx": workbook("awkward.xlsx") }, { rules: { ...rules, attributes: awkward.attributes } }), awkward);
});

test("it replaces no file unless told to, and refuses what it can't write", () => {
  const cwd = scratch({ "rules.json": exampleRules(), "bad.json": { format: 1, skills: { a: 1 } }, "skills.csv": "mine" });
  for (const [args, message] of [
    [["rules.json", "."], /skills.csv' exists; --force/],
    [["rules.json", "out", "--section", "skils"], /did you mean 'skills'/],
    [["rules.json", "out", "--section", "items"], /has no items/],
    [["bad.json", "out"], /^bad.json:1:\d+: error: \/skills\/a/],
  ]) {
    const { status, stderr } = riposte(["tables", ...args], { cwd });
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
  assert.deepEqual(readdirSync(cwd), ["bad.json", "rules.json", "skills.csv"]);
  assert.equal(riposte(["tables", "rules.json", ".", "--force"], { cwd }).status, 0);
  assert.match(readFileSync(join(cwd, "skills.csv"), "utf8"), /^quake,/m);
});
