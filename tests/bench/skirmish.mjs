// For the benchmarks that post skirmishes to a service on loopback.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { binary } from "../service/support/command.mjs";
import { startService } from "../service/support/service.mjs";

export const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

export async function postSkirmishes(url, connections, seconds) {
  const flags = ["--threads", "1", "--connections", connections, "--duration", `${seconds}s`];
  const script = ["--script", beside("post.lua"), `${url}/v1/battles`, "--", beside("skirmish-battle.json")];
  const { stdout } = await promisify(execFile)("wrk", [...flags, ...script]);
  const run = JSON.parse(stdout.trim().split("\n").at(-1));
  assert.ok(run.requests > 0 && run.failures === 0, stdout);
  return {
    connections,
    "battles/s": Math.round(run.requests / run.seconds),
    "p50 ms": run.p50_ms,
    "p99 ms": run.p99_ms,
    "bytes/answer": Math.round(run.bytes / run.requests),
  };
}

/** Calls `use` with a service on a new database, which has the skirmish's rules and these further `flags`. */
export async function withSkirmishService(flags, use, options = {}) {
  // Beside the binary and not in /tmp, which may be memory, where a sync costs nothing.
  const folder = mkdtempSync(join(dirname(binary), "bench-"));
  const cleanups = [];
  try {
    const args = ["--load", `skirmish=${beside("skirmish-rules.json")}`, ...flags];
    await use(await startService({ after: (cleanup) => cleanups.push(cleanup) }, { args, folder, ...options }));
  } finally {
    for (const cleanup of cleanups) await cleanup();
    rmSync(folder, { recursive: true });
  }
}
