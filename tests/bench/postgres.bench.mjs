// One node on PostgreSQL beside one on SQLite: their rates, and what each battle and attack costs. See docs/operate/scaling.md.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { SYNC, startRelay } from "../cluster/relay.mjs";
import { eventually } from "../service/support/arena.mjs";
import { riposte } from "../service/support/command.mjs";
import { sql } from "../service/support/database.mjs";
import { PostgresServer, createDatabase } from "../service/support/postgres.mjs";
import { startService } from "../service/support/service.mjs";
import { seed, wrk } from "./crowd.mjs";
import { cpu, proc } from "./processes.mjs";
import { beside } from "./skirmish.mjs";

const seconds = Number(process.env.BENCH_SECONDS ?? 5);
const rounds = Number(process.env.BENCH_ROUNDS ?? 3);
const PLAYERS = Number(process.env.BENCH_PLAYERS ?? 100_000);
const CONNECTIONS = 32;
// On disk, which /tmp may not be, and open to the user that PostgreSQL runs as.
const DISK = "/var/tmp";
const arena = "/v1/arenas/main";
const battleFile = beside("skirmish-battle.json");
const args = ["--load", `skirmish=${beside("skirmish-rules.json")}`, "--max-queued", "1000000"];

const keyed = (url, path, body) => wrk(url, CONNECTIONS, seconds, "keyed.lua", PLAYERS, "POST", path, body);
const workloads = {
  battle: ({ url }) => wrk(`${url}/v1/battles`, CONNECTIONS, seconds, "post.lua", battleFile),
  "battle with key": ({ url }) => keyed(url, "/v1/battles", readFileSync(battleFile, "utf8").replaceAll("%", "%%")),
  "attack with key": async (node, database = node.database) => {
    await keyed(node.url, `${arena}/attacks`, '{"attacker": "player-%d", "defender": "player-%d"}');
    const last = await node.post(`${arena}/attacks`, { attacker: "player-1", defender: "player-2" }, { expect: 202 });
    await eventually(async () => (await node.get(`${last.headers.location}?wait=60`)).body.settlement);
    // Batches that other threads took earlier may still be under way.
    await eventually(() => sql({ database }, "SELECT count(*) FROM jobs") === "0");
  },
};

function serverCpu(server) {
  const [pid] = readFileSync(join(server.data, "postmaster.pid"), "utf8").split("\n");
  for (;;) {
    try {
      const children = proc(pid, `task/${pid}/children`).trim().split(" ");
      return [pid, ...children].reduce((sum, each) => sum + cpu(each), 0);
    } catch (error) {
      // A child has ended meanwhile.
      if (!["ENOENT", "ESRCH"].includes(error.code)) throw error;
    }
  }
}

/** Runs `work`, and gives how far each of `read`'s counts rose for each battle that was stored or deleted. */
async function perBattle(node, read, work) {
  const battles = () => Number(sql(node, "SELECT count(*) FROM battles"));
  const [stored, before, start] = [battles(), read(), performance.now()];
  await work();
  const [elapsed, after] = [(performance.now() - start) / 1000, read()];
  const count = Math.abs(battles() - stored);
  return { rate: count / elapsed, ...mapValues(after, (value, name) => (value - before[name]) / count) };
}

const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
const median = (values) => [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];
const medians = (runs) => mapValues(runs[0], (_, name) => median(runs.map((run) => run[name])));

function run(...command) {
  const { status, stderr } = riposte(command, { timeout: 0 });
  assert.equal(status, 0, stderr);
}

/** Two nodes with the same arena, one on each database. */
async function startBoth(t, server, folder) {
  const file = await startService(t, { args, folder });
  await file.put(arena, { ruleset: "skirmish" }, { expect: 201 });
  await file.stop();
  sql(file, seed(PLAYERS));
  const database = createDatabase(server.url);
  run("copy", file.database, "--db", database);
  execFileSync("sync");
  await file.start();
  return [file, await startService(t, { args, database })];
}

/** Counts what passes between a node and its database. A run of its own, since the relay takes CPU time. */
async function traffic(t, database, work) {
  const relay = await startRelay(t, database);
  const counts = { "round trips": 0, "bytes sent": 0, "bytes received": 0 };
  relay.onRequest = (chunk, link) => {
    const trips = chunk.toString("latin1").split(SYNC.toString("latin1")).length - 1;
    counts["round trips"] += trips;
    counts["bytes sent"] += chunk.length;
    link.server.write(chunk);
  };
  relay.onReply = (chunk, link) => {
    counts["bytes received"] += chunk.length;
    link.node.write(chunk);
  };
  const node = await startService(t, { args, database: relay.database });
  // Our own queries block this process, and the relay with it, so they go around it.
  const figures = await perBattle({ database }, () => ({ ...counts }), () => work(node, database));
  await node.stop();
  delete figures.rate;
  return figures;
}

async function measure(t, server, folder) {
  const [file, node] = await startBoth(t, server, folder);
  const number = (query) => Number(sql(node, query));
  const database = () => ({
    "PostgreSQL CPU µs": serverCpu(server),
    "WAL bytes": number("SELECT pg_current_wal_lsn() - '0/0'"),
    "disk bytes": number("SELECT pg_database_size(current_database())"),
  });
  const costs = () => ({ "node CPU µs": cpu(node.process.pid), ...database() });
  const table = {};
  for (const [name, work] of Object.entries(workloads)) {
    const runs = [];
    for (let round = 0; round < rounds; round++) {
      const local = await perBattle(file, () => ({ cpu: cpu(file.process.pid) }), () => work(file));
      const shared = await perBattle(node, costs, () => work(node));
      runs.push({ "SQLite rate": local.rate, "SQLite CPU µs": local.cpu, ...shared });
    }
    table[name] = medians(runs);
    const ratios = runs.map((each) => each.rate / each["SQLite rate"]);
    const shown = `${median(ratios).toFixed(2)} (alternating runs: ${ratios.map((ratio) => ratio.toFixed(2)).join(", ")})`;
    console.log(`${name}: the rate on PostgreSQL over that on SQLite is ${shown}; the aim is 0.5 or more`);
  }
  await node.stop();
  for (const [name, work] of Object.entries(workloads)) Object.assign(table[name], await traffic(t, node.database, work));

  const prune = () => run("prune", "--before", new Date().toISOString(), "--db", node.database);
  const { rate, "PostgreSQL CPU µs": spent, "WAL bytes": wal } = await perBattle(node, database, prune);
  table["pruning them all"] = { rate, "PostgreSQL CPU µs": spent, "WAL bytes": wal };
  return table;
}

const folder = mkdtempSync(join(DISK, "riposte-bench-"));
const settings = ["shared_buffers = 1GB", "max_wal_size = 4GB"];
const server = await PostgresServer.create({ durable: true, parent: DISK, settings });
server.removeAtExit();
process.on("exit", () => rmSync(folder, { recursive: true }));
const cleanups = [];
try {
  const columns = await measure({ after: (cleanup) => cleanups.push(cleanup) }, server, folder);
  const rows = {};
  for (const [workload, figures] of Object.entries(columns)) {
    for (const [name, figure] of Object.entries(figures)) (rows[name] ??= {})[workload] = Number(figure.toPrecision(3));
  }
  console.table(rows);
} finally {
  for (const cleanup of cleanups) await cleanup();
}
