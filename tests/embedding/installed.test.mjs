// Builds and runs the examples as a user would, against a copy that was installed and then moved.
import assert from "node:assert/strict";
import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { riposte, scratch } from "../service/support/command.mjs";
import { starterPath } from "../service/support/starter.mjs";
import { buildFolder, examplePath, playInPython, run } from "./support.mjs";

const folder = scratch();
const prefix = join(folder, "moved");
run("cmake", ["--install", buildFolder, "--component", "library", "--prefix", join(folder, "installed")]);
renameSync(join(folder, "installed"), prefix);
const libraries = run("find", [prefix, "-name", "libriposte.so", "-printf", "%h"]);
const shared = join(libraries, "libriposte.so");

const files = [starterPath("rules.json"), examplePath("battle.json")];
const claim = playInPython(...files, shared);
const request = { ...JSON.parse(readFileSync(files[1], "utf8")), commands: claim.commands };
const resolved = JSON.parse(riposte(["resolve", "-", "--ruleset", files[0]], { input: JSON.stringify(request) }).stdout);

const neededBy = (file) => [...run("readelf", ["-d", file]).matchAll(/\[(lib[^.]+)\.so.*\]/g)].map((match) => match[1]);

/** The C example must give the same events and claim, and go on after a command that is refused. */
function checkProgram(program, { isShared, env }) {
  const commands = [{ ...claim.commands[0], skill: "nothing" }, ...claim.commands];
  const input = commands.map((command) => `${JSON.stringify(command)}\n`).join("");
  const printed = run(program, files, { input, env }).trim().split("\n").map((line) => JSON.parse(line));
  assert.deepEqual(printed.pop(), claim);
  assert.deepEqual(printed.flat().filter((item) => "seq" in item), resolved.events);
  assert.equal(neededBy(program).includes("libriposte"), isShared);
}

test("the Python example plays the battle that the binary resolves from its commands", () => {
  assert.ok(claim.commands.length > 3);
  assert.deepEqual([claim.claimed.outcome, claim.claimed.digest], [resolved.outcome, resolved.digest]);
});

test("the shared library exports what the header declares and no more, and needs only the C++ runtime", () => {
  const header = readFileSync(join(prefix, "include/riposte.h"), "utf8");
  const declared = [...header.matchAll(/^RIPOSTE_API \w+ (\w+)\(/gm)].map((match) => match[1]);
  const exported = run("nm", ["-D", "--defined-only", "--format=just-symbols", shared]).trim().split("\n");
  assert.deepEqual(exported.sort(), declared.sort());
  const allowed = ["libriposte", "libstdc++", "libm", "libgcc_s", "libc"];
  assert.deepEqual(neededBy(shared).filter((name) => !allowed.includes(name)), []);
});

test("the C example builds with find_package, shared and static", () => {
  const build = join(folder, "cmake");
  run("cmake", ["-S", examplePath(""), "-B", build, "-G", "Ninja", `-DCMAKE_PREFIX_PATH=${prefix}`]);
  run("cmake", ["--build", build]);
  checkProgram(join(build, "play"), { isShared: true });
  checkProgram(join(build, "play_static"), { isShared: false });
});

test("the C example builds with pkg-config, shared and static", () => {
  const env = { PKG_CONFIG_PATH: join(libraries, "pkgconfig"), LD_LIBRARY_PATH: libraries };
  for (const isShared of [true, false]) {
    const flags = run("pkg-config", ["--cflags", "--libs", ...(isShared ? [] : ["--static"]), "riposte"], { env });
    const linking = isShared ? flags : flags.replace("-lriposte", "-l:libriposte.a");
    const program = join(folder, `play-${isShared}`);
    run("cc", [examplePath("play.c"), "-o", program, ...linking.trim().split(/\s+/)]);
    checkProgram(program, { isShared, env });
  }
});
