// The Unity package's folder, as far as Mono can stand in for Unity.
import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { buildFolder, run } from "../embedding/support.mjs";
import { scratch } from "../service/support/command.mjs";
import { assertChecksPass, checksPath } from "./dotnet.mjs";
import { packagePath } from "./support.mjs";

const cwd = scratch();
const folder = join(cwd, "com.riposte.engine");
cpSync(packagePath("com.riposte.engine"), folder, { recursive: true });
const find = (place, ...tests) => run("find", [place, "-mindepth", "1", ...tests]).trim().split("\n");

/** As Unity does: the package's sources as C# 9, into an assembly of their own. */
function checkUnderMono(symbols, env) {
  const [compiler] = find(join(process.env.DOTNET_ROOT, "sdk"), "-path", "*/bincore/csc.dll");
  const references = ["mscorlib", "System", "System.Core"].map((name) => `-r:/usr/lib/mono/4.5/${name}.dll`);
  const compile = (...words) => run("dotnet", [compiler, "-langversion:9", "-warnaserror", ...references, ...words], { cwd });
  compile(`-define:${symbols}`, "-target:library", "-out:Riposte.Engine.dll", ...find(folder, "-name", "*.cs"));
  compile("-r:Riposte.Engine.dll", "-out:Checks.exe", checksPath);
  assertChecksPass((files) => run("mono", ["Checks.exe", files], { cwd, env }));
}

test("in the editor, the binding calls the package's library", () => {
  checkUnderMono("UNITY_IOS;UNITY_EDITOR", { LD_LIBRARY_PATH: join(folder, "Plugins/x86_64") });
});

test("on iOS, it calls the package's C++, compiled into the program", () => {
  checkUnderMono("UNITY_IOS", { LD_PRELOAD: join(buildFolder, "clients/unity/libgame.so") });
});

test("each file has a .meta with an id of its own, and the package has its notices", () => {
  const paths = find(folder, "!", "-name", "*.meta");
  const ids = paths.map((path) => readFileSync(`${path}.meta`, "utf8").match(/^guid: ([0-9a-f]{32})$/m)[1]);
  assert.equal(new Set(ids).size, paths.length);
  assert.ok(existsSync(join(folder, "NOTICES.txt")));
});
