// `riposte import` on a sheet of 50,000 templates, as CSV and as xlsx, and the way back.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { binary, scratch } from "../service/support/command.mjs";
import { exampleRules } from "../tables/support.mjs";
import { workbookParts, zip } from "../tables/zip.mjs";

const count = 50_000;
const header = ["id", "name", "attributes.max_hp", "attributes.speed", "attributes.atk", "attributes.crit", "level", "skills"];
// The ids come in no order, as they do in a sheet that has grown over time.
const monster = (i) => [`m${(i * 7919) % count}`, `Monster ${i}`, 50 + i, (i % 400) / 8, i % 90, (i % 30) / 100, 1 + (i % 60), "quake|jab"];
const rows = [header, ...Array.from({ length: count }, (_, i) => monster(i))];

/** With shared strings and a reference on every cell, as spreadsheets write it. */
function asWorkbook() {
  const strings = new Map();
  const indexOf = (text) => strings.get(text) ?? strings.set(text, strings.size).get(text);
  const cell = (value, reference) =>
    `<c r="${reference}" s="0" ${typeof value === "string" ? `t="s"><v>${indexOf(value)}` : `t="n"><v>${value}`}</v></c>`;
  const xml = rows.map((cells, y) => `<row r="${y + 1}">${cells.map((value, x) => cell(value, `${"ABCDEFGH"[x]}${y + 1}`)).join("")}</row>`);
  return zip(workbookParts("templates", xml.join(""), [...strings.keys()].map((text) => `<si><t>${text}</t></si>`).join("")));
}

const cwd = scratch({ "rules.json": { ...exampleRules(), templates: {} }, "templates.csv": rows.join("\n"), "game.xlsx": asWorkbook() });

function measure(...args) {
  const { status, stdout, stderr } = spawnSync("time", ["--format", "%e %M", binary, ...args], { cwd, encoding: "utf8", maxBuffer: 1 << 28 });
  assert.equal(status, 0, stderr);
  const [seconds, kilobytes] = stderr.split(" ").map(Number);
  return { stdout, figures: { seconds, "peak MB": Math.round(kilobytes / 1000) } };
}

const csv = measure("import", "rules.json", "templates.csv");
const xlsx = measure("import", "rules.json", "game.xlsx");
assert.equal(Object.keys(JSON.parse(csv.stdout).templates).length, count);
assert.ok(csv.stdout === xlsx.stdout, "the two files give different rulesets");
writeFileSync(join(cwd, "merged.json"), csv.stdout);
console.table({ "import CSV": csv.figures, "import xlsx": xlsx.figures, tables: measure("tables", "merged.json", "out").figures });
console.log(`${count} rows of ${header.length} columns; the aim for an import is under 5 seconds`);
