// For the benchmarks that need a large arena.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { beside } from "./skirmish.mjs";

const side = JSON.stringify({ units: JSON.parse(readFileSync(beside("skirmish-battle.json"))).party.units });

// A fifth of the players are tied at the starting rating, and the rest lie around it in a bell.
export const seed = (players, groups = 0) => `
  PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -262144;
  WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${players})
  INSERT INTO arena_players (id, arena_id, name, bot, defense_version) SELECT i, 1, 'player-' || i, 0, 1 FROM n;
  INSERT INTO arena_defenses SELECT id, 1, '${side}' FROM arena_players;
  WITH rated AS MATERIALIZED (
    SELECT id, 1500 + (id % 5 > 0) * (random() / 5e16 + random() / 5e16 + random() / 5e16) AS rating FROM arena_players)
  INSERT INTO arena_standings (board_id, player_id, listed, offered, sort_key, rating, tie, group_name)
  SELECT 1, id, 1, 1, -rating, rating, id, ${groups ? `'group-' || (id % ${groups})` : "''"} FROM rated;
  INSERT INTO sqlite_sequence VALUES ('arena_history', ${players});
  INSERT INTO arena_rank_buckets
  SELECT 1, group_name, iif(above = 0, -1e18, sort_key), iif(above = 0, 0, tie), min(size - above, 1250) FROM (
    SELECT group_name, sort_key, tie, count(*) OVER (PARTITION BY group_name) AS size,
      row_number() OVER (PARTITION BY group_name ORDER BY sort_key, tie) - 1 AS above
    FROM arena_standings)
  WHERE above % 1250 = 0;`;

export async function wrk(url, connections, duration, script, ...args) {
  const flags = [
    "--threads",
    "1",
    "--connections",
    connections,
    "--duration",
    `${duration}s`,
    "--timeout",
    "60s",
    "--script",
    beside(script),
  ];
  const { stdout } = await promisify(execFile)("wrk", [...flags, url, "--", ...args]);
  const run = JSON.parse(stdout.trim().split("\n").at(-1));
  assert.ok(run.requests > 0 && run.failures === 0, stdout);
  return run;
}
