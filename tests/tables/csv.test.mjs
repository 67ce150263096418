import assert from "node:assert/strict";
import test from "node:test";
import { riposte, scratch } from "../service/support/command.mjs";
import { assertRefused, baseRules, example, exampleRules, imported, runImport } from "./support.mjs";

const skills = example("skills.csv");
const clean = example("templates.csv");
const header = "id,name,attributes.max_hp,attributes.atk,attributes.crit,skills";
const tabs = `${header.replaceAll(",", "\t")}\nheron\tGrey heron\t90\t14\t0.125\tjab\n042\tToad, giant\t1500\t31\t\tquake|jab`;

const forms = {
  "as it is": clean,
  "with a byte-order mark, CRLF and empty rows": `\uFEFF${header}\r\n\r\n${clean.split("\n").slice(2).join("\r\n,,,,,\r\n")}`,
  "with bare carriage returns": clean.replaceAll("\n", "\r"),
  "with tabs and no last line end": tabs,
  "with semicolons and decimal commas": `sep=;\n${header.replaceAll(",", ";")}\n"heron";Grey heron;90,0;14;12,5 %;jab\n042;Toad, giant;1.500,00;31;;quake|jab\n`,
  "under a title and a legend, in another case": `"Monsters; id, name\nand more"\n\n ID ,Name,Attributes.Max HP,ATTRIBUTES.ATK,Attributes . Crit,Skills\n${clean.split("\n").slice(2).join("\n")}`,
  "with comment rows and columns": `##var,${header},#note\n##type,string\n,heron,Grey heron,90,14,0.125,jab,#REF!\n#,crab\n,042,"Toad, giant",1500,31,,quake|jab,slow\n`,
  "with blanks and other spellings": `${header}\n heron\u00a0, Grey heron ,+90,1.4E+01,.125,"[""jab""]"\n="042", "Toad, giant" ,1\u202f500,31.00, ,quake | jab |\n`,
  "off the corner, reordered, with its header repeated": `,,\n,skills,id,attributes,name\n,jab,heron,"{""max_hp"":90,""atk"":14,""crit"":0.125}",Grey heron\n,skills,id,attributes,name\n,quake|jab,042,"{""max_hp"":1500,""atk"":31}","Toad, giant",,\n`,
};
for (const [form, templates] of Object.entries(forms)) {
  test(`a table gives the same ruleset ${form}`, () => {
    assert.deepEqual(imported({ "templates.csv": templates, "skills.csv": skills }), exampleRules());
  });
}

test("another encoding is converted when it is named, and refused when it is not", () => {
  const bytes = (hex) => Buffer.concat([Buffer.from("id,name\nx,"), Buffer.from(hex, "hex")]);
  for (const [encoding, content, name] of [
    ["gbk", bytes("c7e0cddc"), "青蛙"],
    ["windows-1252", bytes("e980"), "é€"],
    ["utf-16", Buffer.from("\uFEFFid\tname\r\nx\t🐸\r\n", "utf16le"), "🐸"],
  ]) {
    assert.equal(imported({ "items.csv": content }, { args: ["--encoding", encoding] }).items.x.name, name);
    assertRefused({ "items.csv": content }, [/^items.csv: error: the file is not UTF-8 \(line \d\).*--encoding/]);
  }
  assertRefused({ "items.csv": "id" }, [/unknown encoding 'elvish'/], { args: ["--encoding", "elvish"] });
});

test("a quote inside a bare cell is text, and one that would swallow rows is refused at its cell", () => {
  const { items } = imported({ "items.tsv": 'id\tname\tattributes\nblade\t9" blade\t{"atk": 2}\n' });
  assert.deepEqual(items, { blade: { name: '9" blade', attributes: { atk: 2 } } });
  assertRefused({ "items.csv": 'id,name\r\n\r\na,"open\r\nb,B\r\n' }, [/^items.csv:B3: error: .*never closed/]);
  assertRefused({ "items.csv": 'id,name\na,"Big" axe\nb,"B"\n' }, [/^items.csv:B2: error: text follows/]);
  assertRefused({ "items.csv": 'id;name\na;"Big" axe\n' }, [/^items.csv:B2: error: text follows/]);
});

test("a value outside the header is never dropped in silence", () => {
  assertRefused({ "items.csv": "id,name\naxe,Axe, rusty\n" }, [/^items.csv:C2: error: this row has 3 cells and the header has 2/]);
  const { status, stderr } = runImport({ "items.csv": ",id,name\n0,axe,Axe\n1,bow,Bow\n,Prices as of May,\n" });
  assert.equal(status, 0);
  assert.match(stderr, /^items.csv:A2: warning: this column has no name.*\nitems.csv:B4: warning: .*only an id/);
});

test("a row of totals draws a warning", () => {
  assert.match(runImport({ "items.csv": "id,attributes.atk\naxe,1\nbow,2\nTotal,3\n" }).stderr, /^items.csv:A4: warning: .*sums up/);
});

test("the section comes from the file's name, or from --section", () => {
  const table = "id,name\naxe,Axe\n";
  for (const name of ["Items.CSV", "Loot and skills - items (2).csv", "game-items.txt", "items_v2.csv"]) {
    assert.deepEqual(imported({ [name]: table }).items, { axe: { name: "Axe" } });
  }
  assert.deepEqual(imported({ "skills.csv": table }, { args: ["--section", "items"] }).items, { axe: { name: "Axe" } });
  assertRefused({ "gear.csv": table, "loot_tables.csv": table }, [/^gear.csv: error: .*--section/, /^loot_tables.csv: error/]);
  assertRefused({ "gear.csv": table }, [/did you mean 'items'/], { args: ["--section", "item"] });
  const piped = riposte(["import", "rules.json", "-", "--section", "items"], { cwd: scratch({ "rules.json": baseRules() }), input: table });
  assert.deepEqual(JSON.parse(piped.stdout).items, { axe: { name: "Axe" } });
});

test("a file with no header is refused", () => {
  assertRefused({ "buffs.csv": "", "items.csv": "key,name\na,b\n" }, [/^buffs.csv: error: there is no header/, /^items.csv: error: there is no header/]);
});
