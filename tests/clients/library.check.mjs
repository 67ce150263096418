// Builds the C example against a target's archive, unpacked outside the checkout, and runs it in the emulator.
import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { examplePath, run } from "../embedding/support.mjs";
import { root } from "../packages/support.mjs";
import { scratch } from "../service/support/command.mjs";
import { chinese, chineseRules, packagePath, resolveChinese, version } from "./support.mjs";

const target = process.env.RIPOSTE_TARGET;
const toolchain = join(root, `clients/toolchains/${target}.cmake`);
const [emulator, ...emulatorFlags] = readFileSync(toolchain, "utf8").match(/EMULATOR (.*)\)/)[1].split(" ");
const onWindows = target === "windows";

const cwd = scratch({ "rules.json": chineseRules(), "battle.json": chinese });
const name = `riposte-${version}-${target}`;
const prefix = join(cwd, name);
run("cmake", ["-E", "tar", "xf", packagePath(`${name}.zip`)], { cwd });

test("the C example, shared and static, plays the battle that the service's binary resolves", () => {
  run("cmake", ["-S", examplePath(""), "-B", ".", "-G", "Ninja", "--toolchain", toolchain, `-DCMAKE_PREFIX_PATH=${prefix}`], { cwd });
  run("cmake", ["--build", "."], { cwd });
  if (onWindows) cpSync(join(prefix, "bin/riposte.dll"), join(cwd, "riposte.dll"));
  const commands = [{ turn: 1, unit: "李逍遥", skill: "横扫千军", targets: ["树精"] }, { side: "party", auto: true }];
  const expected = resolveChinese(commands);
  // The first two are refused, one by an exception within the library.
  const input = ["{", { ...commands[0], skill: "无" }, ...commands].map((line) => `${line.length ? line : JSON.stringify(line)}\n`).join("");
  for (const program of ["play", "play_static"]) {
    const words = [...emulatorFlags, join(cwd, program + (onWindows ? ".exe" : "")), "rules.json", "battle.json"];
    const printed = run(emulator, words, { cwd, input }).trim().split("\n").map((line) => JSON.parse(line));
    assert.equal(printed.pop().claimed.digest, expected.digest);
    assert.deepEqual(printed.flat().filter((item) => "seq" in item), expected.events);
  }
});

test("the archive has the notices of what it bundles", () => {
  const notices = readFileSync(join(prefix, "share/doc/riposte/NOTICES.txt"), "utf8");
  for (const holder of ["Victor Zverovich", "Niels Lohmann", ...(onWindows ? ["mingw-w64"] : [])]) assert.ok(notices.includes(holder), holder);
});

if (onWindows) {
  test("the DLL exports what the header declares, and needs only what Windows has", () => {
    const declared = [...readFileSync(join(prefix, "include/riposte.h"), "utf8").matchAll(/^RIPOSTE_API \w+ (\w+)\(/gm)];
    const dump = run("x86_64-w64-mingw32-objdump", ["-p", join(prefix, "bin/riposte.dll")]);
    const names = (matches) => [...matches].map((match) => match[1]).sort();
    assert.deepEqual(names(dump.matchAll(/^\t\[ *\d+\] (\w+)$/gm)), names(declared));
    assert.deepEqual(names(dump.matchAll(/DLL Name: (\S+)/g)), ["KERNEL32.dll", "msvcrt.dll"]);
  });
}
