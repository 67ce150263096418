// Long work and long answers.
import assert from "node:assert/strict";
import test from "node:test";
import { gunzipSync } from "node:zlib";
import { makeKey } from "./support/access.mjs";
import { startArena } from "./support/arena.mjs";
import { riposte, scratch } from "./support/command.mjs";
import { duel } from "./support/game.mjs";
import { heavyBattle, heavyRules } from "./support/heavy.mjs";
import { scrape, untilMetric } from "./support/monitoring.mjs";
import { begin } from "./support/played.mjs";
import { startService } from "./support/service.mjs";
import { connect, rawRequest } from "./support/socket.mjs";
import { count } from "./support/upkeep.mjs";

async function sendOnly(t, service, path, body, headers = []) {
  const socket = await connect(service);
  t.after(() => socket.destroy());
  const text = JSON.stringify(body);
  socket.write(rawRequest("POST", path, [...headers, `Content-Length: ${text.length}`], text));
  return socket;
}

test("one key's long battles hold up no other's, and stop when their caller hangs up", async (t) => {
  const service = await startService(t, { args: ["--threads", "4", "--long-requests", "1", "--waiting-seconds", "600"] });
  const [greedy, other] = ["greedy", "other"].map((name) => makeKey(service, name, "admin"));
  service.key = other.key;
  await untilMetric(service, "riposte_http_requests_queued", (queued) => queued === 0);
  const sockets = [];
  for (let n = 0; n < 24; n++) {
    sockets.push(await sendOnly(t, service, "/v1/battles?events=false", heavyBattle(100), [`Authorization: Bearer ${greedy.key}`]));
  }
  await untilMetric(service, "riposte_http_requests_queued", (queued) => queued >= 12);
  await begin(service, duel());
  // Long work of its own takes the next turn.
  await service.post("/v1/battles?events=false", heavyBattle(40), { expect: 201 });
  assert.ok(count(service, "battles") < 12);

  for (const socket of sockets) socket.destroy();
  await untilMetric(service, "riposte_http_requests_queued", (queued) => queued === 0);
  await untilMetric(service, "riposte_http_requests_abandoned_total", (abandoned) => abandoned >= 12);
  assert.ok(count(service, "battles") < 14);
});

test("one arena's slow attacks do not stop another's", async (t) => {
  const { service, fight } = await startArena(t, { players: { ann: "giant", bob: "fighter" }, args: ["--job-threads", "2"] });
  await service.put("/v1/rulesets/heavy", heavyRules, { expect: 201 });
  await service.put("/v1/arenas/slow", { ruleset: "heavy" }, { expect: 201 });
  for (const id of "ab") await service.put(`/v1/arenas/slow/players/${id}`, { defense: heavyBattle(100).party }, { expect: 201 });
  const attack = () => service.post("/v1/arenas/slow/attacks", { attacker: "a", defender: "b" }, { expect: 202 });
  await Promise.all(Array.from({ length: 20 }, attack));
  await fight("ann", "bob");
  assert.ok((await service.items("/v1/arenas/slow/settlements")).length < 10);
  assert.equal((await service.get("/v1/arenas/slow/settlements?wait=60")).body.items[0].status, "settled");
});

test("a simulation stops when its caller hangs up", async (t) => {
  const service = await startService(t, { args: ["--simulation-seconds", "3600"] });
  const socket = await sendOnly(t, service, "/v1/simulations", { battle: heavyBattle(40, { seed: undefined }), runs: 1e6 });
  await untilMetric(service, "riposte_http_requests_running", (running) => running > 1);
  socket.destroy();
  await untilMetric(service, "riposte_http_requests_abandoned_total", (abandoned) => abandoned === 1);
});

test("a long log is streamed, and is what the command gives", async (t) => {
  const service = await startService(t);
  const request = heavyBattle(8);
  const resolve = (...flags) => riposte(["resolve", "battle.json", ...flags], { cwd: scratch({ "battle.json": request }), maxBuffer: 1 << 28 }).stdout;
  const { events } = JSON.parse(resolve());
  const read = async (path, options) => {
    const answer = await fetch(service.url + path, options);
    assert.equal(answer.headers.get("transfer-encoding"), "chunked", path);
    return answer.text();
  };
  const posted = await read("/v1/battles", { method: "POST", body: JSON.stringify(request) });
  const path = `/v1/battles/${JSON.parse(posted).id}`;
  assert.deepEqual(JSON.parse(posted).events, events);
  assert.equal(await read(path, { headers: { "Accept-Encoding": "identity" } }), posted);
  assert.deepEqual(JSON.parse(await read(`${path}?after=4999`)).events, events.slice(5000));
  assert.equal(JSON.parse(await read(`${path}?view=enemy`)).events.length, events.length);
  assert.equal(await read(`${path}/text`), resolve("--text"));
  assert.equal((await fetch(service.url + path, { method: "HEAD" })).status, 200);

  const socket = await connect(service);
  socket.write(`GET ${path} HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n`);
  assert.ok(Buffer.concat(await socket.toArray()).toString().endsWith(`\r\n\r\n${posted}`));
});

test("readers that keep up are not cut off, however little may be buffered", async (t) => {
  const service = await startService(t, { args: ["--max-buffered", "4"] });
  const { body } = await service.post("/v1/battles?events=false", heavyBattle(12), { expect: 201 });
  const read = async () => {
    const answer = await fetch(`${service.url}/v1/battles/${body.id}`, { headers: { "Accept-Encoding": "identity" } });
    return answer.status === 503 ? read() : (await answer.arrayBuffer()).byteLength;
  };
  assert.equal(new Set(await Promise.all(Array.from({ length: 16 }, read))).size, 1);
  assert.equal((await scrape(service)).riposte_http_connections_shed_total, 0);
});

test("an answer is compressed for a caller that asks", async (t) => {
  const service = await startService(t);
  const { id } = await begin(service, duel());
  const read = async (accepted) => {
    const socket = await connect(service);
    socket.write(rawRequest("GET", `/v1/battles/${id}`, [`Accept-Encoding: ${accepted}`, "Connection: close"]));
    const bytes = Buffer.concat(await socket.toArray());
    const end = bytes.indexOf("\r\n\r\n");
    assert.match(`${bytes.subarray(0, end)}`, /Vary: Accept-Encoding/);
    return bytes.subarray(end + 4);
  };
  const plain = await read("br, gzip;q=0.0");
  assert.equal(JSON.parse(plain).id, id);
  assert.deepEqual(gunzipSync(await read("br, GZip;q=0.5")), plain);
});
