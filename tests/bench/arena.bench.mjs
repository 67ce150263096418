// An arena of 100,000 players and one of 1,000,000: the time of each question, and the rate of settling.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { closeSync, fsyncSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { eventually, sql } from "../service/support/arena.mjs";
import { binary } from "../service/support/command.mjs";
import { startService } from "../service/support/service.mjs";

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));
const seconds = Number(process.env.BENCH_SECONDS ?? 6);
const arena = "/v1/arenas/main";
const units = JSON.stringify(JSON.parse(readFileSync(beside("skirmish-battle.json"))).party.units);

// A fifth of the players are tied at the starting rating, and the rest lie around it in a bell.
const seed = (players) => `
  PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -262144;
  WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${players})
  INSERT INTO arena_players (id, arena_id, name, bot, defense_version) SELECT i, 1, 'player-' || i, 0, 1 FROM n;
  INSERT INTO arena_defenses SELECT id, 1, '${units}' FROM arena_players;
  WITH rated AS MATERIALIZED (
    SELECT id, 1500 + (id % 5 > 0) * (random() / 5e16 + random() / 5e16 + random() / 5e16) AS rating FROM arena_players)
  INSERT INTO arena_standings (season_id, player_id, listed, offered, sort_key, rating)
  SELECT 1, id, 1, 1, -rating, rating FROM rated;
  UPDATE arena_rank_buckets SET players = 1250;
  INSERT INTO arena_rank_buckets SELECT 1, sort_key, player_id, 1250 FROM (
    SELECT sort_key, player_id, row_number() OVER (ORDER BY sort_key, player_id) - 1 AS above
    FROM arena_standings WHERE season_id = 1 AND listed = 1 AND offered = 1)
  WHERE above > 0 AND above % 1250 = 0;`;

async function wrk(url, connections, duration, script, ...args) {
  const flags = [
    "--threads",
    "1",
    "--connections",
    connections,
    "--duration",
    `${duration}s`,
    "--script",
    beside(script),
  ];
  const { stdout } = await promisify(execFile)("wrk", [...flags, url, "--", ...args]);
  const run = JSON.parse(stdout.trim().split("\n").at(-1));
  assert.ok(run.requests > 0 && run.failures === 0, stdout);
  return run;
}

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
