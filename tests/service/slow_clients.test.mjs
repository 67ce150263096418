import assert from "node:assert/strict";
import test from "node:test";
import { duel } from "./support/game.mjs";
import { battleRequest, CLOSE, longSimulation, stall, statuses, storeLargeBattle } from "./support/load.mjs";
import { scrape, untilMetric } from "./support/monitoring.mjs";
import { startService } from "./support/service.mjs";
import { connect, exchange, rawRequest, readAnswers } from "./support/socket.mjs";

const BUFFERED = "riposte_http_buffered_bytes";
const answersTo = (socket) => readAnswers(socket, "POST", "/v1/battles");
const patient = ["--transfer-seconds", "600", "--idle-seconds", "600"];

async function bytesUntilClosed(socket) {
  let size = 0;
  socket.on("data", (chunk) => (size += chunk.length));
  await new Promise((resolve) => socket.on("close", resolve));
  return size;
}

test("1,000 silent, kept-alive and slow connections hold no thread", async (t) => {
  const service = await startService(t, { args: ["--threads", "1", "--waiting-seconds", "600", ...patient] });
  const sized = battleRequest();
  const body = JSON.stringify(duel());
  const chunks = `${body.length.toString(16)}\r\n${body}\r\n0\r\n\r\n`;
  const chunked = rawRequest("POST", "/v1/battles", [CLOSE, "Transfer-Encoding: chunked"], chunks);
  const kinds = [
    { first: "", rest: sized, expected: [201] },
    { first: battleRequest(0, []), rest: sized, expected: [201, 201] },
    { first: sized.subarray(0, 20), rest: sized.subarray(20), expected: [201] },
    { first: sized.subarray(0, -20), rest: sized.subarray(-20), expected: [201] },
    { first: chunked.subarray(0, -20), rest: chunked.subarray(-20), expected: [201] },
  ];
  const clients = [];
  for (let i = 0; i < 1000; i++) {
    const kind = kinds[i % kinds.length];
    clients.push({ ...kind, socket: await stall(service, kind.first) });
  }

  await service.post("/v1/battles", duel(), { expect: 201 });
  assert.ok((await scrape(service)).riposte_http_connections > 1000);
  for (const { socket, rest, expected } of clients.slice(0, 50)) {
    socket.write(rest);
    assert.deepEqual(statuses(await answersTo(socket)), expected);
  }
  for (const { socket } of clients) socket.destroy();
  await untilMetric(service, "riposte_http_connections", (count) => count === 1);
  await untilMetric(service, BUFFERED, (bytes) => bytes < 1000);
});

test("a slow reader of a large answer holds no thread, and gets all of it", async (t) => {
  const service = await startService(t, { args: ["--threads", "1", ...patient] });
  const path = await storeLargeBattle(service);
  const reader = await stall(service, rawRequest("GET", path) + rawRequest("GET", `${path}?events=false`, [CLOSE]));
  await untilMetric(service, BUFFERED, (bytes) => bytes > 100_000);

  await service.post("/v1/battles", duel(), { expect: 201 });
  const [large, small] = await readAnswers(reader, "GET", path);
  assert.equal(large.body.events.at(-1).type, "battle_end");
  assert.equal(small.body.digest, large.body.digest);
});

test("a request or an answer that takes too long is ended, and so is an idle connection", async (t) => {
  const service = await startService(t);
  const path = await storeLargeBattle(service);
  service.args.push("--transfer-seconds", "1", "--idle-seconds", "2");
  await service.restart();

  const reader = await stall(service, rawRequest("GET", path));
  const idle = bytesUntilClosed(await connect(service));
  const dripping = [battleRequest().subarray(0, 40), battleRequest(100_000).subarray(0, 200)].map(async (start) => {
    const socket = await stall(service, start);
    const drip = setInterval(() => socket.write("x"), 100);
    const [answer] = await answersTo(socket).finally(() => clearInterval(drip));
    assert.deepEqual([answer.status, answer.headers.connection], [408, "close"]);
    assert.match(answer.body.detail, /the limit is 1 s/);
  });
  await Promise.all(dripping);
  assert.equal(await idle, 0);

  await untilMetric(service, BUFFERED, (bytes) => bytes < 1000);
  assert.ok((await bytesUntilClosed(reader)) < (await service.get(path)).bytes.length - 100_000);
});

test("overload gives 503 past a short queue, and monitoring is still answered", async (t) => {
  const args = ["--threads", "1", "--max-waiting", "2", "--waiting-seconds", "3", "--simulation-seconds", "600"];
  const service = await startService(t, { args });
  await stall(service, longSimulation());
  // The scrape is one of them.
  await untilMetric(service, "riposte_http_requests_running", (count) => count === 2);

  const sockets = await Promise.all(Array.from({ length: 10 }, () => stall(service, battleRequest())));
  const answers = Promise.all(sockets.map(answersTo));
  await untilMetric(service, 'riposte_http_requests_total{route="POST /v1/battles",status="503"}', (count) => count >= 8);
  assert.ok((await scrape(service)).riposte_http_requests_queued <= 2);
  await service.get("/healthz", { expect: 200 });
  await service.get("/readyz", { expect: 200 });

  assert.deepEqual(statuses((await answers).flat()), Array(10).fill(503));
  const metrics = await scrape(service);
  assert.deepEqual([metrics.riposte_http_requests_queued, metrics.riposte_battles_total], [0, 0]);
});

test("with no queue, a request that finds every thread busy is refused and not left waiting", async (t) => {
  const args = ["--threads", "1", "--max-waiting", "0", "--waiting-seconds", "3600", "--simulation-seconds", "3600"];
  const service = await startService(t, { args });
  await stall(service, longSimulation());
  await untilMetric(service, "riposte_http_requests_running", (count) => count === 2);
  assert.match((await service.post("/v1/battles", duel(), { expect: 503 })).body.detail, /overloaded/);
});

test("requests that fit the queue all get their turn, large ones too", async (t) => {
  const service = await startService(t, { args: ["--threads", "3", "--waiting-seconds", "600", ...patient] });
  const sizes = Array.from({ length: 60 }, (_, i) => (i % 15 === 0 ? 1_100_000 : 0));
  const answers = await Promise.all(sizes.map(async (size) => answersTo(await stall(service, battleRequest(size)))));
  assert.deepEqual(statuses(answers.flat()), Array(60).fill(201));
});

test("past the memory for buffers, those who have held most for longest make room", async (t) => {
  const service = await startService(t, { args: ["--max-buffered", "2", ...patient] });
  const small = await stall(service, battleRequest().subarray(0, -1));
  const hog = await stall(service, battleRequest(2_000_000).subarray(0, -1));
  await untilMetric(service, BUFFERED, (bytes) => bytes > 1 << 20);
  const others = await Promise.all([1, 2, 3, 4].map(() => stall(service, battleRequest(2_000_000).subarray(0, -1))));
  assert.deepEqual(statuses(await answersTo(hog)), [503]);
  await untilMetric(service, "riposte_http_connections_shed_total", (count) => count >= 4);

  await service.post("/v1/battles", JSON.stringify(duel()).padEnd(100_000), { expect: 201 });
  small.write("}");
  assert.deepEqual(statuses(await answersTo(small)), [201]);
  for (const socket of others) socket.destroy();
});

test("past the limit on connections, the oldest make room, and one that waits is answered first", async (t) => {
  const service = await startService(t, { args: ["--max-connections", "20", ...patient] });
  const waiter = await stall(service, rawRequest("GET", "/v1/battles/finished?wait=60"));
  await untilMetric(service, BUFFERED, (bytes) => bytes > 0);
  const oldest = bytesUntilClosed(await connect(service));
  const sockets = [];
  for (let i = 0; i < 100; i++) sockets.push(await stall(service, ""));

  assert.deepEqual(statuses(await exchange(service, "GET", "/v1/rulesets", [CLOSE])), [200]);
  assert.equal(await oldest, 0);
  assert.deepEqual(statuses(await readAnswers(waiter, "GET", "/v1/battles/finished")), [200]);
  for (const socket of sockets) socket.destroy();
});
