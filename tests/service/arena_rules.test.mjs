import assert from "node:assert/strict";
import test from "node:test";
import { near, sql, startArena, workQueue } from "./support/arena.mjs";

const players = { ann: "giant", bob: "fighter", cat: "fighter" };
const time = "2030-01-01T03:00:00Z";
const idle = { RIPOSTE_JOB_THREADS: "0" };
const table = (rows) => rows.map((row) => `${row.rank} ${row.player} ${row.rating} ${row.wins}-${row.losses}`);

test("daily tickets come back at the reset time, and granted ones last until they are spent", async (t) => {
  const { service, of, send, player } = await startArena(t, {
    players,
    time,
    settings: { tickets: { per_day: 1, reset_at: "04:00" } },
  });
  await send("ann", "bob");
  service.setTime("2030-01-01T03:59:59.999Z");
  assert.match((await send("ann", "bob", {}, 409)).detail, /no ticket left.*2030-01-01T04:00/);
  for (let i = 0; i < 2; ++i) {
    const { body } = await service.post(
      `${of("ann")}/tickets`,
      { count: 2 },
      { headers: { "Idempotency-Key": "receipt" }, expect: 200 },
    );
    assert.equal(body.left, 2);
  }
  await send("ann", "bob");
  service.setTime("2030-01-01T04:00:00Z");
  assert.deepEqual((await player("ann")).tickets, {
    left: 2,
    daily: 1,
    extra: 1,
    resets_at: "2030-01-02T04:00:00.000Z",
  });
  await send("ann", "bob");
  assert.equal((await player("ann")).tickets.extra, 1);
});

test("a rematch limit holds for one attacker and defender, within its window", async (t) => {
  const { service, send, opponents } = await startArena(t, {
    players,
    time,
    settings: { rematch: { limit: 2, hours: 1 } },
  });
  await send("ann", "bob");
  await send("ann", "bob");
  assert.match((await send("ann", "bob", {}, 409)).detail, /rematch limit/);
  assert.deepEqual(
    (await opponents("ann")).map((p) => p.player),
    ["cat"],
  );
  await send("bob", "ann");
  service.setTime("2030-01-01T04:00:00Z");
  await send("ann", "bob");
});

test("an attack can be avenged once, by its defender, in time", async (t) => {
  const { service, configure, send, fight, history, player } = await startArena(t, { players, time });
  const [first, second] = [await fight("ann", "bob"), await fight("ann", "bob")];
  assert.match((await send("bob", "ann", { revenge_of: first.id }, 409)).detail, /does not allow revenge/);
  await configure({ revenge: { hours: 1 }, tickets: { per_day: 0 } }, 200);
  await send("cat", "ann", { revenge_of: first.id }, 422);
  const revenge = await fight("bob", "ann", { revenge_of: first.id });
  assert.equal((await player("bob")).tickets.left, 0);
  assert.deepEqual(
    (await history("bob")).map((entry) => entry.can_avenge),
    [undefined, true, false],
  );
  assert.match((await send("bob", "ann", { revenge_of: first.id }, 409)).detail, /already/);
  assert.match((await send("ann", "bob", { revenge_of: revenge.id }, 409)).detail, /revenge cannot be avenged/);
  service.setTime("2030-01-01T04:00:00Z");
  assert.match((await send("bob", "ann", { revenge_of: second.id }, 409)).detail, /ran out/);
});

test("a banned or removed player leaves the board and the opponents, and their queued attacks fail", async (t) => {
  const { service, of, send, result, board, opponents, join, player } = await startArena(t, {
    players,
    time,
    env: idle,
    settings: { tickets: { per_day: 1 } },
  });
  const queued = [await send("ann", "bob"), await send("bob", "cat")];
  await service.put(`${of("ann")}/ban`, undefined, { expect: 200 });
  await service.call("DELETE", of("cat"), { expect: 204 });
  assert.deepEqual([table(await board()), await opponents("bob")], [["1 bob 1500 0-0"], []]);
  assert.equal((await join("ann", "fighter")).banned, true);
  assert.match((await send("bob", "ann", {}, 409)).detail, /banned/);

  service.setTime("2030-01-02T03:00:00Z");
  await workQueue(service, true);
  assert.deepEqual(await Promise.all(queued.map(async ({ id }) => (await result(id)).cause)), [
    "the attacker was banned",
    "the defender was removed",
  ]);
  assert.equal((await player("bob")).tickets.left, 2);
  await service.call("DELETE", `${of("ann")}/ban`, { expect: 200 });
  await service.get(of("cat"), { expect: 404 });
  await join("cat");
  assert.deepEqual(
    (await board()).map((row) => row.player),
    ["ann", "bob", "cat"],
  );
});

test("a call ends a season once: its standings freeze and ratings go halfway back", async (t) => {
  const { service, path, fight, board, history } = await startArena(t, { players });
  await fight("ann", "bob");
  for (let i = 0; i < 2; ++i)
    assert.equal((await service.post(`${path}/seasons/1/end`, undefined, { expect: 200 })).body.status, "ended");
  assert.deepEqual(table(await board()), ["1 ann 1508 0-0", "2 cat 1500 0-0", "3 bob 1492 0-0"]);
  assert.equal((await fight("ann", "cat")).season, 2);
  assert.deepEqual(table(await board("season=1")), ["1 ann 1516 1-0", "2 cat 1500 0-0", "3 bob 1484 0-1"]);
  assert.deepEqual(
    (await history("bob")).map((entry) => [entry.kind, entry.change]),
    [
      ["season", 8],
      ["defense", -16],
    ],
  );
  assert.deepEqual(
    (await service.items(`${path}/seasons`)).map((season) => season.status),
    ["open", "ended"],
  );
  await service.post(`${path}/seasons/3/end`, undefined, { expect: 404 });
});

test("attacks count in the season that they were accepted in, however late they settle", async (t) => {
  const seasons = { ends_at: "2030-01-02T00:00:00Z", length_days: 1 };
  const { service, path, of, send, result, board, join } = await startArena(t, {
    players,
    time,
    env: idle,
    settings: { seasons },
  });
  const attacks = [];
  for (const now of ["2030-01-01T23:59:59.999Z", "2030-01-02T00:00:00Z", "2030-01-03T00:00:00Z"]) {
    service.setTime(now);
    attacks.push(await send("ann", "bob"));
  }
  assert.deepEqual(
    attacks.map((attack) => attack.season),
    [1, 2, 3],
  );
  await join("late");
  await service.post(`${of("ann")}/rating`, { rating: 1 }, { expect: 503 });

  await workQueue(service, true);
  const [first, second, third] = await Promise.all(attacks.map(({ id }) => result(id)));
  assert.deepEqual([first.attacker.after, second.attacker.before], [1516, 1508]);
  near(third.attacker.before, (1500 + second.attacker.after) / 2);
  assert.deepEqual(table(await board("season=1")), ["1 ann 1516 1-0", "2 cat 1500 0-0", "3 bob 1484 0-1"]);
  assert.equal((await board()).length, 4);
  assert.equal((await service.get(`${path}/leaderboard?season=2`)).body.final, true);
});

test("a season ends on its date with no request, and a board of several slices is carried whole", async (t) => {
  const settings = { seasons: { ends_at: "2030-01-02T00:00:00Z", keep: 0 } };
  const { service, path, configure, player } = await startArena(t, { players: { ann: "giant" }, time, settings });
  const crowd = `
    WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 4500)
    INSERT INTO arena_players (id, arena_id, name, bot, defense_version) SELECT i, 1, 'p' || i, 0, 1 FROM n;
    INSERT INTO arena_defenses SELECT id, 1, (SELECT side FROM arena_defenses WHERE player_id = 1) FROM arena_players WHERE id > 1;
    INSERT INTO arena_standings (board_id, player_id, listed, offered, sort_key, rating, tie)
    SELECT 1, id, 0, 1, -id, id, id FROM arena_players WHERE id > 1`;
  await workQueue(service, true, () => sql(service, crowd));
  service.setTime("2030-02-01T00:00:00Z");
  const { body } = await service.get(`${path}/seasons/1?wait=60`);
  assert.deepEqual([body.status, body.ends_at], ["ended", "2030-01-02T00:00:00.000Z"]);
  const { rank, rating, season } = await player("p4321");
  assert.deepEqual([rank, rating, season], [4321, 1500, 2]);
  assert.equal((await configure(settings, 200)).season_ends_at, null);
});
