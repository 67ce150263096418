import assert from "node:assert/strict";
import test from "node:test";
import { eventually, startArena } from "../service/support/arena.mjs";
import { sql } from "../service/support/database.mjs";
import { duel } from "../service/support/game.mjs";
import { persist } from "../service/support/exactly_once.mjs";
import { startReceiver } from "../service/support/receiver.mjs";
import { SYNC, startRelay, takesWriteLock } from "./relay.mjs";
import { holdLock, newDatabase, startNodes, untilSql } from "./support.mjs";

const players = { ann: "giant", bob: "fighter" };

test("a frozen node keeps its attack until its lease runs out, and does not settle it again when it wakes", async (t) => {
  const database = newDatabase();
  const { service, path, send, fight, history } = await startArena(t, { database, players, args: ["--lease", "3600"] });
  // It claims the attack, and then waits here to read the teams.
  const release = await holdLock(t, database, "LOCK TABLE arena_defenses");
  const { id } = await send("ann", "bob");
  await untilSql(database, "SELECT count(holder) FROM jobs WHERE kind = 'attack'", "1");
  await service.freeze();
  await release();

  const [other] = await startNodes(t, 1, { database });
  const later = await other.post(`${path}/attacks?wait=60`, { attacker: "bob", defender: "ann" }, { expect: 200 });
  assert.equal(later.body.settlement, 1);
  assert.equal((await other.get(`${path}/attacks/${id}`)).body.status, "queued");

  sql(service, "UPDATE nodes SET leased_until = now() WHERE id = (SELECT holder FROM jobs)");
  assert.equal((await other.get(`${path}/attacks/${id}?wait=60`)).body.settlement, 2);

  await other.stop();
  service.thaw();
  await persist(() => service.get("/readyz"));
  assert.equal((await fight("ann", "bob")).settlement, 3);
  // Stopping waits for the work that it had in hand.
  await service.restart();
  assert.equal((await history("ann")).length, 3);
  assert.doesNotMatch(service.log, /attack job/);
});

test("a delivery stays with a live node past its lease's length, and passes on when that node freezes", async (t) => {
  const held = [];
  const receiver = await startReceiver(t, (response) => held.push(response));
  const args = ["--webhook-host", receiver.host, "--webhook-timeout", "300", "--lease", "4"];
  const database = newDatabase();
  const { service, fight } = await startArena(t, { database, players, args });
  await service.put("/v1/webhooks/backend", { url: receiver.url }, { expect: 201 });
  await fight("ann", "bob");
  await eventually(() => held.length === 1);

  const [other] = await startNodes(t, 1, { database, args });
  await untilSql(database, `SELECT now() > '${sql(service, "SELECT now() + interval '5s'")}'`, "t");
  assert.equal(held.length, 1);

  await service.freeze();
  await eventually(() => held.length === 2);
  assert.equal(receiver.got[1].headers["webhook-id"], receiver.got[0].headers["webhook-id"]);

  // What the first node learns late must not count against the attempt that is under way.
  held[0].writeHead(410).end();
  service.thaw();
  await fight("ann", "bob");
  await eventually(() => held.length === 3);
  await service.stop();
  assert.equal((await other.get("/v1/webhooks/backend")).body.enabled, true);
  assert.equal(sql(other, "SELECT max(attempts) FROM webhook_deliveries"), "0");
});

for (const [when, cut] of [
  ["between statements", (chunk) => chunk],
  ["in the middle of sending", (chunk) => chunk.subarray(0, -SYNC.length)],
]) {
  test(`a node that falls silent ${when} loses the write lock`, async (t) => {
    const database = newDatabase();
    const relay = await startRelay(t, database);
    const [[silent], [other]] = [await startNodes(t, 1, relay), await startNodes(t, 1, { database })];
    relay.onRequest = (chunk, link, statements) => {
      if (link.isCut) return;
      link.isCut = statements.some(takesWriteLock);
      link.server.write(link.isCut ? cut(chunk) : chunk);
    };
    silent.post("/v1/battles", duel()).catch(() => {});
    await untilSql(database, "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND granted", "1");

    assert.equal((await persist(() => other.post("/v1/battles", duel()))).status, 201);
    assert.equal(sql(other, "SELECT count(*) FROM battles"), "1");
  });
}
