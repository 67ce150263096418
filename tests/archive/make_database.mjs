// Makes databases/format-N.db.gz, with every kind of record, format-N.sql.gz, with its copy in PostgreSQL, and
// format-N.json.gz, with what both must answer:
//   RIPOSTE_BIN=build/riposte node tests/archive/make_database.mjs
// N is the format that the binary writes. Once a format is released, its files never change.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { arenaRules, eventually, startArena, team, workQueue } from "../service/support/arena.mjs";
import { riposte, scratch } from "../service/support/command.mjs";
import { duel, rules } from "../service/support/game.mjs";
import { begin, choose, match, playOut, send, sqlite } from "../service/support/played.mjs";
import { PostgresServer, createDatabase, pgDump } from "../service/support/postgres.mjs";
import { beside, count, inParallel, prune } from "../service/support/upkeep.mjs";

const START = Date.parse("2024-01-01T00:00:00Z");
const HOUR = 3_600_000;
/** They have rows only for a moment, or while something is wrong. */
const TRANSIENT_TABLES = ["arena_ladder_gaps", "arena_rank_changes", "write_probe"];

const cleanups = [];
const arena = await startArena(
  { after: (cleanup) => cleanups.push(cleanup) },
  {
    time: START,
    folder: scratch({ "loaded.json": rules() }),
    args: ["--webhook-host", "127.0.0.1", "--load", "loaded=loaded.json"],
    players: { ann: "fighter", böb: "giant", cat: "statue", dan: "fighter", eve: "fighter", leaver: "fighter" },
    settings: { tickets: { per_day: 20 }, rematch: { limit: 5 }, revenge: {}, seasons: { length_days: 30 } },
  },
);
const { service } = arena;
const retries = [];

async function postOnce(path, body) {
  const headers = { "Idempotency-Key": `key-${retries.length}` };
  const { status, body: answer } = await service.post(path, body, { headers });
  assert.ok(status < 300, answer.detail);
  retries.push({ path, body, headers, status, answer });
  return answer;
}

async function addKeys() {
  const create = async (name) => (await beside(service, "keys", "create", name, "--scope", "admin")).trim();
  const keys = { live: await create("live"), revoked: await create("revoked") };
  await beside(service, "keys", "revoke", "revoked");
  service.key = keys.live;
  return keys;
}

/** Leaves the first block of the search index mostly pruned, for the battles after these to fill and seal. */
async function addPrunedPast() {
  await inParallel(489, () => begin(service, duel()));
  await send(service, await begin(service, match("commands")), { side: "party", surrender: true });
  service.setTime(START + HOUR);
  await prune(service, START + HOUR);
}

async function addBattles() {
  const folder = new URL("requests/", import.meta.url);
  for (const name of readdirSync(folder).filter((each) => !each.startsWith("work-limit"))) {
    await begin(service, { ...JSON.parse(readFileSync(new URL(name, folder), "utf8")), seed: 1, tags: { from: name } });
  }
  await service.put("/v1/rulesets/game", { ...arenaRules(), battle: { max_rounds: 20 } });
  await begin(service, duel({ ruleset: "game", tags: { mode: "raid", helper: "leaver" } }));
  await postOnce("/v1/battles", duel({ ruleset: "game" }));
}

/** Gives the claim that would finish the battle left `issued`. */
async function addPlayedBattles() {
  const { battle, commands } = await playOut(service, await begin(service, match("commands")));
  const claim = { commands, claimed: { outcome: battle.outcome, digest: battle.digest } };
  for (const claimed of [claim.claimed, { ...claim.claimed, outcome: "draw" }]) {
    await postOnce(`/v1/battles/${(await begin(service, match("client"))).id}/verify`, { commands, claimed });
  }
  const abandoned = await begin(service, match("commands", "auto", { timeout_seconds: 60 }));
  service.setTime(START + 2 * HOUR);
  await eventually(async () => (await service.get(`/v1/battles/${abandoned.id}`)).body.status === "finished");

  const waiting = await begin(service, match("commands"));
  await postOnce(`/v1/battles/${waiting.id}/commands`, commands[0]);
  const both = await begin(service, match("commands", "commands"));
  await send(service, both, choose(both.waiting[0]));
  const issued = await postOnce("/v1/battles", match("client"));
  return { waiting: waiting.id, issued: issued.id, claim };
}

async function addArenas() {
  const suffered = await arena.fight("ann", "böb");
  await arena.fight("böb", "ann", { revenge_of: suffered.id });
  await arena.fight("dan", "cat", { party: team("statue") });
  await arena.fight("leaver", "dan");
  await arena.fight("eve", "dan");
  await postOnce(`${arena.of("ann")}/rating`, { rating: 1620.5 });
  await postOnce(`${arena.of("ann")}/tickets`, { count: 3 });
  await arena.join("ann", "giant");
  await arena.join("robot", "statue", { bot: true });
  await service.post(`${arena.path}/seasons/1/end?wait=60`, undefined, { expect: 200 });
  await service.call("DELETE", arena.of("eve"), { expect: 204 });
  await service.call("DELETE", "/v1/players/leaver", { expect: 200 });
  for (const system of ["glicko2", "ladder"]) {
    const path = `/v1/arenas/${system}`;
    await service.put(path, { ruleset: "game", rating: { system } }, { expect: 201 });
    await service.put(`${path}/players/ann`, { defense: team() }, { expect: 201 });
    await service.put(`${path}/players/dan`, { defense: team("giant") }, { expect: 201 });
    await service.post(`${path}/attacks?wait=60`, { attacker: "dan", defender: "ann", best_of: 3 }, { expect: 200 });
    await service.put(`${path}/players/dan/group`, { group: "gold" }, { expect: 200 });
    await service.post(`${path}/snapshots?note=by%20hand`, { key: "monday" }, { expect: 200 });
  }
}

/** Gives the paths of the attacks: one that has failed, and some that are queued. */
async function addQueuedWork() {
  const impact = { ruleset: { ...arenaRules(), skills: rules(40).skills }, battles: { participant: "ann" } };
  const { id } = await postOnce("/v1/impacts", impact);
  await eventually(async () => (await service.get(`/v1/impacts/${id}`)).body.status === "finished");
  const study = { tool: "weights", battle: duel(), attributes: ["speed"], runs: 100 };
  const studied = await postOnce("/v1/studies", study);
  await eventually(async () => (await service.get(`/v1/studies/${studied.id}`)).body.status === "finished");
  await workQueue(service, false);
  const failing = await arena.send("ann", "cat");
  await service.put(`${arena.of("cat")}/ban`, undefined, { expect: 200 });
  await workQueue(service, true);
  assert.equal((await arena.result(failing.id)).status, "failed");

  await workQueue(service, false);
  await postOnce("/v1/impacts", impact);
  await postOnce("/v1/studies", study);
  const attack = { attacker: "ann", defender: "dan" };
  const queued = [await postOnce(`${arena.path}/attacks`, attack), await arena.send("dan", "ann", { party: team() })];
  return [failing, ...queued].map((each) => `${arena.path}/attacks/${each.id}`);
}

async function pathsOfEverything() {
  const paths = ["/v1/rulesets/game@1", "/v1/rulesets/game@2", "/v1/stats", "/v1/webhooks/backend"];
  const list = async (path) => {
    paths.push(`${path}${path.includes("?") ? "&" : "?"}limit=100`);
    return service.items(path);
  };
  for (const path of ["rulesets", "rulesets/game/versions", "battles/finished", "results", "audit", "webhooks/backend/deliveries"]) {
    await list(`/v1/${path}`);
  }
  for (const filter of ["participant=ann", "tag=mode:raid", "template=fighter", "skill=slash", "ruleset=game@2"]) {
    await list(`/v1/battles?${filter}`);
  }
  for (const { id, status } of await list("/v1/battles")) {
    paths.push(`/v1/battles/${id}`, ...(status === "waiting" ? [] : [`/v1/battles/${id}/input`]));
  }
  for (const jobs of ["/v1/impacts", "/v1/studies"]) for (const { id } of await list(jobs)) paths.push(`${jobs}/${id}`);
  for (const { name } of await list("/v1/arenas")) {
    const path = `/v1/arenas/${name}`;
    for (const part of ["settlements", "groups"]) await list(`${path}/${part}`);
    for (const { id } of await list(`${path}/snapshots`)) await list(`${path}/leaderboard?snapshot=${id}&group=gold`);
    for (const { season } of await list(`${path}/seasons`)) await list(`${path}/leaderboard?season=${season}`);
    for (const id of name === "pit" ? ["ann", "b%C3%B6b", "cat", "dan", "robot"] : ["ann", "dan"]) {
      paths.push(`${path}/players/${id}`);
      await list(`${path}/players/${id}/history`);
    }
  }
  return paths;
}

async function dumpOfCopy(file) {
  const server = await PostgresServer.create();
  cleanups.push(() => server.remove());
  const database = createDatabase(server.url);
  const { status, stderr } = riposte(["copy", file, "--db", database]);
  assert.equal(status, 0, stderr);
  return pgDump(database);
}

try {
  const keys = await addKeys();
  await addPrunedPast();
  await service.put("/v1/webhooks/backend", { url: "http://127.0.0.1/events", enabled: false }, { expect: 201 });
  await addBattles();
  const unfinished = await addPlayedBattles();
  await addArenas();
  const attacks = await addQueuedWork();
  const answers = {};
  for (const path of [...(await pathsOfEverything()), ...attacks]) {
    answers[path] = (await service.get(path, { expect: 200 })).body;
  }

  const tables = sqlite(service, "SELECT name FROM sqlite_schema WHERE type = 'table'").split("\n");
  const empty = tables.filter((table) => !TRANSIENT_TABLES.includes(table) && count(service, table) === 0);
  assert.deepEqual(empty, [], "every table needs a record; have this script make one");

  await beside(service, "backup", "archive.db");
  const folder = new URL("databases/", import.meta.url);
  mkdirSync(folder, { recursive: true });
  const save = (suffix, bytes) => {
    const name = `format-${sqlite(service, "PRAGMA user_version")}.${suffix}.gz`;
    writeFileSync(new URL(name, folder), gzipSync(bytes, { level: 9 }));
    console.log(`wrote tests/archive/databases/${name}`);
  };
  save("db", readFileSync(join(service.folder, "archive.db")));
  save("sql", await dumpOfCopy(join(service.folder, "archive.db")));
  save("json", JSON.stringify({ time: START + 2 * HOUR, keys, answers, retries, unfinished, queued: attacks.slice(1) }));
} finally {
  for (const cleanup of cleanups) await cleanup();
}
