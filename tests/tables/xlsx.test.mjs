// The workbooks in workbooks/ were written by LibreOffice; make.sh there says how.
import assert from "node:assert/strict";
import test from "node:test";
import { assertRefused, exampleRules, imported, runImport, workbook } from "./support.mjs";
import { row, workbookParts, zip } from "./zip.mjs";

const axe = row("id", "name") + row("axe", "Axe");

test("LibreOffice's rich text, formulas, percents, padded ids, merged cells and gaps mean what they show", () => {
  const { stdout, stderr } = runImport({ "game.xlsx": workbook("game.xlsx") });
  assert.match(stderr, /^game.xlsx:Notes: warning: this sheet is named after no section[^\n]*\n$/);
  assert.deepEqual(JSON.parse(stdout), exampleRules());
});

test("a fault in a workbook names the file, the sheet and the cell", () => {
  assertRefused({ "mistakes.xlsx": workbook("mistakes.xlsx") }, [
    /^mistakes.xlsx:Templats: error: .*did you mean 'templates'/,
    /^mistakes.xlsx:skills!E1: error: unknown column 'colldown'/,
    /^mistakes.xlsx:skills!B2: error: .*failed with #DIV\/0!/,
    /^mistakes.xlsx:skills!D2: error: .*made a date/,
    /^mistakes.xlsx:skills!A5: error: .*duplicate id/,
  ]);
});

test("inline strings, phonetic guides, escapes, binary noise and prefixes are read", () => {
  const number = (text) => `<c><v>${text}</v></c>`;
  const rows =
    row("id", "name", "description", "attributes.atk", "attributes.crit") +
    "<row/>" +
    row(number("100201"), '<c t="s"><v>1</v></c>', "a_x000D_\nb_x005F_x0041_ _xD83D__xDC38_ _x", number("1.234"), number("5.0000000000000003E-2"));
  const strings = '<si/><si><r><t>蛙</t></r><r><t xml:space="preserve"> </t></r><r><t>&amp;</t></r><rPh><t>カエル</t></rPh></si>';
  const parts = workbookParts("items", rows, strings);
  const prefixed = Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, xml.replace(/<(\/?)(?=[a-z])/g, "<$1x:")]));
  for (const each of [parts, prefixed]) {
    assert.deepEqual(imported({ "game.xlsx": zip(each) }).items, {
      100201: { name: "蛙 &", description: "a\nb_x0041_ 🐸 _x", attributes: { atk: 1.234, crit: 0.05 } },
    });
  }
});

test("every row of a long sheet arrives", () => {
  const ids = Array.from({ length: 3000 }, (_, i) => `item${i}`);
  const rows = ids.map((id, i) => row(id, `<c t="s"><v>${i}</v></c>`)).join("");
  const { items } = imported({ "a.xlsx": zip(workbookParts("items", row("id", "name") + rows, ids.map((id) => `<si><t>The ${id}</t></si>`).join(""))) });
  assert.deepEqual(items, Object.fromEntries(ids.map((id) => [id, { name: `The ${id}` }])));
});

test("a sheet that is named after no section takes the file's name, or --section", () => {
  const content = zip(workbookParts("Sheet1", axe));
  assert.deepEqual(imported({ "items.xlsx": content }).items, { axe: { name: "Axe" } });
  assert.deepEqual(imported({ "a.xlsx": content }, { args: ["--section", "buffs"] }).buffs.axe, { name: "Axe" });
  assertRefused({ "a.xlsx": content }, [/^a.xlsx:Sheet1: error: .*--section/]);
});

test("a formula that was never calculated is refused", () => {
  const rows = row("id", "attributes.atk") + row("axe", "<c><f>1+1</f><v/></c>");
  assertRefused({ "a.xlsx": zip(workbookParts("items", rows)) }, [/items!B2: .*no saved result/]);
});

test("an id with more digits than a spreadsheet keeps is refused", () => {
  const rows = row("id") + row("<c><v>123456789012345</v></c>") + row("<c><v>1.23456789012345E+17</v></c>");
  const { stderr } = runImport({ "a.xlsx": zip(workbookParts("items", rows)) });
  assert.deepEqual(stderr.match(/A\d: error: [^;]*/g), ["A3: error: the spreadsheet rounded this to '123456789012345000'"]);
});

test("what is not a sound xlsx file is refused with its cause", () => {
  const sheet = (rows) => zip(workbookParts("items", rows));
  for (const [content, cause] of [
    [workbook("game.xlsx").subarray(0, 3000), /not a whole zip archive/],
    [Buffer.from("d0cf11e0a1b11ae1", "hex"), /old .xls workbook, or one with a password/],
    [zip({ mimetype: "application/vnd.oasis.opendocument.spreadsheet" }), /not an xlsx workbook/],
    [zip(workbookParts("items", axe), (size) => size - 1), /stated size/],
    [sheet("<row><c></row>"), /XML does not parse/],
    [sheet(row('<c t="s"><v>9</v></c>')), /string that is not there/],
    [sheet(row('<c r="ZZZZZZZZ1"><v>1</v></c>')), /column's name is out of range/],
    [sheet(row("<c><v>inf</v></c>")), /a number is not one/],
  ]) {
    assertRefused({ "items.xlsx": content }, [cause]);
  }
});

test("a workbook that would grow past the limit is refused", () => {
  const limit = /^a.xlsx: error: too large: the limit is 256 MiB, unpacked$/;
  assertRefused({ "a.xlsx": zip(workbookParts("items", axe), () => 2 ** 31) }, [limit]);
  assertRefused({ "a.xlsx": zip(workbookParts("items", `<row>${"<c/>".repeat(1_000_001)}</row>`)) }, [/too large/]);
});
