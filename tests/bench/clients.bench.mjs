// One service meets each kind of awkward client in turn, then all at once. Shows its peak memory, and how long a
// well-behaved caller's battle takes meanwhile. It fails if memory ever reaches the bound.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { battleRequest, CLOSE, stall, storeLargeBattle } from "../service/support/load.mjs";
import { untilMetric } from "../service/support/monitoring.mjs";
import { begin, match, send } from "../service/support/played.mjs";
import { rawRequest } from "../service/support/socket.mjs";
import { beside, withSkirmishService } from "./skirmish.mjs";

const MOST_MB = 300;
const MIXED = "all of these at once";
const FEED = "/v1/battles/finished";
const skirmish = readFileSync(beside("skirmish-battle.json"));
const post = (body) => rawRequest("POST", "/v1/battles", [CLOSE, `Content-Length: ${body.length}`], body);
const listOf = (item, count) => `[${Array(count).fill(item)}]`;
const chunks = `10000\r\n${" ".repeat(0x10000)}\r\n`.repeat(200);

/** Sends a request, and gives the status of its answer, or "closed". */
const ask = (socket, request) =>
  new Promise((resolve) => {
    socket.once("data", (bytes) => resolve(bytes.toString("latin1", 9, 12))).once("close", () => resolve("closed"));
    socket.write(request, (error) => error && resolve("closed"));
  });

/** `answered` clients send a whole request and take its answer. `inTurn` ones come once the last has its first byte. */
const kinds = (largeBattle, endOfFeed) => ({
  silent: { count: 1000, bytes: "" },
  "kept alive": { count: 1000, bytes: rawRequest("GET", "/healthz"), answered: true },
  "waiting for a feed": { count: 1000, bytes: rawRequest("GET", `${FEED}?wait=60&cursor=${endOfFeed}`) },
  "stalled in 32 KB of headers": { count: 5000, bytes: `GET / HTTP/1.1\r\n${"A: b\r\n".repeat(5300)}` },
  "stalled in a small body": { count: 1000, bytes: battleRequest().subarray(0, -1) },
  "stalled in a 200 KB body": { count: 1000, bytes: battleRequest(200_000).subarray(0, -1) },
  "stalled in an 8 MB body": { count: 100, bytes: battleRequest(8_000_000).subarray(0, -1) },
  "a body past the limit": { count: 1000, bytes: battleRequest(9_000_000), answered: true },
  "chunks past the limit": { count: 50, bytes: rawRequest("POST", "/v1/battles", ["Transfer-Encoding: chunked"], chunks), answered: true },
  "500,000 headers": { count: 50, bytes: rawRequest("GET", "/", Array(500_000).fill("A: b")), answered: true },
  "8 MB of tiny values": { count: 20, bytes: post(listOf(0, 4_000_000)), answered: true },
  "as many values as allowed": { count: 30, bytes: post(listOf(0, 499_999)), answered: true },
  "the same, nested": { count: 30, bytes: post(listOf("[[[0]]]", 124_000)), answered: true },
  "20 KB of tiny values": { count: 1000, bytes: post(listOf(0, 10_000)), answered: true },
  "a burst of battles": { count: 3000, bytes: post(`${skirmish}`), answered: true },
  "not reading a large answer": { count: 100, bytes: rawRequest("GET", largeBattle), inTurn: true },
});

function crowdOf(name, each) {
  if (name !== MIXED) return Array(each[name].count).fill(each[name]);
  const all = Object.values(each);
  return Array.from({ length: 1000 }, (_, i) => all[i % all.length]);
}

// So that none is timed out before the last has come, even on a slow machine.
const patient = ["--transfer-seconds", "600", "--idle-seconds", "600"];

await withSkirmishService(patient, async (service) => {
  const proc = `/proc/${service.process.pid}`;
  const peakMb = () => Math.round((/VmHWM:\s+(\d+)/.exec(readFileSync(`${proc}/status`, "utf8"))[1] * 1024) / 1e6);
  const rows = {};
  const largeBattle = await storeLargeBattle(service);
  for (const name of [...Object.keys(kinds(largeBattle, "")), MIXED]) {
    const crowd = crowdOf(name, kinds(largeBattle, (await service.get(FEED)).body.resume));
    writeFileSync(`${proc}/clear_refs`, "5");
    const sockets = [];
    for (const { bytes, answered, inTurn } of crowd) {
      const socket = await stall(service, answered ? "" : bytes);
      if (inTurn) await new Promise((resolve) => socket.once("readable", resolve));
      sockets.push(socket);
    }
    const answers = crowd.flatMap(({ bytes, answered }, i) => (answered ? [ask(sockets[i], bytes)] : []));

    const times = [];
    for (let i = 0; i < 21; i++) {
      const start = performance.now();
      const { status } = await service.post("/v1/battles?events=false", skirmish);
      if (status === 201) times.push(performance.now() - start);
      await sleep(50);
    }
    const tally = {};
    for (const status of await Promise.all(answers)) tally[status] = (tally[status] ?? 0) + 1;
    rows[name] = {
      clients: crowd.length,
      "their answers": Object.entries(tally).map(([status, n]) => `${n} × ${status}`).join(", "),
      "others served, of 21": times.length,
      "their median ms": Number(times.sort((a, b) => a - b)[times.length >> 1]?.toFixed(1)),
      "peak MB": peakMb(),
    };
    console.error(`${name}: ${rows[name]["peak MB"]} MB`);
    // This ends the wait of those that follow the feed.
    await send(service, await begin(service, match("commands")), { side: "party", surrender: true });
    for (const socket of sockets) socket.destroy();
    await untilMetric(service, "riposte_http_connections", (open) => open < 5);
  }
  console.table(rows);
  for (const [name, row] of Object.entries(rows)) assert.ok(row["peak MB"] < MOST_MB, name);
});
