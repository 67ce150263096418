// Runs the cookbook's recipes as they are printed. A recipe is a `## ` section with a json block and then a text block.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";
import { riposte } from "../service/support/command.mjs";

const docs = new URL("../../docs/design/", import.meta.url);
const read = (page) => readFileSync(new URL(page, docs), "utf8");
const blocks = (text, kind) => [...text.matchAll(new RegExp(`^\`\`\`${kind}\n(.*?)^\`\`\``, "gms"))].map((m) => m[1]);
const isObject = (value) => value?.constructor === Object;

/** As jq's `*` does. */
function merge(base, change) {
  if (!isObject(base) || !isObject(change)) return change;
  return { ...base, ...Object.fromEntries(Object.entries(change).map(([key, value]) => [key, merge(base[key], value)])) };
}

const routine = /^$|^The battle begins|draw.*round limit|'s (extra )?turn( ends)?$|^Round \d+ ends$| triggers$|no usable skill$/;

function shortLog(request) {
  const { status, stdout, stderr } = riposte(["resolve", "-", "--text"], { input: JSON.stringify(request) });
  assert.equal(status, 0, stderr);
  const lines = stdout.split("\n").map((line) => line.replace(/^ *\d+ +/, ""));
  return lines.filter((line) => !routine.test(line)).join("\n") + "\n";
}

const index = read("cookbook.md");
const base = JSON.parse(blocks(index, "json")[0]);

for (const page of readdirSync(new URL("cookbook/", docs))) {
  test(`the index leads to ${page}`, () => assert.ok(index.includes(`(cookbook/${page})`)));

  for (const recipe of read(`cookbook/${page}`).split(/^## /m).slice(1)) {
    test(`${page}: ${recipe.split("\n")[0]}`, () => {
      const requests = blocks(recipe, "json").map((text) => merge(base, JSON.parse(text)));
      assert.notEqual(requests.length, 0);
      assert.deepEqual(requests.map(shortLog), blocks(recipe, "text"));
    });
  }
}
