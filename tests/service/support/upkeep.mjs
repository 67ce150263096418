// For the tests of backup, pruning, erasure and faults.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { binary, environment } from "./command.mjs";
import { onPostgres } from "./database.mjs";
import { sqlite } from "./played.mjs";

/** Runs a command on the service's database without holding up the test's own clients, and gives its output. */
export async function beside(service, ...args) {
  const options = { cwd: service.folder, env: environment({ RIPOSTE_DB: service.database }), maxBuffer: 1 << 28 };
  return (await promisify(execFile)(binary, args, options)).stdout;
}

export const prune = async (service, before, ...flags) =>
  JSON.parse(await beside(service, "prune", "--before", new Date(before).toISOString(), ...flags));

export const count = (service, table) => Number(sqlite(service, `SELECT count(*) FROM ${table}`));

export function assertSound(service) {
  if (onPostgres) return;
  assert.equal(sqlite(service, "PRAGMA integrity_check; PRAGMA foreign_key_check"), "ok");
}

/** Calls `step` from `clients` loops. The function that it gives ends them, and throws what any has thrown. */
export function keepCalling(clients, step) {
  let going = true;
  const loop = async () => {
    while (going) await step();
  };
  const ended = Promise.all(Array.from({ length: clients }, loop));
  ended.catch(() => (going = false));
  return () => {
    going = false;
    return ended;
  };
}

/** Calls `step` with each number below `total`, from several loops at once. */
export async function inParallel(total, step) {
  let next = 0;
  const loop = async () => {
    while (next < total) await step(next++);
  };
  await Promise.all(Array.from({ length: 16 }, loop));
}
