// Generates a client from the served OpenAPI document, and compiles and runs the example against it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { run } from "../embedding/support.mjs";
import { scratch } from "../service/support/command.mjs";
import { startService } from "../service/support/service.mjs";
import { starterPath } from "../service/support/starter.mjs";
import { root } from "./support.mjs";

test("a generated TypeScript client posts a battle, and a wrong request does not compile", async (t) => {
  const service = await startService(t, { args: ["--load", `starter=${starterPath("rules.json")}`] });
  const example = readFileSync(join(root, "examples/typescript/post-battle.ts"), "utf8");
  const cwd = scratch({
    "package.json": { type: "module" },
    "openapi.json": (await service.get("/openapi.json")).bytes,
    "post-battle.ts": example,
    "wrong.ts": example.replace("level: 5", 'level: "five"'),
  });
  symlinkSync(join(root, "node_modules"), join(cwd, "node_modules"));
  const tool = (name) => join(root, "node_modules/.bin", name);
  const flags = ["--strict", "--module", "nodenext", "--target", "es2022", "--types", "node"];

  run(tool("openapi-typescript"), ["openapi.json", "--default-non-nullable=false", "-o", "riposte.ts"], { cwd });
  run(tool("tsc"), [...flags, "post-battle.ts"], { cwd });
  const [id, status, outcome] = run(process.execPath, ["post-battle.js", service.url], { cwd }).trim().split(" ");
  const { body } = await service.get(`/v1/battles/${id}`, { expect: 200 });
  assert.deepEqual([status, outcome], ["finished", body.outcome]);

  const wrong = spawnSync(tool("tsc"), [...flags, "--noEmit", "--skipLibCheck", "wrong.ts"], { cwd, encoding: "utf8" });
  assert.match(wrong.stdout, /wrong\.ts.*'string' is not assignable to type 'number'/);
});
