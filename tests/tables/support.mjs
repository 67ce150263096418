// Running `riposte import` on tables that a test writes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { riposte, scratch } from "../service/support/command.mjs";

/** @type {(path: string) => Buffer} A file of the project. */
export const projectFile = (path) => readFileSync(fileURLToPath(new URL(`../../${path}`, import.meta.url)));
/** @type {(name: string) => Buffer} */
export const workbook = (name) => projectFile(`tests/tables/workbooks/${name}`);
/** @type {(name: string) => string} */
export const example = (name) => projectFile(`examples/spreadsheets/${name}`).toString();

export const baseRules = () => JSON.parse(example("rules.json"));

/** What the example's tables mean. */
export const exampleRules = () => ({
  ...baseRules(),
  skills: {
    jab: { name: "Jab", basic: true, actions: [{ action: "damage", amount: "self.atk" }] },
    quake: {
      name: "Quake",
      cost: { mp: 8 },
      cooldown: 2,
      target: "enemies",
      actions: [{ action: "damage", amount: "self.atk * 150%" }, { action: "add_buff", buff: "dazed" }],
    },
  },
  templates: {
    heron: { name: "Grey heron", attributes: { max_hp: 90, atk: 14, crit: 0.125 }, skills: ["jab"] },
    "042": { name: "Toad, giant", attributes: { max_hp: 1500, atk: 31 }, skills: ["quake", "jab"] },
  },
});

/** @typedef {{rules?: object, args?: string[], map?: object[] | string}} Options `map` is its tables, or its text. */
/** @typedef {Record<string, string | Buffer>} Tables */

/** @type {(tables: Tables, options?: Options) => {status: number, stdout: string, stderr: string}} */
export const runImport = (tables, { rules = baseRules(), args = [], map } = {}) =>
  riposte(["import", "rules.json", ...Object.keys(tables), ...(map ? ["--map", "map.json"] : []), ...args], {
    cwd: scratch({ "rules.json": rules, "map.json": Array.isArray(map) ? { tables: map } : map ?? "", ...tables }),
  });

/** @type {(tables: Tables, options?: Options) => any} The merged ruleset. */
export function imported(tables, options) {
  const { status, stdout, stderr } = runImport(tables, options);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

/** @type {(tables: Tables, expected: RegExp[], options?: Options) => void} Asserts a refusal, line by line. */
export function assertRefused(tables, expected, options) {
  const { status, stdout, stderr } = runImport(tables, options);
  assert.deepEqual({ status, stdout }, { status: 2, stdout: "" }, stderr);
  const lines = stderr.trimEnd().split("\n");
  assert.equal(lines.length, expected.length, stderr);
  expected.forEach((pattern, i) => assert.match(lines[i], pattern));
}
