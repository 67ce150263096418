import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import test from "node:test";
import { eventually, startArena } from "../service/support/arena.mjs";
import { binary, environment, riposte } from "../service/support/command.mjs";
import { sql } from "../service/support/database.mjs";
import { duel, rules } from "../service/support/game.mjs";
import { begin, choose, match, playOut, send } from "../service/support/played.mjs";
import { psql } from "../service/support/postgres.mjs";
import { startReceiver } from "../service/support/receiver.mjs";
import { inParallel } from "../service/support/upkeep.mjs";
import { WAITING_FOR_LOCKS, holdLock, newDatabase, startNodes, untilSql } from "./support.mjs";

const players = { ann: "giant", "bö b": "fighter" };
const copy = (source, database) => riposte(["copy", source.database, "--db", database]);
const serve = (database) => riposte(["serve", "--port", "0", "--db", database]);

test("a game goes on from its copy with the same answers, cursors and keys", async (t) => {
  const receiver = await startReceiver(t, (response) => response.writeHead(500).end());
  const options = { time: "2030-01-01T00:00:00Z", args: ["--webhook-host", receiver.host] };
  const settings = { tickets: { per_day: 9 }, rematch: { limit: 9, hours: 1 } };
  const { service, path, fight } = await startArena(t, { players, settings, ...options });
  await service.put("/v1/webhooks/backend", { url: receiver.url, enabled: false }, { expect: 201 });
  await inParallel(520, (n) => service.post("/v1/battles?events=false", duel({ tags: { n: `${n % 3}` } })));
  const keyed = (node) => node.post("/v1/battles", duel(), { headers: { "Idempotency-Key": "k" }, expect: 201 });
  const first = await keyed(service);
  await fight("ann", "bö b");
  await playOut(service, await begin(service, match("commands")));
  const opened = await begin(service, match("commands"));
  const waiting = await send(service, opened, choose(opened.waiting[0]));
  const { headers } = await service.post("/v1/impacts", { ruleset: rules(3), limit: 5 });
  await eventually(async () => (await service.get(headers.location)).body.status === "finished");

  const paths = [
    ...["", "?tag=n:1&outcome=party&limit=500", "/finished", `/${waiting.id}`].map((rest) => `/v1/battles${rest}`),
    ...["", "/leaderboard", "/settlements", "/players/ann", "/players/ann/history"].map((rest) => path + rest),
    ...["/v1/rulesets", "/v1/stats", "/v1/webhooks/backend/deliveries", headers.location],
  ];
  const answers = (node) => Promise.all(paths.map(async (each) => (await node.get(each, { expect: 200 })).body));
  const before = await answers(service);
  await service.stop();

  const database = newDatabase();
  const { status, stdout, stderr } = copy(service, database);
  assert.equal(status, 0, stderr);
  assert.match(stderr, /^battles: 524 of 524 rows$/m);
  assert.match(stdout, /^battle_blobs +524 rows {2}[\da-f]{16}$/m);
  const exported = (db) => riposte(["export", "--db", db]).stdout;
  assert.equal(exported(database), exported(service.database));

  const [node] = await startNodes(t, 1, { database, ...options });
  assert.deepEqual(await answers(node), before);
  assert.deepEqual((await keyed(node)).bytes, first.bytes);
  const { resume } = before[paths.indexOf("/v1/battles/finished")];
  await playOut(node, waiting);
  assert.deepEqual((await node.get(`/v1/battles/finished?cursor=${resume}`)).body.items.map(({ id }) => id), [waiting.id]);
  await node.put(`${path}/players/cat`, { defense: { units: [{ id: "a", template: "giant" }] } }, { expect: 201 });
  const attack = await node.post(`${path}/attacks?wait=60`, { attacker: "cat", defender: "ann" }, { expect: 200 });
  assert.equal(attack.body.settlement, 2);

  assert.match(copy(service, database).stderr, /it is not empty/);
});

/** Kills a copy that is in the middle of a table of 2,500 rows. */
async function interruptedCopy(t) {
  const { service } = await startArena(t, { players });
  const database = newDatabase();
  assert.match(copy(service, database).stderr, /`riposte serve` is running on the file/);
  await service.stop();
  const versions = "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 2499)";
  sql(service, `${versions} INSERT INTO arena_defenses SELECT 1, i, '[]' FROM n`);
  const [node] = await startNodes(t, 1, { database });
  assert.match(copy(service, database).stderr, /a node is serving it/);
  await node.stop();

  const release = await holdLock(t, database, "INSERT INTO arena_defenses VALUES (1, 1500, '')");
  const copying = spawn(binary, ["copy", service.database, "--db", database], { env: environment(), stdio: "ignore" });
  await untilSql(database, WAITING_FOR_LOCKS, "1");
  assert.match(serve(service.database).stderr, /or a `riposte copy`/);
  copying.kill("SIGKILL");
  await once(copying, "close");
  await release();
  assert.match(serve(database).stderr, /a copy into it is unfinished/);
  assert.ok(["1000", "2000"].includes(psql(database, "SELECT count(*) FROM arena_defenses")));
  return { service, database };
}

test("a copy that is killed goes on where it was, and nothing is served from it until then", async (t) => {
  const { service, database } = await interruptedCopy(t);
  const { status, stderr } = copy(service, database);
  assert.equal(status, 0, stderr);
  assert.match(stderr, /^arena_defenses: 2500 of 2500 rows$/m);
  assert.doesNotMatch(stderr, /^arena_defenses: 1000 |^arenas:/m);
  await startNodes(t, 1, { database });
});

test("the check finds a row that differs, and the copy stays unusable", async (t) => {
  const { service, database } = await interruptedCopy(t);
  sql(service, "UPDATE arena_defenses SET side = '[1]' WHERE version = 7");
  const { status, stderr } = copy(service, database);
  assert.equal(status, 1);
  assert.match(stderr, /arena_defenses differs: SQLite has 2500 rows .* PostgreSQL 2500/);
  assert.match(serve(database).stderr, /a copy into it is unfinished/);
});

test("a target that is not PostgreSQL is refused", () => {
  const { status, stderr } = riposte(["copy", "new.db", "--db", "riposte.db"]);
  assert.equal(status, 2);
  assert.match(stderr, /takes a SQLite file, and then --db postgresql/);
});
