// Adds types of event and a field to a copy of resolver/log, as docs/contribute/development.md says to, and reads the archived logs.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { buildFolder, run } from "../embedding/support.mjs";
import { root } from "../packages/support.mjs";
import { scratch } from "../service/support/command.mjs";

const copy = scratch();
const log = join(copy, "resolver/log");

function insertBefore(file, place, text) {
  const source = readFileSync(join(log, file), "utf8");
  assert.match(source, place);
  writeFileSync(join(log, file), source.replace(place, (found) => text + found));
}

/** Compiles these files as one, with the copy's headers in place of the project's. */
function compile(name, files) {
  writeFileSync(join(copy, `${name}.cpp`), files.map((file) => `#include "${file}"\n`).join(""));
  run("c++", ["-std=c++20", "-I", copy, "-I", root, "-c", `${name}.cpp`], { cwd: copy });
}

function checkArchive() {
  compile("tables", [join(log, "event_types.cpp"), join(log, "stored/formats.cpp")]);
  const libraries = ["resolver", "sha256"].map((name) => join(buildFolder, `resolver/libriposte_${name}.a`));
  run("c++", ["tables.o", "rest.o", ...libraries, "-lfmt", "-o", "logs"], { cwd: copy });
  return spawnSync(join(copy, "logs"), [join(root, "tests/archive")], { encoding: "utf8" });
}

test("with 30 more types and another field, every archived log reads as it did", () => {
  cpSync(join(root, "resolver/log"), log, { recursive: true });
  const numbers = [...Array(30).keys()];
  insertBefore("event.hpp", /\bkCount,/, numbers.map((n) => `kNew${n}, `).join(""));
  const specs = numbers.map((n) => `{kNew${n}, "new_${n}", "", "", {source, skill, amount, targets}},\n`);
  insertBefore("event_types.cpp", /^ {2}};\n}/m, specs.join(""));
  insertBefore("event_types.cpp", /(?<="A unit's turn ends\.", {source)}/, `, addition(number("spare", Event::kValue))`);
  const rest = readdirSync(log).filter((name) => name.endsWith(".cpp") && name !== "event_types.cpp");
  compile("rest", [...rest.map((name) => join(log, name)), join(log, "stored/result_blob.cpp"), "tests/archive/logs.cpp"]);

  const [advice, entry] = checkArchive().stderr.split(/(?<=formats\.cpp:)\n/);
  assert.match(advice, /^add this entry/);
  assert.match(entry, /^turn_end spare:number1\?\nnew_0 source skill:name0 amount:number0 targets:units$/m);
  insertBefore("stored/formats.cpp", /^}\);/m, entry);

  const { stdout, stderr } = checkArchive();
  assert.equal(stdout, `${readdirSync(join(root, "tests/archive/logs")).length} logs read as they did\n`, stderr);
  assert.match(stderr, /no archived log has format \d+ with turn_end\.spare/);
});
