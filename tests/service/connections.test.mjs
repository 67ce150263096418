// Each test here guards against something that cpp-httplib does by default.
import assert from "node:assert/strict";
import { once } from "node:events";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { riposte, scratch } from "./support/command.mjs";
import { duel } from "./support/game.mjs";
import { startService } from "./support/service.mjs";
import { connect, exchange, rawRequest, readAnswers } from "./support/socket.mjs";

const CLOSE = "Connection: close";
const statuses = (answers) => answers.map(({ status }) => status);

test("one connection carries many requests", async (t) => {
  const service = await startService(t);
  await service.get("/healthz");
  for (let i = 0; i < 200; i++) assert.ok((await service.get("/healthz")).reused);
});

test("kept-alive, silent and half-sent connections hold no thread", async (t) => {
  const service = await startService(t, { args: ["--threads", "1"] });
  const sockets = await Promise.all(Array.from({ length: 300 }, () => connect(service)));
  const request = rawRequest("GET", "/healthz", [CLOSE]);
  const [kept, halfSent] = [sockets.slice(0, 100), sockets.slice(100, 200)];
  for (const socket of halfSent) socket.write(request.subarray(0, 20));
  for (const socket of kept) socket.write(rawRequest("GET", "/healthz"));
  await Promise.all(kept.map((socket) => once(socket, "readable")));

  await service.post("/v1/battles", duel(), { expect: 201 });
  for (const socket of sockets) {
    socket.write(halfSent.includes(socket) ? request.subarray(20) : request);
    assert.deepEqual(statuses(await readAnswers(socket, "GET", "/healthz")), kept.includes(socket) ? [200, 200] : [200]);
  }
});

test("the backlog holds a burst of connections while the service is paused", { timeout: 60_000 }, async (t) => {
  const service = await startService(t);
  service.process.kill("SIGSTOP");
  const sockets = await Promise.all(Array.from({ length: 100 }, () => connect(service)));
  service.process.kill("SIGCONT");
  for (const socket of sockets) socket.write(rawRequest("GET", "/healthz", [CLOSE]));
  const answers = await Promise.all(sockets.map((socket) => readAnswers(socket, "GET", "/healthz")));
  assert.deepEqual(statuses(answers.flat()), Array(100).fill(200));
});

test("a second service cannot take the same port", async (t) => {
  const service = await startService(t);
  const { status, stderr } = riposte(["serve", "--port", `${service.port}`], { cwd: scratch() });
  assert.equal(status, 1);
  assert.match(stderr, new RegExp(`port ${service.port} .*already in use`));
});

test("an answer is neither compressed nor cut to a range", async (t) => {
  const service = await startService(t);
  for (const Range of ["bytes=0-9", "nonsense", `bytes=${"0-1,".repeat(5000)}0-1`]) {
    const headers = { Range, "Accept-Encoding": "br, gzip" };
    const answer = await service.post("/v1/battles", duel(), { headers, expect: 201 });
    assert.equal(answer.headers["content-encoding"], undefined);
  }
});

test("the body limit holds for any framing, and compressed bodies are refused", async (t) => {
  const service = await startService(t, { args: ["--max-body", "1000"] });
  const post = (body, headers, expect) => service.post("/v1/battles", body, { headers, expect });
  for (const headers of [{}, { "Transfer-Encoding": "chunked" }]) {
    await post(JSON.stringify(duel()).padEnd(1000), headers, 201);
    assert.match((await post(JSON.stringify(duel()).padEnd(1001), headers, 413)).body.detail, /1000 bytes/);
    await post(" ".repeat(100_000), headers, 413);
  }
  await post(gzipSync(JSON.stringify(duel())), { "Content-Encoding": "gzip" }, 415);
});

test("a body is never taken for the next request", async (t) => {
  const service = await startService(t, { args: ["--max-body", "100"] });
  const inner = `${rawRequest("GET", "/healthz")}`;
  const length = `Content-Length: ${inner.length}`;
  for (const [headers, status] of [
    [["Content-Length: 101"], 413],
    [["Content-Length: 101", "Expect: 100-continue"], 413],
    [["Content-Length: -1"], 400],
    [["Content-Length: 0", length], 400],
    [[length, "Transfer-Encoding: chunked"], 400],
    [["Transfer-Encoding: chunked"], 400],
    [[length.replace(":", " :")], 400],
    [[length, "Content-Encoding: br"], 415],
  ]) {
    const answers = await exchange(service, "POST", "/v1/battles", headers, inner);
    assert.deepEqual([statuses(answers), answers[0].headers.connection], [[status], "close"]);
  }
  const last = rawRequest("GET", "/healthz", [CLOSE]);
  assert.deepEqual(statuses(await exchange(service, "GET", "/healthz", [length], inner + last)), [200, 200]);
});

test("a POST with no length has no body", async (t) => {
  const [answer] = await exchange(await startService(t), "POST", "/v1/battles", [CLOSE]);
  assert.match(answer.body.detail, /has none/);
});

test("a client that expects 100-continue gets it", async (t) => {
  const socket = await connect(await startService(t));
  const body = JSON.stringify(duel());
  socket.write(rawRequest("POST", "/v1/battles", [CLOSE, "Expect: 100-continue", `Content-Length: ${body.length}`]));
  await once(socket, "readable");
  assert.equal(`${socket.read()}`, "HTTP/1.1 100 Continue\r\n\r\n");
  socket.write(body);
  assert.deepEqual(statuses(await readAnswers(socket, "POST", "/v1/battles")), [201]);
});

test("headers and URLs have a limit, and a space in a URL is explained", async (t) => {
  const service = await startService(t);
  assert.deepEqual(statuses(await exchange(service, "GET", "/healthz", Array(20_000).fill("A: b"))), [431]);
  assert.deepEqual(statuses(await exchange(service, "GET", `/${"a".repeat(100_000)}`)), [431]);
  assert.match((await exchange(service, "GET", "/v1/rulesets/my game"))[0].body.detail, /%20/);
});
