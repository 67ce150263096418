// The NuGet package, installed outside the checkout.
import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { run } from "../embedding/support.mjs";
import { scratch } from "../service/support/command.mjs";
import { assertChecksPass, checksPath } from "./dotnet.mjs";
import { startBackend } from "./backend.mjs";
import { copyExamples, packagePath, version } from "./support.mjs";

// NuGet never reads a version again once it has a copy.
const cache = scratch();

/** Builds a copy of the example's project, and gives its program. */
function build(change) {
  const cwd = join(copyExamples("csharp"), "csharp");
  change?.(cwd);
  run("dotnet", ["build", "--source", packagePath(""), "--output", "out", "-warnaserror"], { cwd, env: { NUGET_PACKAGES: cache } });
  return join(cwd, "out/Play.dll");
}

test("the binding's own tests pass on .NET, and the package has its notices", () => {
  const program = build((cwd) => cpSync(checksPath, join(cwd, "Program.cs")));
  assertChecksPass((folder) => run("dotnet", [program, folder]));
  assert.match(readFileSync(join(cache, "riposte.engine", version, "NOTICES.txt"), "utf8"), /Niels Lohmann/);
});

test("the console program plays the deckbuilder and is paid, and earns nothing when it cheats", async (t) => {
  const backend = await startBackend(t);
  const program = build();
  const honest = run("dotnet", [program, backend.url, "ann"], { input: "nonsense\n1\n" });
  assert.match(honest, /keeper uses .*Victory!\nThe claim holds\.\nYou earn 100 gold, and have 100\.\n$/s);
  assert.match(run("dotnet", [program, backend.url, "ann", "--cheat"]), /The claim was refused: .*\nYou earn 0 gold, and have 100\.\n$/);
  assert.equal(await backend.goldOf("ann"), 100);
});
