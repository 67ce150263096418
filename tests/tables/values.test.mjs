import assert from "node:assert/strict";
import test from "node:test";
import { assertRefused, baseRules, exampleRules, imported, runImport } from "./support.mjs";

const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
/** A table with one column beside the id, and a row for each cell. */
const column = (path, cells, delimiter = ",") =>
  [`id${delimiter}${path}`, ...cells.map((cell, i) => `r${i}${delimiter}${quoted(cell)}`)].join("\n");

function assertReads(section, path, cases, delimiter) {
  const rows = imported({ [`${section}.csv`]: column(path, cases.map(([cell]) => cell), delimiter) })[section];
  assert.deepEqual(cases.map(([cell], i) => [cell, path.split(".").reduce((value, key) => value[key], rows[`r${i}`])]), cases);
}

test("numbers are read as people and spreadsheets write them", () => {
  assertReads("items", "attributes.atk", [
    ["0,125", 0.125], ["12,5", 12.5], ["1234,567", 1234.567], ["1,2340", 1.234], ["1,234,567", 1234567], ["1,234.5", 1234.5],
    ["1.234,5", 1234.5], ["1.234.567", 1234567], ["1 234", 1234], ["1'234.567", 1234.567], ["−3", -3], ["-.5", -0.5],
    ["7.", 7], ["007", 7], ["5%", 0.05], ["-0,5 %", -0.005], ["1,2E+03", 1200], ["5e-2", 0.05],
  ]);
  assertReads("items", "attributes.atk", [["1.234", 1.234]]);
  assertReads("items", "attributes.atk", [["1.234", 1.234], ["0.5", 0.5]], ";");
});

test("an ambiguous number gets a message and no guess", () => {
  const refused = (cells, delimiter, pattern) => assertRefused({ "items.csv": column("attributes.atk", cells, delimiter) }, [pattern]);
  refused(["1,234"], ",", /^items.csv:B2: error: \/items\/r0\/attributes\/atk: '1,234' may mean 1234 or 1.234; write 1234 or 1,2340/);
  refused(["0,5", "-12,345%"], ";", /B3: .*may mean -123.45 or -0.12345/);
  refused(["1.200"], ";", /B2: .*may mean 1200 or 1.2;/);
  refused(["1.200"], "\t", /B2: .*may mean 1200 or 1.2;/);
  refused(["0,5", "1.200"], "\t", /B3: .*may mean 1200 or 1.2;/);
});

test("what is no number is refused", () => {
  const cells = ["1,23,4", "12 34", "1.2.3", "1,234,56", "n/a", "-", "%", "1e", "e5", "1e+-2", "$5", "2-Jan", "1e999"];
  assertRefused({ "items.csv": column("attributes.atk", cells) }, cells.map((_, i) => new RegExp(`^items.csv:B${i + 2}: error`)));
});

test("a value's type comes from its path", () => {
  assertReads("skills", "name", [["12", "12"], ["TRUE", "TRUE"], ["[WIP] a|b", "[WIP] a|b"], ['"Hi"', '"Hi"'], ["a\r\nb", "a\nb"]]);
  assertReads("skills", "basic", [["TRUE", true], ["false", false], ["Yes", true], ["0", false], ["WAHR", true], ["FAUX", false]]);
  assertReads("skills", "weight", [["2", 2], ["50%", 0.5], ["TRUE", true], ["1 || self.atk", "1 || self.atk"], ['"2"', "2"]]);
  assertReads("skills", "tags", [["007|1.50", ["007", "1.50"]], ['["a, b"]', ["a, b"]], ["[]", []]]);
  assertReads("skills", "target", [["self", "self"], ['{"from": "all", "count": 2}', { from: "all", count: 2 }]]);
  assertReads("skills", "meta.icon", [["007", "007"], ["7", 7], ["[1]", [1]], ["[WIP]", "[WIP]"], ["a|b", "a|b"]]);
  assertReads("templates", "at", [["3 | 4", [3, 4]]]);
});

test("what a spreadsheet has mangled is refused", () => {
  const table = 'id,weight,tags,target\n1.00201E+11,,,\n#N/A,1,,\na,#DIV/0!,"fire, ice",{“from”: “all”}\nb,2024-01-02,,\n';
  assertRefused({ "skills.csv": table }, [
    /A2: .*rounded this to '1.00201E\+11'/, /A3: .*failed with #N\/A/, /B4: .*failed with #DIV\/0!/,
    /C4: .*may be one item or several/, /D4: .*curly quotes/, /B5: .*is a date/,
  ]);
});

test("cells are set on what the ruleset has, and an empty cell sets nothing", () => {
  const expected = exampleRules();
  Object.assign(expected.skills.quake, { cooldown: 3, tags: ["earth"] }).actions[0].amount = 40;
  const table = "id,name,cooldown,actions.0.amount,tags.0,tags.1\nquake,,3,40,,earth\n";
  assert.deepEqual(imported({ "skills.csv": table }, { rules: exampleRules() }), expected);
});

test("any section can be a table, and columns may use the names that another table declares", () => {
  const rules = imported({
    "items.csv": "id,attributes.luck\ncharm,3\n",
    "attributes.csv": "id,default\nLuck,1\n",
    "constants.csv": "id,value\nCRIT,150%\n",
    "damage_types.csv": "id,0.name,0.amount\nraw,all,amount\n",
    "tables.csv": "id,rows.1,rows.10\ncurve,1,2.5\n",
  });
  assert.deepEqual(rules.items, { charm: { attributes: { Luck: 3 } } });
  assert.deepEqual(rules.constants, { CRIT: 1.5 });
  assert.deepEqual(rules.damage_types, { raw: [{ name: "all", amount: "amount" }] });
  assert.deepEqual(rules.tables, { curve: { rows: { 1: 1, 10: 2.5 } } });
});

test("all faults come at once, each at its cell", () => {
  const tables = {
    "skills.csv": [
      "id,cooldown,colldown,cost.mana,Cooldown,actions.0.action,actions.0.amount,actions.3.action,actions.3.amount,target,target.count",
      "jab,soon,,,,damage,,heal,self.akt", "", "jab", ",2", "hex,-1,,,,damage,\"1,234\",,,all,2",
    ].join("\r\n"),
    "templates.csv": "id,atk,skills,name.first,skills.x\nheron,,jab|jabb\n",
    "more skills.csv": "id,name\nzap,Zap\njab,Jab\n",
  };
  assertRefused(tables, [
    /^more skills.csv:A3: error: \/skills\/jab: duplicate id 'jab'; the first is at skills.csv:A2$/,
    /^skills.csv:C1: error: unknown column 'colldown'.*did you mean 'cooldown'/,
    /^skills.csv:D1: error: unknown column 'cost.mana'.*'hp', 'mp'/,
    /^skills.csv:E1: error: duplicate column 'Cooldown'; the first is at B1$/,
    /^skills.csv:B2: error: \/skills\/jab\/cooldown: unknown name 'soon'/,
    /^skills.csv:G2: error: \/skills\/jab\/actions\/0\/amount: 'amount' is required$/,
    /^skills.csv:I2: error: \/skills\/jab\/actions\/1\/amount: .*did you mean 'atk'/,
    /^skills.csv:A4: error: .*duplicate id 'jab'; the first is at A2$/,
    /^skills.csv:A5: error: this row has no id/,
    /^skills.csv:B6: error: \/skills\/hex\/cooldown: must be a whole number from 0/,
    /^skills.csv:G6: error: .*may mean/,
    /^skills.csv:K6: error: .*'target' is a single value/,
    /^templates.csv:B1: error: unknown column 'atk'.*did you mean 'attributes.atk'/,
    /^templates.csv:D1: error: .*'name' has no parts/,
    /^templates.csv:E1: error: .*numbered from 0/,
    /^templates.csv:C2: error: \/templates\/heron\/skills\/1: unknown skill 'jabb'/,
    /^rules.json:1:\d+: error: \/items\/axe\/skills\/0: unknown skill 'chop'/,
  ], { rules: { ...baseRules(), items: { axe: { skills: ["chop", "zap"] } } } });
});

test("a ruleset's warnings name the cell", () => {
  const { status, stderr } = runImport({ "skills.csv": "id,priority\njab,1\n" });
  assert.equal(status, 0);
  assert.match(stderr, /^skills.csv:B2: warning: \/skills\/jab\/priority: 'priority' does nothing/m);
});

test("a flood of faults is cut short", () => {
  const lines = runImport({ "items.csv": column("attributes.atk", Array(1200).fill("x")) }).stderr.trimEnd().split("\n");
  assert.equal(lines.length, 1001);
  assert.match(lines.at(-1), /and 200 more$/);
});
