import assert from "node:assert/strict";
import test from "node:test";
import { eventually } from "../service/support/arena.mjs";
import { riposte, scratch } from "../service/support/command.mjs";
import { sql } from "../service/support/database.mjs";
import { persist } from "../service/support/exactly_once.mjs";
import { duel } from "../service/support/game.mjs";
import { begin } from "../service/support/played.mjs";
import { psql } from "../service/support/postgres.mjs";
import { startRelay, takesWriteLock } from "./relay.mjs";
import { newDatabase, server, startNodes } from "./support.mjs";

const { password } = new URL(server.url);

async function assertOutage(node, battle) {
  assert.doesNotMatch((await node.get("/readyz", { expect: 503 })).body.detail, /127\.0\.0\.1|port/);
  await node.get("/healthz", { expect: 200 });
  assert.match(`${(await node.get("/metrics", { expect: 200 })).bytes}`, /^riposte_store_readable 0$/m);
  const answers = [
    await node.get(`/v1/battles/${battle.id}`, { expect: 503 }),
    await node.post("/v1/battles", duel(), { expect: 503 }),
  ];
  for (const { headers, bytes } of answers) assert.ok(headers["retry-after"] && !bytes.includes(password));
}

async function assertRecovery(node, battle) {
  await eventually(async () => (await node.get("/readyz")).status === 200);
  assert.deepEqual((await persist(() => node.get(`/v1/battles/${battle.id}`))).body, battle);
  assert.equal((await persist(() => node.post("/v1/battles", duel()))).status, 201);
  assert.ok(!node.log.includes(password));
}

test("while the database is down a node answers 503, and then it recovers by itself", async (t) => {
  const [node] = await startNodes(t, 1);
  for (const mode of ["fast", "immediate"]) {
    const battle = await begin(node, duel());
    server.stop(mode);
    await assertOutage(node, battle);
    server.start();
    await assertRecovery(node, battle);
  }
});

test("so it does when the network drops everything without a word", async (t) => {
  const relay = await startRelay(t, newDatabase());
  const [node] = await startNodes(t, 1, relay);
  const battle = await begin(node, duel());
  const { onRequest } = relay;
  relay.onRequest = () => {};
  await assertOutage(node, battle);
  relay.onRequest = onRequest;
  await assertRecovery(node, battle);
});

for (const [lost, replayed] of [
  ["answer", "true"],
  ["request", undefined],
]) {
  test(`a commit whose ${lost} is lost gets 503, and its retry on another node leaves one battle`, async (t) => {
    const database = newDatabase();
    const relay = await startRelay(t, database);
    const [[node], [other]] = [await startNodes(t, 1, relay), await startNodes(t, 1, { database })];
    // So that its connection has prepared a COMMIT, as one that has been in use would have.
    await node.get("/v1/battles", { expect: 200 });
    const hangUp = (link) => [link.node, link.server].forEach((socket) => socket.destroy());
    relay.onRequest = (chunk, link, statements) => {
      link.writes ||= statements.some(takesWriteLock);
      if (lost === "request" && link.writes && statements.includes("COMMIT")) return hangUp(link);
      link.server.write(chunk);
    };
    relay.onReply = (chunk, link) => (link.writes && chunk.includes("COMMIT") ? hangUp(link) : link.node.write(chunk));

    const headers = { "Idempotency-Key": "k" };
    await node.post("/v1/battles", duel(), { headers, expect: 503 });
    const retry = await other.post("/v1/battles", duel(), { headers, expect: 201 });
    assert.equal(retry.headers["idempotent-replayed"], replayed);
    assert.equal(sql(other, "SELECT id FROM battles"), retry.body.id);
  });
}

test("a database that can't be used is refused with the cause, and never with any part of the password", () => {
  const { host } = new URL(server.url);
  const withTables = (text) => {
    const database = newDatabase();
    psql(database, text);
    return database;
  };
  for (const [url, cause] of [
    [`postgresql://riposte:SECRET@${host}/postgres`, /password authentication failed/],
    [`postgres://riposte@${host}/postgres?password=SECRET`, /password authentication failed/],
    [server.url.replace(/postgres$/, "typo"), /database "typo" does not exist/],
    [`postgresql://riposte:SEC@RET@${host}/postgres`, /%40/],
    [`postgresql://riposte:SEC/RET@${host}/postgres`, /%2F/],
    [`postgresql://riposte:SEC%RET@${host}/postgres`, /%25/],
    [`postgresql://riposte:SECRET@${host}/postgres?colour=red`, /options that libpq knows/],
    ["postgresql://127.0.0.1:SECRET/postgres", /USER:PASSWORD@HOST:PORT/],
    [`postgresql:/riposte:SECRET@${host}/postgres`, /starts with postgresql:\/\//],
    ["host=127.0.0.1 password=SECRET", /starts with postgresql:\/\//],
    [`mysql://riposte:SECRET@${host}/postgres`, /starts with postgresql:\/\//],
    [newDatabase("TEMPLATE template0 ENCODING 'LATIN1'"), /must be UTF8/],
    [withTables("CREATE TABLE orders (id int)"), /another program's tables/],
    [withTables("CREATE TABLE riposte_format AS SELECT 999 AS format"), /newer release of Riposte \(format 999;/],
  ]) {
    for (const command of [["serve", "--port", "0"], ["export"]]) {
      const { status, stdout, stderr } = riposte([...command, "--db", url], { cwd: scratch() });
      assert.equal(status, 1, url);
      assert.match(stderr, cause);
      assert.doesNotMatch(stdout + stderr, new RegExp(`SEC|RET|${password}`));
    }
  }
});

test("no command shows the password, wherever the URL is put", () => {
  const url = `postgresql://riposte:SECRET@${new URL(server.url).host}/postgres`;
  const commands = ["keys create k", "keys list", "keys revoke k", "prune --older-than 1d", "erase ann", "replay"];
  for (const [words, cause] of [
    ...commands.map((command) => [`${command} --db ${url}`, /password authentication failed/]),
    ...["serve", "backup", "copy", "resolve", "serve --port", ""].map((start) => [`${start} ${url}`, /goes after --db/]),
    [`serve --database=${url}`, /goes after --db/],
    [`openapi --db ${url}`, /not expected/],
    [`openapi --db=${url}`, /not expected/],
  ]) {
    const { status, stdout, stderr } = riposte(words.trim().split(" "), { cwd: scratch() });
    assert.notEqual(status, 0, words);
    assert.match(stderr, cause);
    assert.doesNotMatch(stdout + stderr, /SECRET/);
  }
  assert.doesNotMatch(riposte(["serve", "--help"], { env: { RIPOSTE_DB: url } }).stdout, /SECRET/);
});

test("the commands for SQLite only say what to use instead", () => {
  for (const [command, advice] of [
    [["sql", "SELECT 1"], /psql/],
    [["backup", "copy.db"], /pg_dump/],
  ]) {
    const { status, stderr } = riposte([...command, "--db", server.url], { cwd: scratch() });
    assert.equal(status, 2);
    assert.match(stderr, advice);
    assert.ok(!stderr.includes(password));
  }
});

test("a schema of its own will do, beside another program's tables, for a role with no special rights", async (t) => {
  const url = new URL(newDatabase());
  psql(url, "CREATE TABLE battles (x int); CREATE ROLE game LOGIN PASSWORD 'p@ss/word'; CREATE SCHEMA AUTHORIZATION game");
  const [node] = await startNodes(t, 1, { database: `postgresql://game:p%40ss%2Fword@${url.host}${url.pathname}` });
  await begin(node, duel());
  assert.equal(psql(url, "SELECT count(*) FROM game.battles"), "1");
  assert.equal(await node.stop(), 0);
  assert.doesNotMatch(node.log, /error/);
});
