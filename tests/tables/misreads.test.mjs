// What an import once took in silence for something else, or refused for no fault of the table.
import assert from "node:assert/strict";
import test from "node:test";
import { assertRefused, imported, runImport } from "./support.mjs";
import { merged, row, workbookParts, workbookWith, zip } from "./zip.mjs";

const number = (text) => `<c><v>${text}</v></c>`;
const none = "<c/>";
/** The same table must be read the same with a map that names its columns as they are. */
const withAndWithoutMap = (file, section = "items") => [{}, { map: [{ file, section, columns: { "*": "*" } }] }];

test("rows of types and labels are refused, with the way to pass over them", () => {
  for (const options of withAndWithoutMap("items.csv")) {
    for (const [head, fault] of [
      ["string,string,string\nKey,Shown name,Icon", /^items.csv:A2: error: this row holds types.*rows 2 to 3.*"skip_rows": 2/],
      ['编号,名字,图标\nint32,"list,int",IconKind', /^items.csv:A3: error: this row holds types.*"skip_rows": 2/],
      ["\nlong,text,[]string", /^items.csv:A3: error: this row holds types.*start it with #.*"skip_rows": 2/],
      ["道具ID,名字,图标", /^items.csv:A2: error: this row holds labels.*"skip_rows": 1/],
    ]) {
      assertRefused({ "items.csv": `id,name,meta.icon\n${head}\nsword,Sword,ic_01\n` }, [fault], options);
    }
    assertRefused({ "items.csv": "id,attributes.atk,attributes.crit\nGear,Attack,Luck\naxe,1,2\n" }, [/A2: .*holds labels/], options);
  }
  assert.match(runImport({ "items.csv": "id,name\nKey,Shown name\naxe,Axe\n" }).stderr, /^items.csv:A2: warning: if this row only holds labels/);
});

test("definitions that only resemble such rows are imported with no message", () => {
  for (const rows of ["key,Rusty key", "string,Bow string", "long,Long sword", '"""string""",string', "druid,Druid", "map,Map,3"]) {
    const { status, stderr } = runImport({ "items.csv": `id,name,attributes.atk\n${rows}\naxe,Axe\n` });
    assert.doesNotMatch(stderr, /items.csv/, rows);
    assert.equal(status, 0);
  }
});

test("a row that may be switched off is refused, until the table or the map says which it is", () => {
  const tables = { "items.csv": "id,name\n101,Axe\n_104,Old\n//105,Older\n" };
  const [, { map: [table] }] = withAndWithoutMap("items.csv");
  assertRefused(tables, [/A3: error: .*starts with _ .*double quotes/, /A4: error: .*starts with \/\/ /]);
  assertRefused(tables, [/A3: error: .*"skip_prefixes": \["#", "_"\]/, /A4: /], { map: [table] });
  const ids = (options, given = tables) => Object.keys(imported(given, options).items).sort();
  assert.deepEqual(ids({ map: [{ ...table, skip_prefixes: ["_", "//"] }] }), ["101"]);
  assert.deepEqual(ids({ map: [{ ...table, skip_prefixes: [] }] }), ["//105", "101", "_104"]);
  assert.deepEqual(ids({}, { "items.csv": 'id,name\n"""_a""",A\n' }), ["_a"]);
  assert.deepEqual(ids({ rules: { format: 1, items: { _a: {} } } }, { "items.csv": "id,name\n_a,A\n" }), ["_a"]);
  assertRefused({ "items.csv": "no,id,name\n_1,axe,Axe\n" }, [/A2: error: .*starts with _/], { map: [{ ...table, columns: { name: "name" } }] });
});

test("full-width separators count as the others do", () => {
  for (const options of withAndWithoutMap("items.csv")) {
    assertRefused({ "items.csv": "id,tags\na,x，y\nb,x、y\nc,x；y\n" }, Array(3).fill(/may be one item or several/), options);
    assert.deepEqual(imported({ "items.csv": "id,tags\na,x｜y|z\n" }, options).items.a.tags, ["x", "y", "z"]);
  }
  const map = [{ file: "a.csv", section: "items", columns: { tags: { to: "tags", split: "," } } }];
  assert.deepEqual(imported({ "a.csv": 'id,tags\na,"x，y,z"\n' }, { map }).items.a.tags, ["x", "y", "z"]);
  assertRefused({ "a.csv": "id,tags\na,x、y\n" }, [/B2: .*may be one item or several/], { map });
});

test("a formula's error is one in any language, as an id too", () => {
  const errors = ["#NV", "#BEZUG!", "Err:502", "#¡VALOR!", "#NOM?", "#ССЫЛКА!", "#N/B", "Fehler:511"];
  for (const options of withAndWithoutMap("items.csv")) {
    const faults = (letter) => errors.map((_, i) => new RegExp(`^items.csv:${letter}${i + 2}: error: .*formula failed`));
    assertRefused({ "items.csv": `id;name\n${errors.map((error) => `${error};x`).join("\n")}` }, faults("A"), options);
    assertRefused({ "items.csv": `id;name\n${errors.map((error, i) => `a${i};${error}`).join("\n")}` }, faults("B"), options);
  }
  assert.deepEqual(imported({ "items.csv": "id,name\na,#1 fan\n#TODO!,x\nb,Err:and\n" }).items, { a: { name: "#1 fan" }, b: { name: "Err:and" } });
});

test("a heading that is merged over columns, or repeated, keeps every item", () => {
  const rows = row("id", "tags", none, none, "name") + row("axe", number(101), none, "b|c", "Axe");
  for (const options of withAndWithoutMap("items.xlsx")) {
    const { items } = imported({ "items.xlsx": workbookWith("items", rows, merged("B1:D1", "E1:F1")) }, options);
    assert.deepEqual(items, { axe: { name: "Axe", tags: ["101", "b", "c"] } });
    const twoNames = workbookWith("items", row("id", "name") + row("axe", "Axe", "Hatchet"), merged("B1:C1"));
    assertRefused({ "items.xlsx": twoNames }, [/C2: error: .*B2 gives this another value/], options);
  }
  assert.deepEqual(imported({ "items.csv": "id,tags,name,Tags\naxe,a,Axe,b\n" }).items.axe.tags, ["a", "b"]);
  const [, options] = withAndWithoutMap("items.csv");
  assert.match(runImport({ "items.csv": "id,tags,,name\naxe,a,b,Axe\n" }, options).stderr, /^items.csv:C2: warning: this column has no name/);
});

test("a workbook's header in two levels needs no map", () => {
  const rows = row("id", "attributes", none, "name") + row(none, "atk", "crit") + row("axe", number(3), number(0.5), "Axe");
  for (const ranges of [["B1:C1"], ["A1:A2", "B1:C1", "D1:D2"]]) {
    const { items } = imported({ "items.xlsx": workbookWith("items", rows, merged(...ranges)) });
    assert.deepEqual(items, { axe: { name: "Axe", attributes: { atk: 3, crit: 0.5 } } });
  }
});

test("a formula's 0 is refused in a workbook that awaits calculation, and only there", () => {
  const rows = row("id", "attributes.atk", "attributes.crit") + row("axe", "<c><f>1+1</f><v>0</v></c>", number(0));
  const parts = workbookParts("items", rows);
  assert.deepEqual(imported({ "a.xlsx": zip(parts) }).items.axe.attributes, { atk: 0, crit: 0 });
  parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace("</sheets>", '</sheets><calcPr fullCalcOnLoad="1"/>');
  assertRefused({ "a.xlsx": zip(parts) }, [/items!B2: .*no saved result/]);
});

test("the noise of a subtraction is dropped, and digits that are meant are kept", () => {
  const cases = [
    ["0.09999999999999432", 0.1], ["2.99999999999983", 3], ["-0.0999999999767169", -0.1], ["5.6843418860808E-14", 0],
    ["1234567.99999998", 1234568], ["0.333333333333333", 0.333333333333333], ["0.0000001", 1e-7], ["0.9999999", 0.9999999],
  ];
  const csv = `id,meta\n${cases.map(([text], i) => `r${i},${text}`).join("\n")}`;
  const xlsx = zip(workbookParts("items", row("id", "meta") + cases.map(([text], i) => row(`r${i}`, number(text))).join("")));
  for (const tables of [{ "items.csv": csv }, { "items.xlsx": xlsx }]) {
    assert.deepEqual(Object.values(imported(tables).items).map(({ meta }) => meta), cases.map(([, value]) => value));
  }
  assert.equal(imported({ "skills.csv": "id;cooldown\njab;2,99999999999983\n" }).skills.jab.cooldown, 3);
});

test("a button's anchor and a merged whole column do not damage a workbook", () => {
  const button = "<controls><anchor><from><xdr:col>6</xdr:col><xdr:row>1</xdr:row></from><to><xdr:row>2</xdr:row></to></anchor></controls>";
  for (const after of [button, merged("A:A"), merged("3:4", "$C$1:$D$1")]) {
    assert.deepEqual(imported({ "a.xlsx": workbookWith("items", row("id", "name") + row("axe", "Axe"), after) }).items, { axe: { name: "Axe" } });
  }
});

test("a list that Excel has made one number of is refused", () => {
  const parts = workbookParts("items", row("id", "attributes.atk", "tags") + row("axe", ...Array(2).fill('<c s="1"><v>101102</v></c>')));
  parts["xl/_rels/workbook.xml.rels"] = parts["xl/_rels/workbook.xml.rels"].replace("</", '<Relationship Id="s" Type="a/styles" Target="s.xml"/></');
  parts["xl/s.xml"] = '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="3"/></cellXfs></styleSheet>';
  assertRefused({ "a.xlsx": zip(parts) }, [/items!C2: .*made the one number 101102 of this list/]);
});

test("a list of ids may be JSON numbers", () => {
  const rules = { format: 1, skills: { 101: {}, 102: {} } };
  for (const options of withAndWithoutMap("items.csv")) {
    assert.deepEqual(imported({ "items.csv": 'id,skills\naxe,"[101,102]"\n' }, { ...options, rules }).items.axe.skills, [101, 102]);
    assertRefused({ "items.csv": 'id,skills\naxe,"[101,103]"\n' }, [/B2: .*unknown skill '103'/], { ...options, rules });
  }
});

test("Excel's lock file is left out", () => {
  const { stdout, stderr } = runImport({ "items.csv": "id,name\naxe,Axe\n", "~$items.xlsx": Buffer.from("05416e6e00ff", "hex") });
  assert.deepEqual(JSON.parse(stdout).items, { axe: { name: "Axe" } });
  assert.match(stderr, /^~\$items.xlsx: warning: this lock file is left out/);
});
