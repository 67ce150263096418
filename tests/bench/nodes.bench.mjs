// Three nodes on one PostgreSQL, through a relay that adds 2 ms to each round trip. See docs/operate/scaling.md.
import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { startRelay } from "../cluster/relay.mjs";
import { arenaRules, eventually, team } from "../service/support/arena.mjs";
import { riposte } from "../service/support/command.mjs";
import { sql } from "../service/support/database.mjs";
import { duel } from "../service/support/game.mjs";
import { PostgresServer, createDatabase } from "../service/support/postgres.mjs";
import { startService } from "../service/support/service.mjs";
import { seed } from "./crowd.mjs";
import { beside } from "./skirmish.mjs";

const seconds = Number(process.env.BENCH_SECONDS ?? 4);
const [CALLERS, PLAYERS] = [48, 50_000];
const arena = "/v1/arenas/main";
const cleanups = [];
const t = { after: (cleanup) => cleanups.push(cleanup) };
const anyPlayer = () => `player-${1 + Math.floor(Math.random() * PLAYERS)}`;

/** The relay has a process of its own, so that the callers' work does not add to its delay. */
async function beRelay(database) {
  const relay = await startRelay(t, database);
  const passOn = relay.onReply;
  process.on("message", (delay) => (relay.onReply = delay ? (...reply) => setTimeout(passOn, delay, ...reply) : passOn));
  process.on("disconnect", () => process.exit());
  process.send(relay.database);
}

/** Without the tests' check of each answer against its schema, which would take the CPU that is being measured. */
async function call(node, method, path, body) {
  const request = http.request(node.url + path, { method, agent: node.agent });
  const [response] = await once(request.end(JSON.stringify(body)), "response");
  const text = `${Buffer.concat(await response.toArray())}`;
  assert.ok(response.statusCode < 300, `${method} ${path}: ${text}`);
  return JSON.parse(text);
}

const endless = { ...duel({ ruleset: "game" }), enemy: { units: [{ id: "wall", template: "statue", attributes: { max_hp: 1e9 } }] } };
endless.party.control = "commands";
let joined = 0;

/** Each takes a node, and what its caller got the last time. */
const writes = {
  attacks(node) {
    const [attacker, defender] = [anyPlayer(), anyPlayer()];
    return attacker !== defender && call(node, "POST", `${arena}/attacks?wait=60`, { attacker, defender });
  },
  commands(node, battle) {
    if (!battle?.waiting) return call(node, "POST", "/v1/battles?events=false", endless);
    const [{ turn, unit }] = battle.waiting;
    return call(node, "POST", `/v1/battles/${battle.id}/commands?events=false`, { turn, unit, auto: true });
  },
  joins: (node) => call(node, "PUT", `/v1/arenas/small/players/new-${joined++}`, { defense: team() }),
  "saved defenses": (node) => call(node, "PUT", `${arena}/players/${anyPlayer()}`, { defense: { units: [{ id: `${Math.random()}`, attributes: { max_hp: 9 } }] } }),
};

/** Each caller takes the nodes in turn. Gives the calls a second. */
async function rate(nodes, write, callers = CALLERS) {
  const start = performance.now();
  let calls = 0;
  await Promise.all(Array.from({ length: callers }, async (_, turn) => {
    for (let last; performance.now() - start < seconds * 1000; calls++) last = await write(nodes[turn++ % nodes.length], last);
  }));
  return Math.round((1000 * calls) / (performance.now() - start));
}

/** The slowest of the writes that one caller makes, one after another, for as long as `other` takes. */
async function slowestBeside(write, other) {
  let [slowest, isOver] = [0, false];
  const over = other().finally(() => (isOver = true));
  while (!isOver) {
    const start = performance.now();
    await write();
    slowest = Math.max(slowest, performance.now() - start);
  }
  await over;
  return Math.round(slowest);
}

async function seededDatabase(server) {
  const file = await startService(t, { args: ["--load", `skirmish=${beside("skirmish-rules.json")}`] });
  await file.put(arena, { ruleset: "skirmish" }, { expect: 201 });
  await file.put("/v1/rulesets/game", arenaRules(), { expect: 201 });
  await file.stop();
  sql(file, seed(PLAYERS));
  const database = createDatabase(server.url);
  assert.equal(riposte(["copy", file.database, "--db", database], { timeout: 0 }).status, 0);
  return database;
}

/** Stops a node at a moment when it holds a player. */
async function freezeInTransaction(node, database) {
  for (;;) {
    const held = call(node, "POST", `${arena}/players/player-1/rating`, { add: 1 });
    await sleep(4 + 8 * Math.random());
    node.process.kill("SIGSTOP");
    await sleep(20);
    if (sql({ database }, "SELECT count(*) FROM (SELECT FROM arena_players WHERE id = 1 FOR UPDATE SKIP LOCKED) free") === "0") return { held };
    node.process.kill("SIGCONT");
    await held;
  }
}

async function measure() {
  const server = await PostgresServer.create({ durable: true, parent: "/var/tmp", settings: ["shared_buffers = 1GB", "max_wal_size = 4GB"] });
  server.removeAtExit();
  const database = await seededDatabase(server);
  const relay = fork(new URL(import.meta.url), [database]);
  t.after(() => relay.disconnect());
  const [relayed] = await once(relay, "message");
  const nodes = await Promise.all([1, 2, 3].map(() => startService(t, { database: relayed })));
  const [one, two] = nodes;
  await call(one, "PUT", "/v1/arenas/small", { ruleset: "game" });

  const rates = {};
  for (const [name, write] of Object.entries(writes)) {
    const figures = [];
    for (const delay of [0, 2, 0, 2]) {
      relay.send(delay);
      figures.push(await rate(nodes, write));
    }
    // The first two runs warm the connections and the caches.
    rates[name] = { "no delay": figures[2], "2 ms": figures[3], ratio: Number((figures[3] / figures[2]).toFixed(2)) };
  }
  console.table(rates);

  const battle = () => call(one, "POST", "/v1/battles?events=false", duel({ ruleset: "game" }));
  const others = {
    nothing: () => sleep(seconds * 1000),
    "saved defenses": () => rate([two], writes["saved defenses"], 16),
    attacks: () => rate([two], writes.attacks, 16),
    async "a re-pin"() {
      const { ruleset } = await call(two, "GET", "/v1/rulesets/skirmish");
      await call(two, "PUT", "/v1/rulesets/skirmish", { ...ruleset, description: "next" });
      await call(two, "PATCH", arena, { ruleset: "skirmish" });
    },
    "an erasure": () => call(two, "DELETE", "/v1/players/player-17"),
    async "a season's end"() {
      await call(two, "POST", `${arena}/seasons/1/end?wait=0`);
      await eventually(async () => (await call(two, "GET", `${arena}/seasons/1?wait=60`)).status === "ended");
    },
  };
  const waits = {};
  for (const [name, other] of Object.entries(others)) waits[`battles beside ${name}`] = await slowestBeside(battle, other);
  const { held } = await freezeInTransaction(two, database);
  const forOthers = () => call(one, "POST", `${arena}/players/player-${100 + Math.floor(Math.random() * 1000)}/rating`, { add: 1 });
  waits["other players' ratings beside a frozen node"] = await slowestBeside(forOthers, () => sleep(3000));
  two.process.kill("SIGCONT");
  await held;
  console.table(Object.fromEntries(Object.entries(waits).map(([name, ms]) => [name, { "slowest write, ms": ms }])));
}

if (process.send) {
  await beRelay(process.argv[2]);
} else {
  await measure().finally(async () => {
    for (const cleanup of cleanups.reverse()) await cleanup();
  });
}
