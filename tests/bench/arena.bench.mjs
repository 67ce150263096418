// An arena of 100,000 players and one of 1,000,000: the time of each question, and the rate of settling.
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
async function settlingRate(service, players) {
  const start = performance.now();
  const body = '{"attacker": "player-%d", "defender": "player-%d"}';
  await wrk(service.url, 32, seconds, "players.lua", players, "POST", `${arena}/attacks`, body);
  const last = await service.post(`${arena}/attacks`, { attacker: "player-1", defender: "player-2" }, { expect: 202 });
  const settled = await eventually(async () => (await service.get(`${last.headers.location}?wait=60`)).body.settlement);
  return settled / ((performance.now() - start) / 1000);
}

async function measure(players, folder, after) {
  const args = ["--load", `skirmish=${beside("skirmish-rules.json")}`, "--max-queued", "1000000"];
  const service = await startService({ after }, { args, folder });
  await service.put(arena, { ruleset: "skirmish" }, { expect: 201 });
  await service.stop();
  sql(service, seed(players));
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
  figures["settled attacks/s"] = Math.round(await settlingRate(service, players));
  figures["settled / plain"] = Number((figures["settled attacks/s"] / figures["plain battles/s"]).toFixed(2));
  return figures;
}

const table = {};
for (const players of [100_000, 1_000_000]) {
  // Beside the binary and not in /tmp, which may be memory, where a sync costs nothing.
  const folder = mkdtempSync(join(dirname(binary), "bench-"));
  const cleanups = [];
  try {
    for (const [name, figure] of Object.entries(await measure(players, folder, (cleanup) => cleanups.push(cleanup)))) {
      (table[name] ??= {})[`${players.toLocaleString("en")} players`] = figure;
    }
  } finally {
    for (const cleanup of cleanups) await cleanup();
    rmSync(folder, { recursive: true });
  }
}
console.table(table);
