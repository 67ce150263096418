// Search, statistics and export at 100,000 and at 1,000,000 stored battles. docs/contribute/performance.md has the method.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import http from "node:http";
import { dirname, join } from "node:path";
import { binary } from "../service/support/command.mjs";
import { startService } from "../service/support/service.mjs";

const sizes = (process.env.BENCH_BATTLES ?? "100000,1000000").split(",").map(Number);
const rounded = (number) => Number(number.toPrecision(3));

/** For each filter, values that are common, only old, and absent: the last two make a search go through everything. */
const filters = [
  ["participant=stage-1", "participant=player-7", "participant=nobody"],
  ["outcome=party", "outcome=draw"],
  ["ruleset=live", "ruleset=live@1"],
  ["arena=ladder", "arena=closed"],
  ["status=finished", "status=waiting"],
  ["template=hero-5", "template=cut"],
  ["skill=skill-5", "skill=cut"],
  ["tag=mode:ranked", "tag=mode:test"],
  ["since=2030-01-02T00:00:00Z", "since=2031-01-01T00:00:00Z"],
  ["until=2030-01-02T00:00:00Z", "until=2029-01-01T00:00:00Z"],
].flat();
const withEach = (participant) => filters.map((filter) => `participant=${participant}&${filter}`);
const searches = {
  "one filter": filters,
  "a player, and another filter": withEach("player-8"),
  "a stage in an eighth of all battles, and another": withEach("stage-2"),
  "common filters that never hold together": [
    "template=hero-0&template=hero-1",
    "arena=ladder&tag=mode:story",
    "tag=region:r1&tag=region:r2",
  ],
};

/** The median of `times` requests, in milliseconds, and the last answer. */
async function timed(service, path, times) {
  const taken = [];
  let chunks;
  for (let i = 0; i < times; i++) {
    const start = performance.now();
    const [response] = await once(http.get(service.url + path, { agent: service.agent }), "response");
    chunks = await response.toArray();
    taken.push(performance.now() - start);
    assert.equal(response.statusCode, 200, path);
  }
  return { ms: rounded(taken.sort((a, b) => a - b)[times >> 1]), body: JSON.parse(Buffer.concat(chunks)) };
}

async function measureSearch(service) {
  const table = {};
  for (const [name, queries] of Object.entries(searches)) {
    const results = [];
    for (const query of queries) results.push({ query, ...(await timed(service, `/v1/battles?${query}`, 9)) });
    results.sort((a, b) => a.ms - b.ms);
    const { ms, query } = results.at(-1);
    table[name] = { "median ms": results[results.length >> 1].ms, "slowest ms": ms, slowest: query };
  }
  return table;
}

/** The user and system time of all its threads, which Linux gives in hundredths of a second. */
function cpuMilliseconds(service) {
  const fields = readFileSync(`/proc/${service.process.pid}/stat`, "utf8").split(" ");
  return (Number(fields[13]) + Number(fields[14])) * 10;
}

async function measureStatistics(service, size) {
  const table = {};
  for (const grouping of ["template", "skill", "team", "matchup", "ruleset", "day", "tag"]) {
    const start = cpuMilliseconds(service);
    const { ms, body } = await timed(service, `/v1/stats?group_by=${grouping}&max_battles=100000`, 1);
    assert.equal(body.battles, Math.min(size, 100_000));
    table[grouping] = { battles: body.battles, groups: body.groups, ms, "CPU ms": cpuMilliseconds(service) - start };
  }
  return table;
}

/** Reads the command's peak memory whenever it has printed more. */
async function measureExport(database, size) {
  const start = performance.now();
  const child = spawn(binary, ["export", "--db", database], { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "close");
  let [lines, peak, chunks] = [0, 0, 0];
  for await (const chunk of child.stdout) {
    for (let at = -1; (at = chunk.indexOf(10, at + 1)) >= 0; ) lines++;
    if (chunks++ % 100 > 0 || child.exitCode !== null) continue;
    peak = Number(readFileSync(`/proc/${child.pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)?.[1] ?? peak);
  }
  assert.deepEqual([(await ended)[0], lines], [0, size]);
  return { "battles/s": Math.round((size * 1000) / (performance.now() - start)), "peak MB": rounded(peak / 1024) };
}

const folder = mkdtempSync(join(dirname(binary), "bench-"));
const database = join(folder, "riposte.db");
const cleanups = [];
process.on("exit", () => rmSync(folder, { recursive: true }));
process.on("SIGINT", () => process.exit(130));
try {
  for (const size of sizes) {
    const start = performance.now();
    execFileSync(join(dirname(binary), "tests/seed_battles"), [database, `${size}`], { stdio: "inherit" });
    const [seconds, bytes] = [(performance.now() - start) / 1000, statSync(database).size / size];
    console.log(`${size} battles, of ${Math.round(bytes)} bytes each; seeded in ${rounded(seconds)} s`);
    const service = await startService({ after: (cleanup) => cleanups.push(cleanup) }, { folder });
    console.table(await measureSearch(service));
    console.table(await measureStatistics(service, size));
    console.table({ export: await measureExport(database, size) });
    await service.stop();
  }
} finally {
  for (const cleanup of cleanups) await cleanup();
}
