// Each test here guards against something that cpp-httplib does by default.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { riposte, scratch } from "./support/command.mjs";
import { duel } from "./support/game.mjs";
import { CLOSE, statuses } from "./support/load.mjs";
import { startService } from "./support/service.mjs";
import { connect, exchange, rawRequest, readAnswers } from "./support/socket.mjs";

test("one connection carries many requests", async (t) => {
  const service = await startService(t);
  await service.get("/healthz");
  for (let i = 0; i < 200; i++) assert.ok((await service.get("/healthz")).reused);
});

test("the backlog holds a burst of connections while the service is paused", { timeout: 60_000 }, async (t) => {
  const service = await startService(t);
  await service.freeze();
  const sockets = await Promise.all(Array.from({ length: 100 }, () => connect(service)));
  service.thaw();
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

test("threads get their full stacks, and clients their descriptors, under a low ulimit", async (t) => {
  const service = await startService(t, { launcher: ["prlimit", "--stack=500000:", "--nofile=64:"] });
  const mappings = readFileSync(`/proc/${service.process.pid}/maps`, "utf8").matchAll(/^(\w+)-(\w+) rw/gm);
  assert.ok([...mappings].filter(([, from, to]) => parseInt(to, 16) - parseInt(from, 16) >= 8e6).length > 64);

  const sockets = await Promise.all(Array.from({ length: 100 }, () => connect(service)));
  await service.get("/healthz", { expect: 200 });
  for (const socket of sockets) socket.write(rawRequest("GET", "/healthz", [CLOSE]));
  const answers = await Promise.all(sockets.map((socket) => readAnswers(socket, "GET", "/healthz")));
  assert.deepEqual(statuses(answers.flat()), Array(100).fill(200));
});

test("an answer is not cut to a range, nor compressed in any way but gzip", async (t) => {
  const service = await startService(t);
  for (const Range of ["bytes=0-9", "nonsense", `bytes=${"0-1,".repeat(5000)}0-1`]) {
    const headers = { Range, Accept: "text/html;q=x", "Accept-Encoding": "br, zstd" };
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
    [["Content-Length:"], 400],
    [["Content-Length: %30"], 400],
    [["Transfer-Encoding: %63hunked"], 400],
    [["A: b", ` ${length}`], 400],
    [[`A: b\r${length}`], 400],
    [[length, "Content-Encoding: br"], 415],
  ]) {
    const answers = await exchange(service, "POST", "/v1/battles", headers, inner);
    assert.deepEqual([statuses(answers), answers[0].headers.connection], [[status], "close"]);
  }
  const last = rawRequest("GET", "/healthz", [CLOSE]);
  assert.deepEqual(statuses(await exchange(service, "GET", "/healthz", [length], inner + last)), [200, 200]);
});

test("a chunked body may come a byte at a time, with extensions and trailers", async (t) => {
  const socket = (await connect(await startService(t))).setNoDelay();
  const pieces = JSON.stringify(duel()).match(/.{1,26}/g);
  const chunks = pieces.map((piece) => `0${piece.length.toString(16).toUpperCase()};a=b\r\n${piece}\r\n`).join("");
  const request = rawRequest("POST", "/v1/battles", ["Transfer-Encoding: Chunked"], `${chunks}0\r\nSum: 1\r\n\r\n`);
  for (const byte of request) await new Promise((resolve) => socket.write(Buffer.of(byte), resolve));
  socket.write(rawRequest("POST", "/v1/battles", [CLOSE]));
  assert.deepEqual(statuses(await readAnswers(socket, "POST", "/v1/battles")), [201, 400]);
});

test("bad chunks are refused at once, without waiting for more", async (t) => {
  const service = await startService(t);
  for (const [chunks, status] of [
    ["ffffffff\r\n", 413],
    ["1\r\n{\r\nffffffffffffffff\r\n", 413],
    ["1ffffffffffffffff\r\n", 400],
    ["-1\r\n", 400],
    ["0x2\r\n", 400],
    ["2\n", 400],
    ["2;a\rb\r\n", 400],
    ["1\r\n{}\r\n", 400],
    [`1;${"a".repeat(5000)}`, 400],
    [`0\r\n${"A: b\r\n".repeat(10_000)}`, 400],
  ]) {
    const answers = await exchange(service, "POST", "/v1/battles", ["Transfer-Encoding: chunked"], chunks);
    assert.deepEqual(statuses(answers), [status], chunks.slice(0, 40));
  }
});

test("a header's value is neither percent-decoded nor echoed unchecked", async (t) => {
  const service = await startService(t);
  const post = (key) =>
    service.post("/v1/battles", duel(), { headers: { "Idempotency-Key": key, "X-Request-Id": "a%0d%0aEvil: 1" } });
  const [plain, encoded] = [await post("A"), await post("%41")];
  assert.notEqual(plain.body.id, encoded.body.id);
  assert.equal((await post("%41")).body.id, encoded.body.id);
  assert.equal((await post("")).status, 400);
  assert.doesNotMatch(JSON.stringify(plain.headers), /evil/i);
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
  for (const path of ["/v1/rulesets/my game", "/v1/battles?tag=my game"]) {
    assert.match((await exchange(service, "GET", path))[0].body.detail, /%20/);
  }

  const status = async (path, headers) => (await exchange(service, "GET", path, [CLOSE, ...headers]))[0].status;
  assert.equal(await status("/healthz", Array(98).fill("A: b")), 200);
  assert.equal(await status("/healthz", Array(99).fill("A: b")), 431);
  assert.equal(await status("/healthz", ["A: ".padEnd(8190, "b")]), 200);
  assert.equal(await status("/healthz", ["A: ".padEnd(8191, "b")]), 431);
  assert.equal(await status("/healthz", ["Cookie: ".padEnd(30_000, "b")]), 200);
  assert.equal(await status("/".padEnd(8000, "a"), []), 404);
  assert.equal(await status("/".padEnd(8200, "a"), []), 431);
  assert.equal(await status(`/v1/battles?${"&".repeat(30_000)}`, []), 200);
});

test("a query is read as it was sent", async (t) => {
  const service = await startService(t);
  await service.post("/v1/battles", duel({ tags: { sum: "1=1?" } }), { expect: 201 });
  assert.equal((await service.items("/v1/battles?tag=sum:1=1?")).length, 1);
  assert.match((await service.get("/v1/battles?limit=1&limit=1", { expect: 422 })).body.detail, /given twice/);
});

test("a line may end without a carriage return, and its header still counts", async (t) => {
  const socket = await connect(await startService(t));
  socket.write("POST /v1/battles HTTP/1.1\nContent-Length: 2\nConnection: close\n\n{}");
  assert.deepEqual(statuses(await readAnswers(socket, "POST", "/v1/battles")), [422]);
});

test("a refusal keeps the connection, and PATCH reaches the router", async (t) => {
  const service = await startService(t);
  await service.get("/v1/battles/none", { expect: 404 });
  const { headers, reused } = await service.call("PATCH", "/v1/battles", { body: {}, expect: 405 });
  assert.deepEqual([reused, headers.allow.split(", ").sort()], [true, ["GET", "POST"]]);
  assert.ok((await service.get("/healthz", { expect: 200 })).reused);
});

test("a target may be a whole URL, whose host stands for the Host header", async (t) => {
  const service = await startService(t);
  async function status(origin, path, checkedAs = path) {
    const socket = await connect(service);
    socket.write(rawRequest("GET", origin + path, [CLOSE]));
    return (await readAnswers(socket, "GET", checkedAs))[0].status;
  }
  assert.equal(await status(service.url, "/v1/battles?limit=1"), 200);
  assert.equal(await status("HTTPS://localhost", "/v1/battles?limit=0"), 422);
  assert.equal(await status(service.url, "", "/"), 200);
  assert.equal(await status("http://game.example", "/v1/battles"), 403);
  assert.equal(await status("", "/v1/rulesets/http://localhost/healthz"), 404);
});

test("every answer has a Date", async (t) => {
  const service = await startService(t);
  const before = Math.floor(Date.now() / 1000) * 1000 - 1000;
  const [malformed] = await exchange(service, "GET", "/a b");
  for (const { headers } of [await service.get("/healthz"), await service.call("HEAD", "/"), malformed]) {
    assert.equal(new Date(headers.date).toUTCString(), headers.date);
    assert.ok(Date.parse(headers.date) >= before && Date.parse(headers.date) <= Date.now(), headers.date);
  }
});
