// An arena of 100,000 players, one of 1,000,000, and that in 20,000 groups: the time of each question, and the rate of settling.
import assert from "node:assert/strict";
import { closeSync, fsyncSync, mkdtempSync, openSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { eventually, sql } from "../service/support/arena.mjs";
import { binary } from "../service/support/command.mjs";
import { startService } from "../service/support/service.mjs";
import { seed, wrk } from "./crowd.mjs";
import { beside } from "./skirmish.mjs";

const seconds = Number(process.env.BENCH_SECONDS ?? 6);
const arena = "/v1/arenas/main";

/** From the first attack sent to the last one settled. */
async function settlingRate(service, players, groups) {
  const start = performance.now();
  const body = '{"attacker": "player-%d", "defender": "player-%d"}';
  await wrk(service.url, 32, seconds, "players.lua", players, "POST", `${arena}/attacks`, body, Math.max(groups, 1));
  const pair = { attacker: "player-1", defender: `player-${1 + Math.max(groups, 1)}` };
  const last = await service.post(`${arena}/attacks`, pair, { expect: 202 });
  const settled = await eventually(async () => (await service.get(`${last.headers.location}?wait=60`)).body.settlement);
  return settled / ((performance.now() - start) / 1000);
}

/** How long a snapshot takes to copy, and the attacks of one caller meanwhile. */
async function snapshotFigures(service, groups) {
  const start = performance.now();
  const { headers } = await service.post(`${arena}/snapshots?wait=0`, {}, { expect: 202 });
  const waits = [];
  while ((await service.get(headers.location)).body.status !== "ready") {
    const sent = performance.now();
    await service.post(`${arena}/attacks?wait=60`, { attacker: "player-1", defender: `player-${1 + Math.max(groups, 1)}` }, { expect: 200 });
    waits.push(performance.now() - sent);
  }
  return { "snapshot s": Math.round((performance.now() - start) / 100) / 10, "slowest attack beside it ms": Math.round(Math.max(...waits)) };
}

async function measure(players, groups, folder, after) {
  const args = ["--load", `skirmish=${beside("skirmish-rules.json")}`, "--max-queued", "1000000"];
  const service = await startService({ after }, { args, folder });
  await service.put(arena, { ruleset: "skirmish" }, { expect: 201 });
  await service.stop();
  sql(service, seed(players, groups));
  // Otherwise the first commit that is measured would wait for all of the seeding to reach the disk.
  const file = openSync(service.database);
  fsyncSync(file);
  closeSync(file);
  await service.start();
  assert.equal((await service.get(arena)).body.players, players);

  const figures = {};
  for (const [name, path] of [
    ["opponents", "players/player-%d/opponents"],
    ["rank", "players/player-%d"],
    ["around", "leaderboard?around=player-%d"],
  ]) {
    const run = await wrk(service.url, 1, Math.ceil(seconds / 2), "players.lua", players, "GET", `${arena}/${path}`);
    Object.assign(figures, { [`${name} p50 ms`]: run.p50_ms, [`${name} p99 ms`]: run.p99_ms });
  }
  const plain = await wrk(`${service.url}/v1/battles`, 32, seconds, "post.lua", beside("skirmish-battle.json"));
  figures["plain battles/s"] = Math.round(plain.requests / plain.seconds);
  figures["settled attacks/s"] = Math.round(await settlingRate(service, players, groups));
  figures["settled / plain"] = Number((figures["settled attacks/s"] / figures["plain battles/s"]).toFixed(2));
  return { ...figures, ...(await snapshotFigures(service, groups)) };
}

const table = {};
for (const [players, groups] of [[100_000, 0], [1_000_000, 0], [1_000_000, 20_000]]) {
  // Beside the binary and not in /tmp, which may be memory, where a sync costs nothing.
  const folder = mkdtempSync(join(dirname(binary), "bench-"));
  const cleanups = [];
  try {
    for (const [name, figure] of Object.entries(await measure(players, groups, folder, (cleanup) => cleanups.push(cleanup)))) {
      (table[name] ??= {})[`${players.toLocaleString("en")} players${groups ? ", in groups" : ""}`] = figure;
    }
  } finally {
    for (const cleanup of cleanups) await cleanup();
    rmSync(folder, { recursive: true });
  }
}
console.table(table);
