// Writes workbooks in ways that LibreOffice does not: with inline strings, with prefixes, huge or damaged.
import { gzipSync } from "node:zlib";

/** @type {(...fields: [number, number][]) => Buffer} Each field is its size in bytes and its value. */
const record = (...fields) =>
  Buffer.concat(fields.map(([size, value]) => Buffer.from(new Uint32Array([value]).buffer, 0, size)));

/** @type {(parts: Record<string, string | Buffer>, statedSize?: (size: number) => number) => Buffer} */
export function zip(parts, statedSize = (size) => size) {
  const files = [];
  const directory = [];
  let offset = 0;
  for (const [path, content] of Object.entries(parts)) {
    // A gzip file is a header of 10 bytes, the same compressed stream, its checksum and its size.
    const gzip = gzipSync(content, { level: 1 });
    const [name, packed] = [Buffer.from(path), gzip.subarray(10, -8)];
    const [checksum, size] = [8, 4].map((back) => gzip.readUInt32LE(gzip.length - back));
    const common = record([2, 20], [2, 0], [2, 8], [4, 0], [4, checksum], [4, packed.length], [4, statedSize(size)], [4, name.length]);
    directory.push(record([4, 0x02014b50], [2, 20]), common, Buffer.alloc(10), record([4, offset]), name);
    files.push(Buffer.concat([record([4, 0x04034b50]), common, name, packed]));
    offset += files.at(-1).length;
  }
  const listing = Buffer.concat(directory);
  const end = record([4, 0x06054b50], [4, 0], [2, files.length], [2, files.length], [4, listing.length], [4, offset], [2, 0]);
  return Buffer.concat([...files, listing, end]);
}

const kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const links = (...targets) =>
  `<Relationships>${targets.map(([kind, path]) => `<Relationship Id="${kind}" Type="${kinds}/${kind}" Target="${path}"/>`).join("")}</Relationships>`;

/** @type {(name: string, rows: string, strings?: string) => Record<string, string>} A workbook of one sheet. */
export const workbookParts = (name, rows, strings = "") => ({
  "_rels/.rels": links(["officeDocument", "xl/workbook.xml"]),
  "xl/_rels/workbook.xml.rels": links(["worksheet", "/xl/worksheets/a.xml"], ["sharedStrings", "strings.xml"]),
  "xl/workbook.xml": `<workbook xmlns:r="${kinds}"><sheets><sheet name="${name}" r:id="worksheet"/></sheets></workbook>`,
  "xl/worksheets/a.xml": `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
  "xl/strings.xml": `<sst>${strings}</sst>`,
});

/** @type {(name: string, rows: string, after: string) => Buffer} With XML after its cells. */
export const workbookWith = (name, rows, after) =>
  zip({ ...workbookParts(name, ""), "xl/worksheets/a.xml": `<worksheet><sheetData>${rows}</sheetData>${after}</worksheet>` });

/** @type {(...ranges: string[]) => string} */
export const merged = (...ranges) => `<mergeCells>${ranges.map((range) => `<mergeCell ref="${range}"/>`).join("")}</mergeCells>`;

/** @type {(...cells: string[]) => string} Each is text, or a cell's whole XML. */
export const row = (...cells) =>
  `<row>${cells.map((cell) => (cell.startsWith("<") ? cell : `<c t="inlineStr"><is><t>${cell}</t></is></c>`)).join("")}</row>`;
