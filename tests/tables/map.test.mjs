import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { riposte, scratch } from "../service/support/command.mjs";
import { assertSchema } from "../service/support/contract.mjs";
import { assertRefused, baseRules, imported, runImport, workbook } from "./support.mjs";
import { merged, row, workbookWith } from "./zip.mjs";

const rules = () => ({ ...baseRules(), skills: { 101: {}, 102: {}, 103: {} } });
const mapOf = (section, keys) => ({ rules: rules(), map: [{ file: "a.csv", section, ...keys }] });

/** Also checks the map against its schema, and that a second import changes nothing. */
function importedBy(tables, options) {
  assertSchema("map", { tables: options.map });
  const result = imported(tables, options);
  assert.deepEqual(imported(tables, { ...options, rules: result }), result);
  return result;
}
const read = (section, table, keys) => importedBy({ "a.csv": table }, mapOf(section, keys))[section];
const refused = (section, table, keys, ...faults) => assertRefused({ "a.csv": table }, faults, mapOf(section, keys));

test("a map names the key, skips rows, scales and splits, and ignores the other columns", () => {
  const keys = {
    key: "MonsterId",
    skip_rows: 2,
    columns: { HP: "attributes.max_hp", crit: { to: "attributes.crit", scale: 0.01 }, Skills: { to: "skills", split: ";" } },
  };
  const lines = ["Monsters", "MonsterId,HP,Crit,Skills,Remarks", "int,int,int,array,string", "编号,生命,暴击,技能,备注", "1001,90,7,101;102;,#REF!", "1002,300,57,[103],"];
  const expected = {
    1001: { attributes: { max_hp: 90, crit: 0.07 }, skills: ["101", "102"] },
    1002: { attributes: { max_hp: 300, crit: 0.57 }, skills: ["103"] },
  };
  assert.deepEqual(read("templates", lines.join("\n"), keys), expected);
  assert.deepEqual(read("templates", lines.join("\r\n").replaceAll(",", "\t"), keys), expected);
  assert.deepEqual(read("templates", lines.join("\n").replace("\nint", "\n\nint"), keys), expected);
  assert.match(runImport({ "a.csv": lines.join("\n") }, mapOf("templates", { ...keys, skip_rows: 1 })).stderr, /^a.csv:A4: warning: if this row holds labels.*"skip_rows": 2/);
  assert.match(runImport({ "a.csv": lines.join("\n") }, mapOf("templates", { ...keys, skip_rows: 3 })).stderr, /^a.csv:A5: warning: 'skip_rows' leaves/);
  refused("templates", lines.join("\n").replace(",7,", ",7%,").replace("[103]", "101|102"), keys, /C5: .*'7%' is 0.07 already/, /D6: .*may be one item or several/);
});

test("a map's files are found from its own folder, and other tables may come with it", () => {
  const cwd = scratch({ "rules.json": baseRules(), "items.csv": "id,name\naxe,Axe\n" });
  mkdirSync(join(cwd, "data/gear"), { recursive: true });
  writeFileSync(join(cwd, "data/gear/a.csv"), Buffer.from("4e6f2c4e0a6178652cc7e0cddc", "hex"));
  const table = { file: "gear\\a.csv", encoding: "gbk", section: "items", key: "No", columns: { N: "description" } };
  const run = (tables) => {
    writeFileSync(join(cwd, "data/map.json"), JSON.stringify({ tables }));
    return riposte(["import", "rules.json", "--map", "data/map.json", "items.csv", "./data/gear/a.csv"], { cwd });
  };
  assert.deepEqual(JSON.parse(run([table]).stdout).items, { axe: { name: "Axe", description: "青蛙" } });
  assert.match(run([{ ...table, file: "b.csv" }]).stderr, /^data\/map.json:1:13: error: \/tables\/0\/file: there is no file 'data\/b.csv'/);
});

test("a map may have comments and nulls, and its rows may extend what the ruleset or other rows define", () => {
  const map = `{"tables": [{ // Upgrades
    "file": "a.csv", "sheet": null, "section": "skills", /* not the row's number */ "key": "Card",
    "columns": {"Base": "extends", "Power": {"to": "fields.power", "split": null}, "Text": "description", "Row": null}}]}`;
  const base = { format: 1, skills: { 1: { fields: { power: 6 }, actions: [{ action: "damage", amount: "skill.power" }] } } };
  const tables = (parent) => ({ "a.csv": `Row,Card,Base,Power,Text\n1,3,2,,\n2,2,${parent},9,Hits harder\n` });
  assert.deepEqual(imported(tables(1), { rules: base, map }).skills, {
    ...base.skills, 2: { extends: "1", fields: { power: 9 }, description: "Hits harder" }, 3: { extends: "2" },
  });
  assertRefused(tables(7), [/^a.csv:C3: error: \/skills\/2\/extends: unknown skill '7'/], { rules: base, map });
});

test("a sheet is chosen by its name", () => {
  const tables = { "game.xlsx": workbook("game.xlsx") };
  const table = { file: "game.xlsx", section: "items", columns: { name: "name" } };
  assert.deepEqual(importedBy(tables, { map: [{ ...table, sheet: "Templates" }] }).items.heron, { name: "Grey heron" });
  assertRefused(tables, [/^map.json:.*'sheet' must name one/, /unknown sheet 'skils'; did you mean/], { map: [table, { ...table, sheet: "skils" }] });
});

test("rows are left out by prefix and by value, and cells are translated", () => {
  const table = "tag,id,lang,name,kind,ver\n,a,9,Axe,1,1.10\n,a,5,Hache,1,\ntest,b,9,Bow,2,\n,c,9,null,0,\n,d,,Dirk,rare,\n,#e,9,,,\n";
  const columns = { name: "name", kind: { to: "tags", values: { 0: null, 1: ["sharp", "heavy"] } }, ver: { to: "meta.version", text: true } };
  assert.deepEqual(read("items", table, { skip_prefixes: "test", where: { lang: [9, null] }, empty: "null", columns }), {
    a: { name: "Axe", tags: ["sharp", "heavy"], meta: { version: "1.10" } }, c: {}, d: { name: "Dirk", tags: ["rare"] },
  });
  assert.deepEqual(Object.keys(read("items", table, { where: { ver: "*" }, columns: {} })), ["a"]);
  assert.match(runImport({ "a.csv": table }, mapOf("items", { where: { lang: "en" }, columns })).stderr, /^map.json:1:12: warning: \/tables\/0: none of its rows/);
});

test("a row for each entry makes a list, whether it repeats its id or continues the one above", () => {
  const columns = { Name: "name", Tags: { to: "tags", split: ";" }, Item: "entries[].item", Odds: "entries[].weight" };
  const expected = {
    of_1: { name: "Orc", tags: ["a", "b"], entries: [{ item: "axe", weight: 3 }, { item: "#f00" }, { weight: 6 }] },
    of_2: { entries: [{ item: "bow" }] },
  };
  for (const rows of [
    "1,Orc,a;b,axe,3\n,,,#f00,\n# rare ones\n,,,,6\n_9,Old,,x,1\n,,,y,1\n2,,,bow,\n3,,,,\n",
    "1,Orc,a;b,axe,3\n2,,,bow,\n1,Orc,a;b,#f00,\n1,,,,6\n",
  ]) {
    assert.deepEqual(read("loot", `No,Name,Tags,Item,Odds\n${rows}`, { id: "of_{No}", skip_prefixes: ["#", "_"], columns }), expected);
  }
  refused("loot", "id,Name,Tags,Item,Odds\n,,,axe,\n1,Orc,,axe,1\n,Elf,,bow,odds\n,,,a;b,\n", { columns },
    /A2: .*has no id/, /B4: error: \/loot\/1\/name: B3 gives this another value/, /E4: error: \/loot\/1\/entries\/1\/weight: unknown name/, /D5: .*one item or several/);
});

test("an id that a script wrote as 7.0 is 7, and one that a spreadsheet rounded is refused", () => {
  const keys = { id: "of_{No}", where: { On: 1 }, columns: { Item: { to: "entries[].item", values: { 2: "bow" } }, Name: "name" } };
  assert.deepEqual(read("loot", "No,On,Item,Name\n7.0,1.0,1.0,2.0\n,,2.0,\n", keys), { of_7: { name: "2.0", entries: [{ item: "1" }, { item: "bow" }] } });
  refused("loot", "No,On,Item,Name\n1.002E+11,1,a,\n", keys, /A2: .*rounded this/);
});

test("an id of several cells continues only those that are empty", () => {
  assert.deepEqual(read("items", "a,b,t\n1,1,x\n,,y\n,2,z\n", { id: "{a}_{b}", columns: { t: "tags[]" } }), { "1_1": { tags: ["x", "y"] }, "1_2": { tags: ["z"] } });
});

test("a join table adds to what another table defines, and replaces the ruleset's own list", () => {
  const tables = { "a.csv": "id,hp\nwolf,9\nbear,30\n", "b.csv": "row,who,skill\n1,wolf,102\n2,yeti,101\n3,wolf,101\n" };
  const options = (new_ids) => ({
    rules: { ...rules(), templates: { wolf: { skills: ["103"] }, bear: { skills: ["103"] } } },
    map: [
      { file: "a.csv", section: "templates", columns: { hp: "attributes.max_hp" } },
      { file: "b.csv", section: "templates", key: "who", new_ids, columns: { skill: "skills[]" } },
    ],
  });
  assert.deepEqual(importedBy(tables, options("skip")).templates, {
    wolf: { attributes: { max_hp: 9 }, skills: ["102", "101"] }, bear: { attributes: { max_hp: 30 }, skills: ["103"] },
  });
  assert.deepEqual(importedBy(tables, options("add")).templates.yeti, { skills: ["101"] });
  assertRefused(tables, [/^b.csv:B3: error: .*nor an earlier table has 'yeti'/], options("refuse"));
  assertRefused({ ...tables, "b.csv": "who,skill\nwolf,101\nwolf,104\n" }, [/^b.csv:B3: error: \/templates\/wolf\/skills\/1: unknown skill/], options());
});

test("tables that give one id different values, and rows that repeat an id, are refused", () => {
  const table = { section: "items", columns: { name: "name" } };
  assertRefused({ "a.csv": "id,name\nx,Axe\ny,Bow\ny,Bow\n", "b.csv": "id,name\nx,Hat\ny,Bow\n" },
    [/^a.csv:A4: .*duplicate id 'y'; the first is at A3/, /^b.csv:B2: .*a.csv:B2 gives this another value/], { map: [{ file: "a.csv", ...table }, { file: "b.csv", ...table }] });
});

test("'set' gives each row fixed values and formulas made of its cells, and later tables add after them", () => {
  const map = [
    { file: "a.csv", section: "skills", columns: {}, set: { "actions.0": { action: "damage", amount: 1 }, "actions.0.amount": "self.atk * {Power}%", name: "{{{id}}" } },
    { file: "a.csv", section: "skills", columns: { "Buff#": "actions[].buff" }, set: { "actions[].action": "add_buff" } },
  ];
  const { skills } = importedBy({ "a.csv": "id;Power;Buff1;Buff2\njab;12,5;dazed;dazed\npoke;;;\n" }, { map });
  const daze = { action: "add_buff", buff: "dazed" };
  assert.deepEqual(skills, {
    jab: { name: "{jab}", actions: [{ action: "damage", amount: "self.atk * 12.5%" }, daze, daze] },
    poke: { name: "{poke}", actions: [{ action: "damage", amount: 1 }] },
  });
  assertRefused({ "a.csv": "id,Power\njab,lots\n" }, [/^a.csv:B2: error: \/skills\/jab\/actions\/0\/amount/], { map: map.slice(0, 1) });
});

test("a cell may name the key that another cell's value goes to", () => {
  const columns = { "stat#": { values: { 1: "max_hp" } }, "value#": "attributes.{stat#}" };
  assert.deepEqual(read("items", "id,stat1,value1,stat2,value2\na,1,5,ATK,2\na,crit,0.5,,\n", { columns }), { a: { attributes: { max_hp: 5, atk: 2, crit: 0.5 } } });
  refused("items", "id,stat1,value1\na,akt,5\nb,,5\n", { columns }, /B2: .*did you mean 'atk'/, /B3: .*this cell is empty/);
});

test("curves and charts go into tables", () => {
  const curve = { id: "exp", columns: { Exp: "rows.{Level}" }, set: { between: "step" } };
  assert.deepEqual(read("tables", 'Level,Exp\n10,900\n1,0\n"1,000.0",5\nNote,\n', curve), { exp: { between: "step", rows: { 1: 0, 10: 900, 1000: 5 } } });
  const overList = { ...mapOf("tables", curve), rules: { format: 1, tables: { exp: { rows: [7, 8, 9] } } } };
  assert.deepEqual(imported({ "a.csv": "Level,Exp\n1,0\n2,5\n" }, overList).tables.exp.rows, { 1: 0, 2: 5 });

  const chart = { chart: { rows: { fire: { fire: 0.5, ice: 2 }, ice: { fire: 1 } } } };
  assert.deepEqual(read("tables", "a,d,f\nfire,fire,50\nice,fire,100\nfire,ice,200\n", { id: "chart", columns: { f: { to: "rows.{a}.{d}", scale: 0.01 } } }), chart);
  const across = { id: "chart", header: 1, columns: { "*": "rows.{$A}.*", Notes: null } };
  assert.deepEqual(read("tables", ";fire;ice;Notes;#why\nfire;0,5;2;hot;x\nice;1;\n", across), chart);
  assert.match(runImport({ "a.csv": ",fire,Notes\nfire,1\nTotal,1\n" }, mapOf("tables", across)).stderr, /a.csv:A3: warning: .*sums up/);
  refused("tables", "Level,Exp\n1,0\n1,5\n", curve, /B3: error: \/tables\/exp\/rows\/1: B2 gives this another value/);
});

test("constants go down a column, with a header or without", () => {
  const constants = { CRIT: 1.5, CAP: 99 };
  assert.deepEqual(read("constants", "key,value\nCRIT,150%\nCAP,99\n", { key: "key", columns: { value: "value" } }), constants);
  const keys = { key: "$A", columns: { $C: "value" } };
  assert.deepEqual(read("constants", "CRIT;float;1,5\nCAP;int;99\n", { ...keys, header: [] }), constants);
  refused("constants", "CRIT,float,2\n", keys, /^map.json:.*give the header's row as 'header'/);
});

test("a header may have levels, in a workbook or as CSV keeps it", () => {
  const columns = { Name: "name", "Stats.Life": "attributes.max_hp", "Stats.*": "attributes.*", Skills: "skills" };
  const expected = { wolf: { name: "Wolf", attributes: { max_hp: 9, atk: 2 }, skills: ["101", "103"] } };
  const rows = row("Id", "Stats", "", "Skills", "", "Name") + row("", "Life", "Atk") + row("wolf", "9", "2", "101", "103", "Wolf");
  const book = workbookWith("Sheet1", rows, merged("A1:A2", "B1:C1", "D1:E2", "F1:F2"));
  assert.deepEqual(importedBy({ "a.csv": book }, mapOf("templates", { columns })).templates, expected);
  const csv = "Id,Stats,,Skills,Skills,Name\nstring,Stats,,int,int,string\n,Life,Atk,,,\nwolf,9,2,101,103,Wolf\n";
  assert.deepEqual(read("templates", csv, { header: [1, 3], columns }), expected);
});

test("a list may be repeated columns: by one heading, by number, by pattern or by letters", () => {
  for (const [header, heading] of [["S,S,S", "S"], ["S1,S2,S10", "S#"], ["S:a,S:b,S:c", "s:*"], [",,", "$B:$D"]]) {
    assert.deepEqual(read("templates", `id,${header}\na,103,,101\nb,,102,\n`, { columns: { [heading]: "skills" } }), { a: { skills: ["103", "101"] }, b: { skills: ["102"] } });
  }
});

test("a list of objects may be groups of columns, or pairs in a cell", () => {
  const entries = [{ item: "axe", count: 2 }, { item: "bow" }, { item: "hat", count: 5 }];
  const pair = ["entries[].item", "entries[].count"];
  for (const [table, columns] of [
    ["id,item3,item1,item2,item1_n,item3_n,item1_x\na,hat,axe,bow,2,5,?", { "item#": pair[0], "item#_n": pair[1] }],
    ["id,I,N,I,N,I,N\na,axe,2,bow,,hat,5", { I: pair[0], N: pair[1] }],
    ["id,D,D,D,D,D,D\na,axe,2,bow,,hat,5", { D: { to: pair } }],
    ["id,I,N\na,axe;bow;hat,2;;5", { I: { to: pair[0], split: ";" }, N: { to: pair[1], split: ";" } }],
    ["id,D\na,axe：2; bow; hat:5;", { D: { to: pair, split: [";", ":"] } }],
    ["id,D\na,axe|2|bow||hat|5", { D: { to: pair, split: "|" } }],
  ]) {
    assert.deepEqual(read("loot", table, { columns }), { a: { entries } });
  }
  refused("loot", "id,D\na,axe|2|bow\n", { columns: { D: { to: pair, split: "|" } } }, /B2: .*has 3 values, and the map has 2 paths/);
});

test("lists nest: a wave for each row, or for each number in a column", () => {
  const options = (columns) => ({ ...mapOf("encounters", { columns }), rules: { format: 1, templates: { a: {}, b: {} } } });
  const expected = { s: { waves: [{ units: [{ template: "a", level: 3 }, { template: "b" }] }, { units: [{ template: "b" }] }] } };
  const byRow = options({ "m#": "waves[].units[].template", "lv#": "waves[].units[].level" });
  assert.deepEqual(importedBy({ "a.csv": "id,m1,lv1,m2,lv2\ns,a,3,b,\ns,b,,,\n" }, byRow).encounters, expected);
  const byNumber = options({ m: "waves.{wave}.units[].template", lv: "waves.{wave}.units[].level" });
  assert.deepEqual(importedBy({ "a.csv": "id,wave,m,lv\ns,10,b,\ns,2,a,3\ns,2,b,\n" }, byNumber).encounters, expected);
});

test("a map that does not fit its sheet or the ruleset has each fault at its line", () => {
  const map = `{"tables": [{"file": "a.csv", "section": "templates", "key": "Idd", "columns": {
    "Lief": "attributes.max_hp",
    "Atk": "attributes.akt",
    "Name": {"to": "name", "split": ";"},
    "Lv": "level[]",
    "Skill#": "skills",
    "Pair": {"to": ["name", "loot"]}},
    "set": {"loot": "{Drop}"}}]}`;
  assertRefused({ "a.csv": "Id,Life,Atk,Name,Lv,Pair\n1,2,3,4,5,6\n" }, [
    /^map.json:1:\d+: error: \/tables\/0\/key: unknown column 'Idd'; did you mean 'Id'/,
    /^map.json:2:5: error: \/tables\/0\/columns\/Lief: .*did you mean 'Life'/,
    /^map.json:3:5: .*did you mean 'atk'/,
    /^map.json:4:5: .*nothing to split/,
    /^map.json:5:5: .*'level' is not a list/,
    /^map.json:6:5: .*unknown column 'Skill#'/,
    /^map.json:7:5: .*several paths need 'split'/,
    /^map.json:8:13: .*unknown column 'Drop'/,
  ], { map });
  refused("items", "id,N,N\na,b,c\n", { columns: { N: "name" } }, /^a.csv:C1: error: duplicate column 'N'/);
});

test("a map that is wrong in itself is refused before any table is read", () => {
  const columns = { a: { to: "a..b", scale: 0, spilt: ";" }, b: "rows.{b", c: { split: ";" }, d: 5 };
  assertRefused({}, [
    /section: .*did you mean 'items'/, /id: give 'key' or 'id'/, /header\/1: must be a whole number from 3/, /a\/to: a dot needs/, /scale: must be a number other than 0/,
    /did you mean 'split'/, /columns\/b: a \{ needs/, /columns\/c: 'split' needs 'to'/, /columns\/d: must be text/,
  ], { map: [{ file: "none.csv", section: "item", key: "a", id: "b", header: [2, 2], columns }] });
  assertRefused({}, [/at least one table/], { map: [] });
  assertRefused({}, [/give tables after the ruleset, or --map/]);
});

test("a switched-off id takes the rows that continue it, even if it stands alone in its row", () => {
  const keys = { skip_prefixes: ["_"], columns: { Item: "entries[].item" } };
  for (const id of ["_d2", "#d2", "_old wolf"]) {
    const table = `id,Item\nd1,pelt\n${id},\n,fang\n,claw\nd3,horn\n`;
    assert.deepEqual(read("loot", table, keys), { d1: { entries: [{ item: "pelt" }] }, d3: { entries: [{ item: "horn" }] } });
    assert.equal(runImport({ "a.csv": table }, mapOf("loot", keys)).stderr.match(/A3: warning: .*left out with it/g).length, 1);
  }
});

test("a cell is one value in a formula", () => {
  const keys = (amount) => ({ columns: {}, set: { "actions.0.action": "damage", "actions.0.amount": amount } });
  for (const [amount, cell, expected] of [
    ["self.atk * {P}", "1+2", "self.atk * (1+2)"],
    ["{P} ** 2", "-3", "(-3) ** 2"],
    ["{P} ** 2", "3", "3 ** 2"],
    ["self.atk * {P}", "12.5%", "self.atk * 0.125"],
    ["self.atk * {P}% + 1", "12.5", "self.atk * 12.5% + 1"],
    ["self.atk * {P}% + 1", "-5", "self.atk * (-5%) + 1"],
    ["self.{P} * 2", "atk", "self.atk * 2"],
    ["{P}(self.atk, 2)", "min", "min(self.atk, 2)"],
    ["self.atk {P} 2", "*", "self.atk * 2"],
    ["has_tag(self, '{P}')", "half-orc", "has_tag(self, 'half-orc')"],
    ["has_tag(self, '{P}')", "1.10", "has_tag(self, '1.10')"],
  ]) {
    assert.equal(read("skills", `id,P\ns,${cell}\n`, keys(amount)).s.actions[0].amount, expected);
  }
  for (const [cell, fault] of [["12.5%", /B2: .*has a % already/], ["150%", /B2: .*has a % already/], ["1+2", /B2: .*must be a number/]]) {
    const { status, stderr } = runImport({ "a.csv": `id,P\ns,${cell}\n` }, mapOf("skills", keys("self.atk * {P}%")));
    assert.equal(status, 2);
    assert.match(stderr, fault);
  }
});

test("an argument keeps the zeros of an id", () => {
  const actions = [{ action: "damage", amount: "power" }, { action: "add_buff", buff: "$status" }];
  const given = { format: 1, buffs: { "007": {} }, action_lists: { afflict: { parameters: ["power", "status"], actions } } };
  const run = { "actions.0.action": "run", "actions.0.list": "afflict" };
  for (const keys of [
    { columns: { P: "actions.0.arguments.power", S: "actions.0.arguments.status" }, set: run },
    { columns: { P: "actions.0.arguments.power" }, set: { ...run, "actions.0.arguments.status": "{S}" } },
  ]) {
    const { skills } = importedBy({ "a.csv": "id,P,S\ns,5,007\nt,05,007\n" }, { ...mapOf("skills", keys), rules: given });
    assert.deepEqual(skills.s.actions[0].arguments, { power: 5, status: "007" });
  }
});
