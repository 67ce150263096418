// Sends every attack twice while things go wrong, and checks that each was settled, and read from the feed, once.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, near, startArena } from "./arena.mjs";
import { sql } from "./database.mjs";

const ATTACKS = 600;
const SNAPSHOT_EVERY = 50;
const names = ["ann", "bob", "cat", "dan", "eve"];

export const crashOptions = { args: ["--lease", "2"], time: "2030-01-01T12:00:00Z" };

export const startCrashArena = (t, options) =>
  startArena(t, {
    players: Object.fromEntries(names.map((name) => [name, "fighter"])),
    settings: { tickets: { per_day: ATTACKS } },
    ...crashOptions,
    ...options,
  });

/** Calls again for as long as the service is down or answers 503. */
export async function persist(call) {
  for (;;) {
    try {
      const answer = await call();
      if (answer.status !== 503) return answer;
    } catch (error) {
      if (!/^(ECONN|EPIPE)/.test(error.code)) throw error;
    }
    await sleep(20);
  }
}

/** Asks for a snapshot, and moves a player who takes no part in the attacks to a group of this name. */
async function freezeAndMove({ path, of }, route, n) {
  const taken = await persist(() => route().post(`${path}/snapshots?wait=0`, { key: `at-${n}` }));
  const moved = await persist(() => route().put(`${of("nomad")}/group`, { group: `group-${n}` }));
  assert.ok(taken.status < 300 && moved.status === 200);
}

/** Each snapshot shows every player once, and no attack by half. */
async function assertSnapshots({ service, path, board }, feed) {
  const all = await service.items(`${path}/snapshots`);
  assert.equal(all.length, ATTACKS / SNAPSHOT_EVERY);
  for (const { id } of all) {
    assert.equal((await service.get(`${path}/snapshots/${id}?wait=60`)).body.players, names.length + 1);
    const rows = await board(`snapshot=${id}&players=${names}`);
    near(rows.reduce((sum, { rating }) => sum + rating, 0), 1500 * names.length);
    for (const { player, rating, wins, losses, draws } of rows) {
      const own = feed.flatMap((item) => [item.attacker, item.defender]).filter((side) => side.id === player);
      assert.equal(rating, own[wins + losses + draws - 1]?.after ?? 1500);
    }
  }
  assert.deepEqual((await service.items(`${path}/groups`)).map(({ players }) => players), [1]);
}

/** `route` gives the service for the next call. The `faults` run one after another, spread over the attacks. */
export async function assertExactlyOnce(arena, route, faults) {
  await arena.join("nomad");
  const ids = Array.from({ length: ATTACKS }, () => []);
  const stretch = Math.ceil((2 * ATTACKS) / (faults.length + 1));
  const struck = [];
  let sent = 0;
  const sender = async () => {
    while (sent < 2 * ATTACKS) {
      const turn = sent++;
      const next = Math.floor(turn / stretch) - 1;
      // No stretch starts until the fault of the one before is over.
      if (next >= 0) struck[next] ??= Promise.resolve(struck[next - 1]).then(faults[next]);
      await struck[next - 1];
      const n = Math.floor(turn / 2);
      const attack = { attacker: names[n % 5], defender: names[(n + 1 + (Math.floor(n / 5) % 4)) % 5] };
      if (n % 7 === 0) attack.best_of = 3;
      if (n % SNAPSHOT_EVERY === 0) await freezeAndMove(arena, route, n);
      const headers = { "Idempotency-Key": `attack-${n}` };
      const { status, body } = await persist(() => route().post(`${arena.path}/attacks`, attack, { headers }));
      assert.equal(status, 202, body.detail);
      ids[n].push(body.id);
    }
  };
  const feed = [];
  let cursor = "";
  const reader = async () => {
    const { body } = await persist(() => route().get(`${arena.path}/settlements?wait=1&limit=17&cursor=${cursor}`));
    feed.push(...body.items);
    cursor = body.resume;
    return feed.length >= ATTACKS;
  };
  const follower = async () => {
    while (sent < 2 * ATTACKS) await reader();
    await eventually(reader);
  };
  await Promise.all([follower(), ...Array.from({ length: 32 }, sender)]);
  assert.equal((await Promise.all(struck)).length, faults.length);
  await reader();

  for (const [first, second] of ids) assert.equal(first, second);
  assert.deepEqual(feed.map((item) => item.id).sort(), ids.map(([id]) => id).sort());
  assert.deepEqual(
    feed.map((item) => item.settlement),
    ids.map((_, n) => n + 1),
  );
  await persist(() => arena.service.get("/readyz"));
  await assertSnapshots(arena, feed);
  await assertAccounts(arena, feed);
}

async function assertAccounts({ service, player, history }, feed) {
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
  const results = await service.items("/v1/results?type=attack&limit=500");
  assert.deepEqual(results.map(({ data }) => data), feed);
  await service.stop();
  assert.deepEqual(
    sql(service, "SELECT id FROM battles ORDER BY id").split("\n"),
    feed.flatMap((item) => item.battles?.map(({ id }) => id) ?? item.battle).sort(),
  );
  assert.equal(sql(service, "SELECT count(*) FROM jobs; SELECT count(*) FROM arena_attacks"), `0\n${ATTACKS}`);
}

/** Keeps the port at a restart, so that no call goes to one that another program has taken since. */
export function keepPort(service) {
  service.args[service.args.indexOf("--port") + 1] = `${service.port}`;
}
