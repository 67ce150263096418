// One node stalls before its commit, while another node begins later and commits first. A reader who comes by in between
// must not be given a cursor that has passed the first one's row.
import assert from "node:assert/strict";
import test from "node:test";
import { eventually, startArena } from "../service/support/arena.mjs";
import { sql } from "../service/support/database.mjs";
import { duel, rules } from "../service/support/game.mjs";
import { begin, match, send } from "../service/support/played.mjs";
import { psql } from "../service/support/postgres.mjs";
import { WAITING_FOR_LOCKS, holdLock, newDatabase, startNodes, untilSql } from "./support.mjs";

const stallFirstCommit = (table) => `
  CREATE SEQUENCE commits;
  CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql SET lock_timeout = 0 AS $$ BEGIN
    IF nextval('commits') = 1 THEN PERFORM pg_advisory_xact_lock_shared(1); END IF;
    RETURN NULL;
  END $$;
  CREATE CONSTRAINT TRIGGER stall AFTER INSERT ON ${table} INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION stall()`;

/** Gives what `look` saw while the first write was stalled, and the second had gone as far as it could. */
async function race(t, database, table, [first, second], look) {
  psql(database, stallFirstCommit(table));
  const release = await holdLock(t, database, "SELECT pg_advisory_xact_lock(1)");
  const stalled = first();
  await untilSql(database, `${WAITING_FOR_LOCKS} AND objid = 1`, "1");
  let overtook = false;
  const rival = second().then(() => (overtook = true));
  // Only impact jobs wait for each other.
  await eventually(() => overtook || (table === "impacts" && Number(psql(database, WAITING_FOR_LOCKS)) >= 2));
  const seen = await look();
  await release();
  await Promise.all([stalled, rival]);
  return seen;
}

/** The ids that a follower of the feed gets, who reads once during the race and once after it. */
async function follow(t, reader, table, path, writes) {
  const page = async (cursor) => (await reader.get(`${path}?cursor=${cursor}`, { expect: 200 })).body;
  const during = await race(t, reader.database, table, writes, () => page(""));
  return [...during.items, ...(await page(during.resume)).items].map((item) => item.id ?? item.data.id);
}

for (const [path, table] of [
  ["/v1/battles/finished", "battle_finishes"],
  ["/v1/results", "results"],
]) {
  test(`${path} skips nothing`, async (t) => {
    const nodes = await startNodes(t, 3);
    const battles = [await begin(nodes[0], match("commands")), await begin(nodes[0], match("commands"))];
    const writes = battles.map((battle, n) => () => send(nodes[n], battle, { side: "party", surrender: true }));
    assert.deepEqual(await follow(t, nodes[2], table, path, writes), [battles[1].id, battles[0].id]);
  });
}

test("the feed of settlements skips nothing", async (t) => {
  const database = newDatabase();
  const players = { ann: "giant", bob: "fighter", cat: "giant", dan: "fighter" };
  const { service, path, send, result } = await startArena(t, { database, players, args: ["--job-threads", "0"] });
  const ids = [(await send("ann", "bob")).id, (await send("cat", "dan")).id];
  // Each attack is made due for a node of its own, whose one thread then settles it.
  sql(service, "UPDATE jobs SET run_at = 9e15, pause = 9e15");
  await startNodes(t, 2, { database, args: ["--job-threads", "1"] });
  const writes = ids.map((id, n) => () => {
    sql(service, `UPDATE jobs SET run_at = 0 WHERE subject = '${n + 1}'`);
    return result(id);
  });
  assert.deepEqual(await follow(t, service, "arena_history", `${path}/settlements`, writes), ids.reverse());
});

for (const [table, body] of [
  ["battles", duel()],
  ["impacts", { ruleset: rules() }],
]) {
  test(`nothing is added to the list of ${table} behind a page that has been read`, async (t) => {
    const nodes = await startNodes(t, 2, { args: ["--job-threads", "0"] });
    const path = `/v1/${table}`;
    await nodes[0].post(path, body);
    const oldestFirst = async () => (await nodes[1].items(path)).map(({ id }) => id).reverse();
    const writes = nodes.map((node) => () => node.post(path, body));
    const during = await race(t, nodes[0].database, table, writes, oldestFirst);
    const after = await oldestFirst();
    assert.equal(after.length, 3);
    assert.deepEqual(during, after.slice(0, during.length));
  });
}

test("while one write is held open, those for other players go through", async (t) => {
  const database = newDatabase();
  const players = { ann: "giant", bob: "fighter", cat: "giant" };
  const { service, of, join, fight, rate, board } = await startArena(t, { database, players });
  const others = async () => {
    await Promise.all([join("dan"), join("bob", "giant"), fight("cat", "bob"), begin(service, duel())]);
    await service.put(`${of("dan")}/ban`, undefined, { expect: 200 });
  };
  const seen = await race(t, database, "arena_history", [() => rate("ann", 9000), others], board);
  assert.deepEqual([seen.length, seen.find(({ player }) => player === "ann").rating], [3, 1500]);
  assert.equal((await board())[0].player, "ann");
});
