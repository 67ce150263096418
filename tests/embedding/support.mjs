import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { binary } from "../service/support/command.mjs";

export const buildFolder = dirname(binary);
export const examplePath = (name) => fileURLToPath(new URL(`../../examples/embedding/${name}`, import.meta.url));

/** Runs a program that must succeed, and gives its standard output. */
export function run(program, args, { env, ...options } = {}) {
  const ran = spawnSync(program, args, { encoding: "utf8", maxBuffer: 1 << 28, env: { ...process.env, ...env }, ...options });
  assert.equal(ran.status, 0, `${program} ${args.join(" ")}\n${ran.error ?? ran.stdout + ran.stderr}`);
  return ran.stdout;
}

/** The claim of the Python example's player. */
export const playInPython = (rules, battle, library = join(buildFolder, "libriposte.so")) =>
  JSON.parse(run("python3", ["-B", examplePath("play.py"), rules, battle, "--library", library]));
