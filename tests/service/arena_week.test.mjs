// Snapshots, matches, groups and calendars.
import assert from "node:assert/strict";
import test from "node:test";
import { eventually, near, sql, startArena, team, workQueue } from "./support/arena.mjs";
import { startReceiver } from "./support/receiver.mjs";
import { count, inParallel, prune } from "./support/upkeep.mjs";

const players = { ann: "giant", bob: "fighter", cat: "fighter" };
const names = (rows) => rows.map(({ player }) => player);
const ranks = (rows) => rows.map(({ player, rank }) => [player, rank]);
const freeze = async ({ service, path }, key, query = "", expect = 200) =>
  (await service.post(`${path}/snapshots${query}`, { key }, { expect })).body;

test("a snapshot keeps the board of its moment, whatever happens before it is copied", async (t) => {
  const arena = await startArena(t, { players });
  const { service, path, of, board, fight, rate, join } = arena;
  await fight("ann", "bob");
  const then = await board();
  await workQueue(service, false);
  const taken = await freeze(arena, "monday", "?wait=0", 202);
  await rate("bob", 2000);
  await join("dan");
  await service.put(`${of("cat")}/group`, { group: "gold" }, { expect: 200 });
  await service.put(`${of("ann")}/ban`, undefined, { expect: 200 });
  await service.post(`${path}/seasons/1/end?wait=0`, undefined, { expect: 202 });
  await workQueue(service, true);

  assert.deepEqual(await freeze(arena, "monday"), { ...taken, status: "ready", players: 3 });
  assert.deepEqual(await board(`snapshot=${taken.id}&limit=2`), then);
  assert.deepEqual(await board("snapshot=monday"), then);
  assert.equal((await service.items(`${path}/snapshots`)).length, 1);
  await service.get(`${path}/leaderboard?snapshot=tuesday`, { expect: 404 });
});

test("a daily snapshot is taken at its local time, before any later write; it is announced, and pruned", async (t) => {
  const receiver = await startReceiver(t);
  const settings = { time_zone: "Europe/Berlin", snapshots: { daily_at: "04:00" } };
  const options = { time: "2020-03-28T02:00:00Z", args: ["--webhook-host", "127.0.0.1"] };
  const { service, path, board, rate } = await startArena(t, { players, settings, ...options });
  await service.put("/v1/webhooks/all", { url: receiver.url }, { expect: 201 });
  await rate("bob", 1600);
  service.setTime("2020-03-28T03:00:01Z");
  await rate("cat", 1700);
  // The clocks go forward in the night.
  service.setTime("2020-03-29T02:00:01Z");
  const taken = await eventually(async () => {
    const all = await service.items(`${path}/snapshots`);
    return all.length === 2 && all.every(({ status }) => status === "ready") && all;
  });
  assert.deepEqual(taken.map((each) => each.taken_at), ["2020-03-29T02:00:00.000Z", "2020-03-28T03:00:00.000Z"]);
  assert.deepEqual(names(await board(`snapshot=${taken[1].id}`)), ["bob", "ann", "cat"]);
  assert.deepEqual(names(await board(`snapshot=${taken[0].id}`)), ["cat", "bob", "ann"]);
  await eventually(() => receiver.got.length === 2 && count(service, "webhook_deliveries") === 0);
  assert.deepEqual(receiver.got.map(({ text }) => JSON.parse(text).data.id).sort(), taken.map(({ id }) => id).sort());

  assert.equal((await prune(service, "2020-03-29T00:00:00Z")).snapshots, 1);
  assert.deepEqual(await service.items(`${path}/snapshots`), [taken[0]]);
  assert.equal(sql(service, "SELECT count(*) FROM arena_standings WHERE board_id < 0"), "3");
});

test("a match is fought team against team until it is decided, and settles once for one ticket", async (t) => {
  const { service, of, fight, send, player, history } = await startArena(t, { settings: { tickets: { per_day: 3 } } });
  await service.put(of("ann"), { defense: ["giant", "fighter", "giant"].map(team) }, { expect: 201 });
  await service.put(of("bob"), { defense: ["fighter", "giant", "fighter"].map(team) }, { expect: 201 });
  const match = await fight("ann", "bob", { best_of: 3, tags: { mode: "cup" } });
  assert.deepEqual(match.battles.map(({ outcome }) => outcome), ["party", "enemy", "party"]);
  assert.deepEqual([match.outcome, match.attacker.after, match.battle], ["party", 1516, match.battles[2].id]);
  assert.equal((await service.items("/v1/battles?tag=mode:cup")).length, 3);
  assert.equal((await player("ann")).tickets.left, 2);
  assert.equal((await history("ann")).length, 1);

  const swept = await fight("bob", "ann", { best_of: 3, party: team("statue") });
  assert.deepEqual(swept.battles.map(({ outcome }) => outcome), ["enemy", "enemy"]);
  await send("ann", "bob", { best_of: 10 }, 422);
});

test("a backend settles a result of its own, and adds to a rating without losing a change", async (t) => {
  const { service, of, fight, send, player } = await startArena(t, { players });
  const duel = await fight("bob", "ann", { outcome: "party" });
  assert.deepEqual([duel.reported, duel.battle, duel.attacker.after], [true, undefined, 1516]);
  assert.equal(count(service, "battles"), 0);
  await send("bob", "ann", { outcome: "party", best_of: 3 }, 422);

  await inParallel(40, () => service.post(`${of("cat")}/rating`, { add: 5 }, { expect: 200 }));
  assert.equal((await player("cat")).rating, 1700);
  await service.post(`${of("cat")}/rating`, { add: 5, rating: 1 }, { expect: 422 });
});

for (const system of ["elo", "ladder"]) {
  test(`each group has its own ranks and opponents, and a move keeps the rest: ${system}`, async (t) => {
    const settings = { rating: { system }, tickets: { per_day: 5 } };
    const { service, path, of, join, fight, send, board, player, opponents, history } = await startArena(t, { settings });
    for (const [id, group] of [["ann", "gold"], ["bob", "gold"], ["cat", "tin"], ["d,e", "tin"]]) {
      await join(id, id === "bob" ? "giant" : "fighter", { group });
    }
    await fight("bob", "ann");
    assert.deepEqual(ranks(await board("group=gold")), [["bob", 1], ["ann", 2]]);
    assert.deepEqual(names(await opponents("cat")), ["d,e"]);
    await send("cat", "ann", {}, 409);

    const before = await player("bob");
    const { body: moved } = await service.put(`${of("bob")}/group`, { group: "tin" }, { expect: 200 });
    assert.deepEqual([moved.group, moved.wins, moved.tickets], ["tin", 1, before.tickets]);
    assert.equal((await history("bob")).filter(({ kind }) => kind === "attack").length, 1);
    await eventually(async () => (await player("ann")).rating === (system === "elo" ? 1484 : 1));
    assert.deepEqual(await service.items(`${path}/groups`), [{ group: "gold", players: 1 }, { group: "tin", players: 3 }]);
    assert.deepEqual(names(await board("players=ann,nobody&player=d,e")).sort(), ["ann", "d,e"]);

    await service.post(`${path}/seasons/1/end`, undefined, { expect: 200 });
    assert.deepEqual(names(await board("group=tin")), names(await board("group=tin&season=1")));
    assert.equal((await board("around=cat")).length, 3);
  });
}

test("resets and seasons follow a time zone's calendar", async (t) => {
  const time_zone = "America/New_York";
  const settings = { time_zone, tickets: { per_day: 1, reset_at: "05:00" }, seasons: { every: "month" } };
  const { service, path, player, fight, configure } = await startArena(t, { players, settings, time: "2030-11-02T12:00:00Z" });
  const arena = async () => (await service.get(path)).body;
  assert.equal((await arena()).season_ends_at, "2030-12-01T05:00:00.000Z");
  await fight("ann", "bob");
  // That night has 25 hours.
  assert.equal((await player("ann")).tickets.resets_at, "2030-11-03T10:00:00.000Z");
  service.setTime("2030-11-03T09:30:00Z");
  assert.equal((await player("ann")).tickets.left, 0);
  service.setTime("2030-12-01T05:00:00Z");
  await eventually(async () => (await arena()).season_ends_at === "2031-01-01T05:00:00.000Z");

  const weekly = await configure({ ...settings, seasons: { every: "week", starts_on: "friday", starts_at: "18:00" } }, 200);
  assert.equal(weekly.season_ends_at, "2030-12-06T23:00:00.000Z");
  for (const zone of ["Mars/Olympus", "../../etc/passwd", "/etc/localtime", ""]) await configure({ ...settings, time_zone: zone }, 422);
});

test("a floor holds ratings up, and a tie may go to whoever reached the rating first", async (t) => {
  const { fight, rate, board } = await startArena(t, { players, settings: { rating: { floor: 1490, ties: "reached" } } });
  const { attacker, defender } = await fight("ann", "bob");
  near(attacker.after, 1516);
  assert.equal(defender.after, 1490);
  for (const id of ["cat", "bob", "ann"]) await rate(id, 1800);
  assert.deepEqual(ranks(await board()), [["cat", 1], ["bob", 2], ["ann", 3]]);
});

test("history filters by role, and opponents leave out those named", async (t) => {
  const { service, of, fight } = await startArena(t, { players });
  for (const pair of [["ann", "bob"], ["cat", "ann"], ["ann", "cat"]]) await fight(...pair);
  const opponentsAs = async (role) => (await service.items(`${of("ann")}/history?role=${role}&limit=1`)).map(({ opponent }) => opponent);
  assert.deepEqual([await opponentsAs("attacker"), await opponentsAs("defender")], [["cat", "bob"], ["cat"]]);
  assert.deepEqual(names((await service.get(`${of("ann")}/opponents?exclude=bob,nobody`)).body.items), ["cat"]);
});

test("a deleted arena frees its name, fails its queue and leaves no board", async (t) => {
  const arena = await startArena(t, { players });
  const { service, path, fight, send, configure, board } = arena;
  const { battle } = await fight("ann", "bob");
  await freeze(arena, "last");
  await workQueue(service, false);
  await send("bob", "cat");
  await service.call("DELETE", path, { expect: 204 });
  await service.get(path, { expect: 404 });
  await configure({}, 201);
  await workQueue(service, true);
  await eventually(() => count(service, "jobs") === 0);
  assert.deepEqual([await board(), await service.items(`${path}/settlements`)], [[], []]);
  for (const table of ["arena_standings", "arena_defenses", "arena_snapshots"]) assert.equal(count(service, table), 0);
  const attacks = (await service.items("/v1/results?type=attack")).map(({ data }) => [data.arena, data.cause]);
  assert.deepEqual(attacks, [["pit", undefined], ["pit", "the arena was deleted"]]);
  await service.get(`/v1/battles/${battle}`, { expect: 200 });
});
