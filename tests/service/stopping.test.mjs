import assert from "node:assert/strict";
import { once } from "node:events";
import test from "node:test";
import { eventually } from "./support/arena.mjs";
import { duel } from "./support/game.mjs";
import { battleRequest, longSimulation, stall, statuses, storeLargeBattle } from "./support/load.mjs";
import { untilMetric } from "./support/monitoring.mjs";
import { startService } from "./support/service.mjs";
import { connect, rawRequest, readAnswers } from "./support/socket.mjs";

const refusesConnections = (service) =>
  eventually(() =>
    connect(service).then(
      (socket) => !socket.destroy(),
      ({ code }) => code === "ECONNREFUSED",
    ),
  );

test("SIGTERM takes no new client, and finishes with each that it has", async (t) => {
  const service = await startService(t, { args: ["--stop-seconds", "600", "--transfer-seconds", "600"] });
  const path = await storeLargeBattle(service);
  const idle = (await connect(service)).resume();
  const idleClosed = once(idle, "close");
  const request = battleRequest(0, []);
  const uploader = await stall(service, request.subarray(0, -10));
  const waiter = await stall(service, rawRequest("GET", "/v1/battles/finished?wait=60"));
  const reader = await stall(service, rawRequest("GET", path));
  await once(reader, "readable");

  const stopped = service.stop();
  await refusesConnections(service);
  await idleClosed;
  assert.deepEqual(statuses(await readAnswers(waiter, "GET", "/v1/battles/finished")), [200]);
  uploader.write(request.subarray(-10));
  const [created] = await readAnswers(uploader, "POST", "/v1/battles");
  assert.deepEqual([created.status, created.headers.connection], [201, "close"]);
  assert.deepEqual(statuses(await readAnswers(reader, "GET", path)), [200]);
  assert.equal(await stopped, 0);
  assert.ok(service.log.includes(created.headers["x-request-id"]));

  await service.start();
  await service.get(created.headers.location, { expect: 200 });
});

test("under load, SIGTERM stores exactly what it acknowledges", async (t) => {
  const service = await startService(t, { args: ["--threads", "2", "--stop-seconds", "600"] });
  const acknowledged = [];
  const clients = Array.from({ length: 16 }, async () => {
    try {
      for (;;) acknowledged.push((await service.post("/v1/battles?events=false", duel(), { expect: 201 })).body.id);
    } catch (error) {
      assert.match(error.code, /^(ECONNRESET|ECONNREFUSED|EPIPE)$/, error);
    }
  });
  await eventually(() => acknowledged.length > 50);
  service.process.kill("SIGTERM");
  await Promise.all(clients);
  assert.equal((await service.ended)[0], 0);
  await service.start();
  assert.deepEqual((await service.items("/v1/battles?limit=500")).map(({ id }) => id).sort(), acknowledged.sort());
});

test("a client that never finishes cannot hold up the exit", async (t) => {
  const service = await startService(t, { args: ["--stop-seconds", "3", "--transfer-seconds", "3600"] });
  const socket = await stall(service, battleRequest().subarray(0, -10));
  await untilMetric(service, "riposte_http_buffered_bytes", (bytes) => bytes > 0);
  await service.stop();
  assert.deepEqual(statuses(await readAnswers(socket, "POST", "/v1/battles")), [503]);
  assert.match(service.log, /not done in time: 1/);
});

test("nor can work that outlasts the limit, which the exit code tells of", async (t) => {
  const service = await startService(t, { args: ["--stop-seconds", "2", "--simulation-seconds", "3600"] });
  await stall(service, longSimulation());
  await untilMetric(service, "riposte_http_requests_running", (count) => count === 2);
  assert.equal(await service.stop(), 1);
});
