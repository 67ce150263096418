import assert from "node:assert/strict";
import test from "node:test";
import { riposte, scratch } from "../service/support/command.mjs";
import { assertSchema } from "../service/support/contract.mjs";
import { baseRules, imported } from "./support.mjs";
import { merged, row, workbookWith } from "./zip.mjs";

const rules = { ...baseRules(), skills: { 101: {}, 102: {} } };
const suggest = (tables, ...args) => riposte(["import", "--suggest-map", ...args, ...Object.keys(tables)], { cwd: scratch({ "rules.json": rules, ...tables }) });

/** What the suggested map imports, unedited. */
function importedAsSuggested(tables, ...args) {
  const { status, stdout, stderr } = suggest(tables, ...args);
  assert.equal(status, 0, stderr);
  assertSchema("map", JSON.parse(stdout));
  return imported(tables, { rules, map: stdout });
}

const monsters = "Monsters of May\nMonsterId;Name;HP;Crit;Skill IDs;Size;Sum\nint;string;int;float;array;string;int\n编号;名字;生命;暴击;技能;大小;和\n"
  + "1;Wolf;90;0,5;101|102;big, hairy;#REF!\n_2;Old;1;;;;\n3;Owl;null;;102;;\n";

test("it finds the header, the key, the rows to skip and the columns that it knows", () => {
  assert.deepEqual(JSON.parse(suggest({ "MonsterSheet.csv": monsters }).stdout).tables, [{
    file: "MonsterSheet.csv", section: "templates", key: "MonsterId", skip_rows: 2, skip_prefixes: ["#", "_"], empty: "null",
    columns: { Name: "name", HP: "attributes.max_hp", Crit: "meta.crit", "Skill IDs": { to: "skills", split: "|" }, Size: "meta.size", Sum: null },
  }]);
});

test("with a ruleset, it knows that ruleset's attributes", () => {
  assert.deepEqual(importedAsSuggested({ "MonsterSheet.csv": monsters }, "rules.json").templates, {
    1: { name: "Wolf", attributes: { max_hp: 90, crit: 0.5 }, skills: ["101", "102"], meta: { size: "big, hairy" } },
    3: { name: "Owl", skills: ["102"] },
  });
});

test("it tells drop lists, curves, charts and constants by their shape", () => {
  const { loot, tables, constants, items } = importedAsSuggested({
    "Drops.csv": "Id,Name,DropItem,DropItemProb\norc,Orc,axe,0.5\n,,bow,0.25\n",
    "Exp.csv": "Level,Needed\n1,0\n2,15\n",
    "Elements.csv": "Attack,fire,ice\nfire,1,2\nice,0.5,1\n",
    "efficacy.csv": "from,to,factor\n1,1,100\n1,2,50\n",
    "Config.csv": "key,value\nCAP,99\n",
    "Global.csv": "##var#column,##type,##\n,,note,amount\nFLOOR,int,lowest,1\n",
    "Gear.csv": 'id,grade,cost,at\naxe,1,5,"1,2"\naxe,1,7,"1,2"\n',
  });
  assert.deepEqual(loot, { orc: { name: "Orc", entries: [{ item: "axe", weight: 0.5 }, { item: "bow", weight: 0.25 }] } });
  assert.deepEqual(tables, {
    exp: { rows: { 1: 0, 2: 15 } }, elements: { rows: { fire: { fire: 1, ice: 2 }, ice: { fire: 0.5, ice: 1 } } }, efficacy: { rows: { 1: { 1: 100, 2: 50 } } },
  });
  assert.deepEqual(constants, { CAP: 99, FLOOR: 1 });
  assert.deepEqual(items, { axe: { meta: { grade: 1, at: [1, 2], rows: [{ cost: 5 }, { cost: 7 }] } } });
});

test("it names a workbook's sheets, and the levels of a header", () => {
  const rows = row("##var", "id", "size", "", "skills") + row("##type", "int", "Size", "", "list,int") + row("##var", "", "w", "h") + row("", "1", "2", "3", "101", "102");
  const { templates } = importedAsSuggested({ "a.xlsx": workbookWith("Heroes", rows, merged("C1:D1", "E1:F1")) });
  assert.deepEqual(templates, { 1: { meta: { size_w: 2, size_h: 3 }, skills: ["101", "102"] } });
});

test("it says what it can't read", () => {
  for (const [tables, args, message] of [
    [{ "a.csv": "" }, [], /^a.csv: error: the file is empty/],
    [{ "a.csv": Buffer.from([0xe9]) }, [], /--encoding/],
    [{}, ["rules.json"], /give the tables/],
    [{ "a.csv": "id" }, ["--map", "rules.json"], /takes neither/],
  ]) {
    const { status, stdout, stderr } = suggest(tables, ...args);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, message);
  }
});
