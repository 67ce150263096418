import assert from "node:assert/strict";
import test from "node:test";
import { Webhook } from "standardwebhooks";
import { eventually, startArena } from "./support/arena.mjs";
import { riposte, scratch } from "./support/command.mjs";
import { logLines, scrape } from "./support/monitoring.mjs";
import { begin, match, send } from "./support/played.mjs";
import { startReceiver } from "./support/receiver.mjs";
import { startService } from "./support/service.mjs";

const players = { ann: "giant", böb: "fighter" };
const hook = "/v1/webhooks/backend";

async function startWith(t, receiver, { args = [], ...options } = {}) {
  const arena = await startArena(t, { players, args: [...args, "--webhook-host", receiver.host], ...options });
  const { body } = await arena.service.put(hook, { url: receiver.url }, { expect: 201 });
  const outbox = (query = "") => arena.service.items(`${hook}/deliveries${query}`);
  const attempted = (attempts) => eventually(async () => (await outbox()).find((each) => each.attempts === attempts));
  return { ...arena, secret: body.secret, outbox, attempted };
}

test("settled attacks and ended seasons arrive signed as Standard Webhooks says, past any proxy", async (t) => {
  const [receiver, proxy] = [await startReceiver(t), await startReceiver(t)];
  const { service, path, fight, secret, outbox } = await startWith(t, receiver, {
    env: { http_proxy: proxy.url, no_proxy: "", NO_PROXY: "" },
  });
  const settled = await fight("ann", "böb");
  await eventually(() => receiver.got.length === 1);
  await service.post(`${path}/seasons/1/end`);
  await eventually(async () => receiver.got.length === 2 && (await outbox()).length === 0);

  const [attack, season] = receiver.got.map(({ text, headers }) => new Webhook(secret).verify(text, headers));
  assert.deepEqual(attack, { type: "attack.settled", timestamp: settled.settled_at, data: settled });
  assert.deepEqual(
    [season.type, season.data.season, season.data.top.map((row) => row.player)],
    ["season.ended", 1, ["ann", "böb"]],
  );
  assert.throws(() => new Webhook(secret).verify(`${receiver.got[0].text} `, receiver.got[0].headers));
  assert.deepEqual(proxy.got, []);
});

test("a delivery backs off, outlives a crash, fails for good, and can be sent again", async (t) => {
  const receiver = await startReceiver(t, (response) => response.writeHead(500).end());
  let now = Date.parse("2030-01-01T00:00:00Z");
  const { service, fight, outbox, attempted } = await startWith(t, receiver, { time: now });
  await fight("ann", "böb");
  for (const [i, seconds] of [5, 300, 1800, 7200, 18_000, 36_000, 50_400, 72_000, 86_400].entries()) {
    const due = Date.parse((await attempted(i + 1)).next_attempt_at);
    assert.ok(due - now >= seconds * 1000 && due - now <= seconds * 1100);
    assert.equal(receiver.got.length, i + 1);
    if (i === 2) await service.restart("SIGKILL");
    service.setTime((now = due));
  }
  const failed = await attempted(10);
  assert.deepEqual([await outbox("?status=failed"), await outbox("?status=pending")], [[failed], []]);
  assert.equal(failed.error, "the receiver answered 500");

  assert.deepEqual((await service.post(`${hook}/retry`, undefined, { expect: 202 })).body, { retried: 1 });
  await attempted(1);
  receiver.answer = (response) => response.writeHead(204).end();
  await service.post(`${hook}/deliveries/${failed.id}/retry`, undefined, { expect: 202 });
  await eventually(async () => (await outbox()).length === 0);
  assert.equal(new Set(receiver.got.map(({ headers, text }) => headers["webhook-id"] + text)).size, 1);
  await service.post(`${hook}/deliveries/${failed.id}/retry`, undefined, { expect: 404 });
});

test("a redirect is not followed, Retry-After is heeded, and 410 disables the webhook", async (t) => {
  const elsewhere = await startReceiver(t);
  const receiver = await startReceiver(t, (response) =>
    response.writeHead(307, { Location: elsewhere.url, "Retry-After": "600" }).end(),
  );
  const { service, fight, attempted } = await startWith(t, receiver, { time: "2030-01-01T00:00:00Z" });
  await fight("ann", "böb");
  const { error, next_attempt_at } = await attempted(1);
  assert.deepEqual([error, elsewhere.got], ["the receiver answered 307", []]);
  assert.match(next_attempt_at, /T00:10/);
  receiver.answer = (response) => response.writeHead(410).end();
  service.setTime(next_attempt_at);
  await attempted(2);
  assert.equal((await service.get(hook)).body.enabled, false);
  await eventually(() => logLines(service).some(({ level, message }) => level === "error" && /'backend' is disabled.*410/.test(message)));
  assert.equal((await scrape(service)).riposte_webhooks_disabled, 1);
});

test("a receiver that hangs times out, and a webhook gets only its own types", async (t) => {
  const [hanging, sound] = [await startReceiver(t, () => {}), await startReceiver(t)];
  const args = ["--webhook-timeout", "1", "--webhook-host", sound.host];
  const { service, path, fight, attempted } = await startWith(t, hanging, { args, time: "2030-01-01T00:00:00Z" });
  await service.put("/v1/webhooks/seasons", { url: sound.url, events: ["season.ended"] }, { expect: 201 });
  await fight("ann", "böb");
  assert.match((await attempted(1)).error, /Timeout/);
  await service.post(`${path}/seasons/1/end`);
  await eventually(() => sound.got.length > 0);
  assert.equal(JSON.parse(sound.got[0].text).type, "season.ended");
});

test("only allowed hosts are stored or called, and there are none by default", async (t) => {
  const [receiver, other] = [await startReceiver(t), await startReceiver(t)];
  const { service, fight, attempted } = await startWith(t, receiver, { time: "2030-01-01T00:00:00Z" });
  for (const url of [
    other.url,
    `http://${receiver.host}@${other.host}/`,
    `ftp://${receiver.host}/`,
    receiver.host,
    `${receiver.url}\r\nX: 1`,
  ]) {
    assert.equal((await service.put(hook, { url }, { expect: 422 })).body.errors[0].pointer, "/url");
  }
  service.args.splice(service.args.indexOf("--webhook-host"), 2);
  await service.restart();
  await service.put(hook, { url: receiver.url }, { expect: 422 });
  await fight("ann", "böb");
  assert.match((await attempted(1)).error, /may not call/);
  assert.deepEqual([receiver.got, other.got], [[], []]);

  const { status, stderr } = riposte(["serve", "--port", "0", "--webhook-host", receiver.url], { cwd: scratch() });
  assert.deepEqual([status, /HOST or HOST:PORT/.test(stderr)], [2, true]);
});

test("a webhook keeps its secret until it is given another, and shows it only to a PUT", async (t) => {
  const { url } = await startReceiver(t);
  const service = await startService(t, { env: { RIPOSTE_WEBHOOK_HOST: "localhost:1, 127.0.0.1" } });
  const put = async (changes, expect) => (await service.put(hook, { url, ...changes }, { expect })).body;
  const { secret, ...shown } = await put({}, 201);
  assert.deepEqual([await put({}, 200), await service.items("/v1/webhooks")], [{ secret, ...shown }, [shown]]);
  const own = `whsec_${Buffer.alloc(25, 7).toString("base64")}`;
  assert.equal((await put({ secret: own }, 200)).secret, own);
  for (const wrong of ["whsec_", "whsec_c2hvcnQ=", own.slice(6), `${own}!`]) await put({ secret: wrong }, 422);
  assert.match((await put({ events: ["attack.setled"] }, 422)).detail, /'attack.settled'/);
  await service.call("DELETE", hook, { expect: 204 });
  await service.get(hook, { expect: 404 });
});

test("a played battle's end arrives as its item of the feed", async (t) => {
  const receiver = await startReceiver(t);
  const { service, secret } = await startWith(t, receiver);
  await begin(service, match("auto"));
  await send(service, await begin(service, match("commands")), { side: "party", surrender: true });
  const { text, headers } = await eventually(() => receiver.got[0]);
  const { type, data } = new Webhook(secret).verify(text, headers);
  assert.deepEqual([type, data], ["battle.finished", ...(await service.items("/v1/battles/finished"))]);
});

test("a PUT never widens a webhook's events unasked, a GET's body can be put back, and DELETE heeds If-Match", async (t) => {
  const receiver = await startReceiver(t);
  const { service } = await startWith(t, receiver);
  const put = async (body, expect) => (await service.put(hook, { url: receiver.url, ...body }, { expect })).body;
  await put({ events: ["season.ended"] }, 200);
  assert.equal((await put({}, 422)).errors[0].pointer, "/events");
  const { body, headers } = await service.get(hook);
  assert.equal((await put(body, 200)).version, body.version);
  assert.ok((await put({ events: null }, 200)).events.length > 1);
  await service.call("DELETE", hook, { headers: { "If-Match": headers.etag }, expect: 412 });
});
