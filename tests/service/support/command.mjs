import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

assert.ok(process.env.RIPOSTE_BIN, "set RIPOSTE_BIN to the binary under test, such as build/riposte");
export const binary = resolve(process.env.RIPOSTE_BIN);

/** The environment without the developer's own RIPOSTE_* settings, and with `extra`. */
export const environment = (extra) => ({
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("RIPOSTE_"))),
  ...extra,
});

/** Runs a command to its end. Gives `status`, `stdout` and `stderr`. */
export const riposte = (args, { env, ...options } = {}) =>
  spawnSync(binary, args, { encoding: "utf8", maxBuffer: 1 << 28, timeout: 60_000, env: environment(env), ...options });

/** A new folder that holds `files`, as text or as JSON, and is removed when the tests end. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(root, "test-"));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), asBody(content));
  return folder;
}

export const asBody = (value) => (typeof value === "string" || Buffer.isBuffer(value) ? value : JSON.stringify(value));

const root = mkdtempSync(join(tmpdir(), "riposte-"));
process.on("exit", () => rmSync(root, { recursive: true, force: true }));
