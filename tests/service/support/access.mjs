import assert from "node:assert/strict";
import { riposte } from "./command.mjs";

/** Runs `riposte keys` on a service's database. */
export const keys = (service, ...args) => riposte(["keys", ...args, "--db", service.database]);

/** Makes a key, and gives it with the `headers` that send it. */
export function makeKey(service, name, scope, ...flags) {
  const { status, stdout, stderr } = keys(service, "create", name, "--scope", scope, ...flags);
  assert.equal(status, 0, stderr);
  const key = stdout.trim();
  return { key, headers: { Authorization: `Bearer ${key}` } };
}
