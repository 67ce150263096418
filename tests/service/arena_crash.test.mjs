import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, near, sql, startArena } from "./support/arena.mjs";

const ATTACKS = 600;
const KILLS = 5;
const names = ["ann", "bob", "cat", "dan", "eve"];

/** Calls again for as long as the service is down. */
async function persist(call) {
  for (;;) {
    try {
      return await call();
    } catch (error) {
      if (!/^(ECONN|EPIPE)/.test(error.code)) throw error;
      await sleep(10);
    }
  }
}

test("attacks sent twice, across kills, are each settled and read from the feed exactly once", async (t) => {
  const { service, path, player, history } = await startArena(t, {
    players: Object.fromEntries(names.map((name) => [name, "fighter"])),
    settings: { tickets: { per_day: ATTACKS } },
    time: "2030-01-01T12:00:00Z",
  });
  // The port stays, so that no call goes to one that another program has taken since.
  service.args[service.args.indexOf("--port") + 1] = `${service.port}`;

  const ids = Array.from({ length: ATTACKS }, () => []);
  let sent = 0;
  let kills = 0;
  const sender = async () => {
    while (sent < 2 * ATTACKS) {
      const turn = sent++;
      if (turn > 0 && turn % ((2 * ATTACKS) / (KILLS + 1)) === 0) await service.restart("SIGKILL").then(() => ++kills);
      const n = Math.floor(turn / 2);
      const attack = { attacker: names[n % 5], defender: names[(n + 1 + (Math.floor(n / 5) % 4)) % 5] };
      const options = { expect: 202, headers: { "Idempotency-Key": `attack-${n}` } };
      ids[n].push((await persist(() => service.post(`${path}/attacks`, attack, options))).body.id);
    }
  };
  const feed = [];
  let cursor = "";
  const reader = async () => {
    const { body } = await persist(() =>
      service.get(`${path}/settlements?wait=1&limit=17&cursor=${cursor}`, { expect: 200 }),
    );
    feed.push(...body.items);
    cursor = body.resume;
    return feed.length >= ATTACKS;
  };
  const follower = async () => {
    while (sent < 2 * ATTACKS) await reader();
    await eventually(reader);
  };
  await Promise.all([follower(), ...Array.from({ length: 32 }, sender)]);
  await reader();

  assert.equal(kills, KILLS);
  for (const [first, second] of ids) assert.equal(first, second);
  assert.deepEqual(feed.map((item) => item.id).sort(), ids.map(([id]) => id).sort());
  assert.deepEqual(
    feed.map((item) => item.settlement),
    ids.map((_, n) => n + 1),
  );

  // No update was lost: each settlement starts from where the one before left both players.
  const ratings = Object.fromEntries(names.map((name) => [name, 1500]));
  for (const side of feed.flatMap((item) => [item.attacker, item.defender])) {
    assert.equal(side.before, ratings[side.id]);
    ratings[side.id] = side.after;
  }
  near(
    Object.values(ratings).reduce((sum, rating) => sum + rating),
    1500 * names.length,
  );
  for (const name of names) {
    const [{ rating, wins, losses, draws, tickets }, entries] = [await player(name), await history(name)];
    assert.equal(rating, ratings[name]);
    near(
      entries.reduce((sum, entry) => sum + entry.change, 1500),
      rating,
    );
    assert.equal(wins + losses + draws, entries.length);
    assert.equal(tickets.left, ATTACKS - ATTACKS / names.length);
  }
  await service.stop();
  assert.deepEqual(
    sql(service, "SELECT id FROM battles ORDER BY id").split("\n"),
    feed.map((item) => item.battle).sort(),
  );
  assert.equal(sql(service, "SELECT count(*) FROM jobs; SELECT count(*) FROM arena_attacks"), `0\n${ATTACKS}`);
});
