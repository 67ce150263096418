// Uploads of workbooks that are laid out as Excel and Google Sheets lay theirs out.
import assert from "node:assert/strict";
import test from "node:test";
import { startService } from "../service/support/service.mjs";
import { zip } from "./zip.mjs";

const OFFICE = "http://schemas.openxmlformats.org";
const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n';
const SPACES = `xmlns="${OFFICE}/spreadsheetml/2006/main" xmlns:r="${OFFICE}/officeDocument/2006/relationships" ` +
  `xmlns:mc="${OFFICE}/markup-compatibility/2006" xmlns:x14ac="http://schemas.microsoft.com/office/spreadsheetml/2009/9/ac"`;
const TEXTS = ["id", "name", "attributes.max_hp", "attributes.crit", "heron", "Grey heron", "toad"];

const part = (root, content) => `${DECLARATION}<${root} ${SPACES}>${content}</${root}>`;
const shared = (cell, text) => `<c r="${cell}" s="1" t="s"><v>${TEXTS.indexOf(text)}</v></c>`;
const heading = TEXTS.slice(0, 4).map((text, column) => shared(`${"ABCD"[column]}1`, text)).join("");
const links = (...targets) => `${DECLARATION}<Relationships xmlns="${OFFICE}/package/2006/relationships">${targets
  .map(([id, type, target]) => `<Relationship Id="${id}" Type="${OFFICE}/officeDocument/2006/relationships/${type}" Target="${target}"/>`)
  .join("")}</Relationships>`;

const common = {
  "_rels/.rels": links(["rId1", "officeDocument", "xl/workbook.xml"]),
  "xl/sharedStrings.xml": part("sst", TEXTS.map((text) => `<si><t>${text}</t></si>`).join("")),
  "xl/styles.xml": part("styleSheet",
    '<cellStyleXfs count="1"><xf numFmtId="0"/></cellStyleXfs>' +
    '<cellXfs count="3"><xf numFmtId="0"/><xf numFmtId="49" applyNumberFormat="1"/><xf numFmtId="10" applyNumberFormat="1"/></cellXfs>'),
  "xl/theme/theme1.xml": part("theme", ""),
};

const layouts = {
  // Seventeen digits for a fraction, a formula that is shared down a column, and text from a formula.
  Excel: {
    "xl/workbook.xml": part("workbook",
      '<fileVersion appName="xl"/><workbookPr/><mc:AlternateContent><mc:Choice Requires="x15"/></mc:AlternateContent>' +
      '<sheets><sheet name="templates" sheetId="4" r:id="rId1"/></sheets><calcPr calcId="191029"/>'),
    "xl/_rels/workbook.xml.rels": links(
      ["rId3", "styles", "styles.xml"], ["rId2", "theme", "theme/theme1.xml"], ["rId1", "worksheet", "worksheets/sheet1.xml"],
      ["rId5", "calcChain", "calcChain.xml"], ["rId4", "sharedStrings", "sharedStrings.xml"]),
    "xl/calcChain.xml": part("calcChain", '<c r="C2" i="4"/>'),
    "xl/worksheets/sheet1.xml": part("worksheet", `<dimension ref="A1:D3"/><sheetData>
      <row r="1" spans="1:4" x14ac:dyDescent="0.25">${heading}</row>
      <row r="2" spans="1:4">${shared("A2", "heron")}${shared("B2", "Grey heron")}
        <c r="C2"><f t="shared" ref="C2:C3" si="0">ROW()*45</f><v>90</v></c><c r="D2" s="2"><v>7.0000000000000007E-2</v></c></row>
      <row r="3" spans="1:4">${shared("A3", "toad")}<c r="B3" t="str"><f>PROPER(A3)</f><v>Toad</v></c>
        <c r="C3"><f t="shared" si="0"/><v>135</v></c><c r="D3" s="2"/></row>
      </sheetData><autoFilter ref="A1:D3"/><pageMargins left="0.7"/>`),
  },
  // No dimension, whole numbers with a point, a drawing for each sheet, and a thousand rows that have only a style.
  "Google Sheets": {
    "xl/workbook.xml": part("workbook", '<workbookPr/><sheets><sheet state="visible" name="templates" sheetId="1" r:id="rId4"/></sheets><definedNames/><calcPr/>'),
    "xl/_rels/workbook.xml.rels": links(
      ["rId1", "theme", "theme/theme1.xml"], ["rId2", "styles", "styles.xml"], ["rId3", "sharedStrings", "sharedStrings.xml"],
      ["rId4", "worksheet", "worksheets/sheet1.xml"]),
    "xl/drawings/drawing1.xml": part("wsDr", ""),
    "xl/worksheets/_rels/sheet1.xml.rels": links(["rId1", "drawing", "../drawings/drawing1.xml"]),
    "xl/worksheets/sheet1.xml": part("worksheet", `<sheetPr><outlinePr summaryBelow="0"/></sheetPr><sheetData>
      <row r="1">${heading}<c r="E1" s="1"/><c r="Z1" s="1"/></row>
      <row r="2">${shared("A2", "heron")}${shared("B2", "Grey heron")}<c r="C2"><v>90.0</v></c><c r="D2" s="2"><v>0.07</v></c></row>
      <row r="3">${shared("A3", "toad")}<c r="B3" t="str"><f>IFERROR(__xludf.DUMMYFUNCTION("REGEXREPLACE(A3,""t"",""T"")"),"Toad")</f><v>Toad</v></c>
        <c r="C3"><f>C2*1.5</f><v>135</v></c></row>
      ${Array.from({ length: 997 }, (_, n) => `<row r="${n + 4}" ht="15.75" customHeight="1"><c r="A${n + 4}" s="1"/></row>`).join("")}
      </sheetData><drawing r:id="rId1"/>`),
  },
};

for (const [program, parts] of Object.entries(layouts)) {
  test(`an upload reads a workbook in the layout of ${program}`, async (t) => {
    const service = await startService(t);
    const tables = [{ name: "game.xlsx", content: zip({ ...common, ...parts }).toString("base64") }];
    const { body } = await service.post("/v1/imports", { ruleset: { format: 1, attributes: { crit: {} } }, tables }, { expect: 200 });
    assert.deepEqual(body.warnings.filter(({ file }) => file), []);
    assert.deepEqual(body.ruleset.templates, {
      heron: { name: "Grey heron", attributes: { max_hp: 90, crit: 0.07 } },
      toad: { name: "Toad", attributes: { max_hp: 135 } },
    });
  });
}
