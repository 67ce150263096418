import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { keys, makeKey } from "./support/access.mjs";
import { eventually, startArena } from "./support/arena.mjs";
import { riposte, scratch } from "./support/command.mjs";
import { openapi, operations } from "./support/contract.mjs";
import { dump, onPostgres } from "./support/database.mjs";
import { duel } from "./support/game.mjs";
import { logLines } from "./support/monitoring.mjs";
import { startService } from "./support/service.mjs";
import { exchange, rawRequest } from "./support/socket.mjs";

const SCOPES = ["read", "play", "admin"];
const statusIs = (service, status, options) =>
  eventually(async () => (await service.get("/v1/rulesets", options)).status === status);

test("every operation names its scope, and takes exactly the keys that have it", async (t) => {
  const service = await startService(t);
  const made = SCOPES.map((scope) => makeKey(service, scope, scope));
  await service.get("/v1/rulesets", { ...made[2], expect: 200 });

  const open = [];
  for (const { method, path } of operations) {
    const { security } = openapi.paths[path][method.toLowerCase()];
    // A request that gets past the key is refused for its query, so that none changes anything.
    const call = (options) => service.call(method, `${path.replace(/{\w+}/g, "1")}?no_such=1`, options);
    if (security.length === 0) {
      open.push(`${method} ${path}`);
      await call({ expect: 422 });
      continue;
    }
    const needed = SCOPES.indexOf(security[0].key[0]);
    assert.ok(needed >= 0, `${method} ${path}`);
    assert.match((await call({ expect: 401 })).headers["www-authenticate"], /^Bearer /);
    await call({ headers: { Authorization: `Bearer ${made[2].key}0` }, expect: 401 });
    for (const [level, key] of made.entries()) {
      const { body } = await call({ ...key, expect: level >= needed ? 422 : 403 });
      if (level < needed) assert.equal(body.detail, `this needs the scope ${SCOPES[needed]}, and the key has ${SCOPES[level]}`);
    }
    if (needed === 0 && method !== "GET") assert.match(path, /\/(simulations|replay|imports|exports|sheets|preview)$/, "a read key can write");
  }
  for (const operation of open) assert.match(operation, /^GET \/(healthz|readyz|console\/.*)?$/);
});

test("a key works as soon as it is made, and stops when it is revoked", async (t) => {
  const service = await startService(t);
  await service.get("/v1/rulesets", { expect: 200 });
  const first = makeKey(service, "first", "read");
  await statusIs(service, 401);
  await service.get("/no/such/path", { expect: 401 });
  const second = makeKey(service, "second", "play", "--rate", "1000");
  await service.post("/v1/battles", duel(), { headers: { authorization: `bearer  ${second.key}` }, expect: 201 });

  assert.equal(keys(service, "revoke", "first").status, 0);
  await statusIs(service, 401, first);
  assert.equal((await service.get("/v1/rulesets", first)).body.detail, "the API key is revoked");
  await service.get("/v1/rulesets", { ...second, expect: 200 });

  const listed = keys(service, "list").stdout.trim().split("\n").map(JSON.parse);
  assert.deepEqual(
    listed.map(({ name, scope, rate, revoked_at }) => [name, scope, rate, revoked_at !== null]),
    [
      ["first", "read", null, true],
      ["second", "play", 1000, false],
    ],
  );

  const byKey = riposte(["keys", "revoke", "-", "--db", service.database], { input: `${second.key}\r\n` });
  assert.equal(byKey.stdout, "The key 'second' is revoked.\n");
  await statusIs(service, 401, second);
  await service.restart();
  await service.get("/v1/rulesets", { expect: 401 });
});

test("a key is stored hashed, and reaches no log and no answer, wherever it is put", async (t) => {
  const service = await startService(t);
  const { key, headers } = makeKey(service, "backend", "admin");
  await service.post("/v1/battles", duel(), { headers, expect: 201 });
  await service.get(`/v1/battles/${key}?key=${key}`, { headers });
  await service.put(`/v1/arenas/${key}`, key, { headers });
  for (const misplaced of [{ Authorization: key }, { "X-Request-Id": key }, { "User-Agent": key, Origin: key }]) {
    const answer = await service.get(`/${key}?key=${key}`, { headers: misplaced, expect: 401 });
    assert.ok(!JSON.stringify([answer.headers, answer.body]).includes(key));
  }
  await exchange(service, key, `/healthz ${key}`);
  const refused = keys(service, "revoke", `${key}0`);
  await service.stop();

  assert.equal(logLines(service).filter((line) => line.key === "backend").length, 3);
  const stored = onPostgres ? dump(service) : readFileSync(service.database, "latin1");
  assert.ok(stored.includes(createHash("sha256").update(key).digest("hex")));
  for (const text of [stored, service.log, refused.stderr, keys(service, "list").stdout]) {
    assert.ok(!text.includes(key.slice(4, 20)));
  }
});

test("the keys command explains what it refuses", () => {
  const cwd = scratch();
  const refusal = (...args) => {
    const { status, stdout, stderr } = riposte(["keys", ...args], { cwd });
    assert.deepEqual([status, stdout], [2, ""]);
    return stderr;
  };
  assert.equal(riposte(["keys", "create", "backend", "--db", "riposte.db"], { cwd }).status, 0);
  assert.match(refusal("create", "backend"), /named 'backend' already/);
  assert.match(refusal("create", "two words"), /ASCII letters/);
  assert.match(refusal("create", "x", "--scope", "read,play"), /one of read, play and admin/);
  assert.match(refusal("revoke", "backnd"), /did you mean 'backend'/);
  for (const args of [["list"], ["revoke", "backend"]]) {
    assert.equal(riposte(["keys", ...args, "--db", "typo.db"], { cwd }).status, 1);
  }
  assert.ok(!existsSync(join(cwd, "typo.db")));
});

test("an idempotency key belongs to its route, whichever API key sends it", async (t) => {
  const { service, of, player } = await startArena(t, { players: { ann: "fighter", bob: "fighter" }, settings: { tickets: { per_day: 0 } } });
  const grant = async (id, count, expect = 200) =>
    (await service.post(`${of(id)}/tickets`, { count }, { headers: { "Idempotency-Key": "k" }, expect })).headers["idempotent-replayed"];
  await grant("ann", 100);
  for (const name of ["old", "new"]) {
    service.key = makeKey(service, name, "play").key;
    assert.equal(await grant("ann", 100), "true");
    await grant("ann", 5, 422);
  }
  assert.equal(await grant("bob", 100), undefined);
  assert.equal((await player("ann")).tickets.left, 100);
});

test("each key has its own rate", async (t) => {
  const time = Date.parse("2030-01-01T00:00:00Z");
  const service = await startService(t, { time, args: ["--rate", "2"] });
  const [usual, other] = ["usual", "other"].map((name) => makeKey(service, name, "read"));
  const fast = makeKey(service, "fast", "read", "--rate", "4");
  const served = async (key) => {
    let count = 0;
    for (let i = 0; i < 6; i++) count += (await service.get("/v1/rulesets", key)).status === 200;
    return count;
  };
  assert.deepEqual([await served(usual), await served(fast)], [2, 4]);
  const { body, reused } = await service.post("/v1/battles", duel(), { ...usual, expect: 429 });
  assert.deepEqual([body.detail, reused], ["too many requests: the key's limit is 2 a second", true]);
  await service.get("/readyz", { ...usual, expect: 200 });
  assert.equal(await served(other), 2);

  service.setTime(time + 500);
  assert.deepEqual([await served(usual), await served(fast)], [1, 2]);
  service.setTime(time + 3_600_000);
  assert.equal(await served(fast), 4);
  service.setTime(time);
  await served(fast);
  service.setTime(time + 1000);
  assert.equal(await served(fast), 4, "a clock that is set back does not shut a key out");
});

test("the body of a request with no key never runs as a request, and a large one is not waited for", async (t) => {
  const service = await startService(t);
  const { key } = makeKey(service, "reader", "read");
  await statusIs(service, 401);
  const inner = `${rawRequest("GET", "/v1/rulesets", [`Authorization: Bearer ${key}`])}`;
  const last = rawRequest("POST", "/v1/battles", ["Connection: close"]);
  const statuses = async (...rest) => (await exchange(service, "POST", "/v1/battles", ...rest)).map((each) => each.status);
  assert.deepEqual(await statuses([`Content-Length: ${inner.length}`], inner + last), [401, 401]);
  assert.deepEqual(await statuses(["Content-Length: 5000000"], inner), [401]);
  assert.deepEqual(await statuses(["Transfer-Encoding: chunked"], inner), [401]);
  assert.deepEqual(await statuses(["Content-Length: 10", "Expect: 100-continue"]), [401]);
});

test("a key makes a new database only where one is named", () => {
  const cwd = scratch();
  const run = (words, env) => riposte(["keys", ...words], { cwd, env });
  for (const env of [{}, { RIPOSTE_DB: "" }]) {
    const { status, stdout, stderr } = run(["create", "first"], env);
    assert.deepEqual([status, stdout, readdirSync(cwd)], [2, "", []]);
    assert.match(stderr, /no riposte.db here.*--db/);
  }
  assert.match(run(["list"]).stderr, /'riposte.db': there is no such file/);
  assert.match(run(["create", "first", "--db", "riposte.db"]).stderr, /in a new database, 'riposte.db'/);
  assert.match(run(["create", "first"], { RIPOSTE_DB: "other.db" }).stderr, /in a new database, 'other.db'/);
  const second = run(["create", "second"]);
  assert.deepEqual([second.status, /new database/.test(second.stderr)], [0, false]);
});
