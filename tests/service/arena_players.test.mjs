import assert from "node:assert/strict";
import test from "node:test";
import glicko2 from "glicko2";
import { arenaRules, eventually, near, sql, startArena, team, workQueue } from "./support/arena.mjs";

const ids = (rows) => rows.map((row) => row.player);

test("an arena's settings are checked, spelt out and versioned", async (t) => {
  const { service, path, configure } = await startArena(t, { players: { ann: "fighter" } });
  const { body } = await service.get(path, { expect: 200 });
  assert.deepEqual(body.rating, { system: "elo", k: 32, start: 1500, defender_loss_weight: 1 });
  assert.deepEqual([body.players, body.tickets, body.season_ends_at], [1, undefined, null]);
  assert.deepEqual(await service.items("/v1/arenas"), [body]);
  assert.equal((await configure({ rating: body.rating }, 200)).version, 1);
  assert.equal((await configure({ rating: { k: 16 } }, 200)).version, 2);
  await service.put(path, { ruleset: "game" }, { headers: { "If-Match": '"1"' }, expect: 412 });
  await configure({ rating: { system: "ladder" } }, 409);
  await configure({ seasons: { ends_at: "2001-01-01T00:00:00Z" } }, 422);
  const { errors } = await configure(
    { ruleset: "gane", rating: { tau: 1, k: -1 }, tickets: { reset_at: "25:00" } },
    422,
  );
  assert.deepEqual(errors.map((error) => error.pointer).sort(), [
    "/rating/k",
    "/rating/tau",
    "/ruleset",
    "/tickets/per_day",
    "/tickets/reset_at",
  ]);
});

test("a defense is checked and versioned, under any id", async (t) => {
  const { service, of, join } = await startArena(t);
  const id = "guild/é ?'1";
  await service.put(of(id), { defense: team() }, { expect: 201 });
  assert.equal((await join(id, "fighter")).defense_version, 1);
  const withNull = await service.put(of(id), { defense: { ...team("fighter"), buffs: null } }, { expect: 200 });
  assert.deepEqual([withNull.body.defense_version, withNull.body.defense], [1, team("fighter")]);
  const saved = await join(id, "giant");
  assert.deepEqual([saved.player, saved.defense_version, saved.defense], [id, 2, team("giant")]);
  await service.put(of(id), { defense: team() }, { headers: { "If-Match": '"1"' }, expect: 412 });
  assert.equal((await join("bob", "gaint")).errors[0].pointer, "/defense/units/0/template");
  await service.get(of("bob"), { expect: 404 });
  await service.put(of("x".repeat(129)), { defense: team() }, { expect: 422 });
});

test("new rules report the defenses that they break, which are out of play until saved again", async (t) => {
  const players = { ann: "fighter", bob: "giant", cat: "giant" };
  const { service, path, configure, join, opponents, send, fight, board, player } = await startArena(t, { players });
  const rules = arenaRules();
  delete rules.templates.giant;
  await service.put("/v1/rulesets/game", rules, { expect: 201 });
  assert.equal((await fight("ann", "bob")).ruleset.version, 1);

  const { body: dry } = await service.put(`${path}?dry_run=true`, { ruleset: "game" }, { expect: 200 });
  assert.deepEqual([dry.broken_count, ids(dry.broken)], [2, ["bob", "cat"]]);
  assert.match(dry.broken[0].errors[0].detail, /'giant'/);
  assert.equal((await opponents("ann")).length, 2);

  assert.deepEqual((await configure({}, 200)).broken, dry.broken);
  assert.deepEqual([await opponents("ann"), ids(await board())], [[], ["bob", "cat", "ann"]]);
  assert.match((await send("ann", "bob", {}, 409)).detail, /must be saved again/);
  await send("bob", "ann", {}, 409);
  await fight("bob", "ann", { party: team() });
  await join("bob", "fighter");
  assert.deepEqual(ids(await opponents("ann")), ["bob"]);

  // As after a crash in the middle of the check.
  const unchecked =
    "UPDATE arena_players SET defense_broken = 0; UPDATE arenas SET recheck_after = 0; UPDATE jobs SET run_at = 0";
  await workQueue(service, false, () => sql(service, unchecked));
  await send("ann", "cat", {}, 409);
  await workQueue(service, true);
  await eventually(async () => (await player("cat")).defense_broken);

  assert.equal((await configure({ ruleset: "game@1" }, 200)).broken_count, 0);
  assert.equal((await opponents("ann")).length, 2);
});

test("Elo keeps fractions, counts draws, and can spare the defender", async (t) => {
  const { configure, rate, fight, history, player } = await startArena(t, {
    players: { ann: "statue", bob: "statue" },
  });
  assert.deepEqual(await rate("bob", 1900), { before: 1500, after: 1900 });
  const draw = await fight("ann", "bob");
  near(draw.attacker.after, 1500 + 32 * (1 / 2 - 1 / 11));
  near(draw.attacker.after + draw.defender.after, 3400);
  assert.equal((await player("bob")).draws, 1);

  await configure({ rating: { defender_loss_weight: 0.25 } }, 200);
  await rate("bob", draw.attacker.after);
  const { attacker, defender } = await fight("ann", "bob", { party: team("giant") });
  near(attacker.after - attacker.before, 16);
  near(defender.after - defender.before, -4);
  assert.deepEqual(
    (await history("bob")).map((entry) => entry.result ?? entry.kind),
    ["loss", "adjustment", "draw", "adjustment"],
  );
});

test("Glicko-2 agrees with npm's glicko2, with each battle as a rating period", async (t) => {
  const players = { ann: "fighter", bob: "fighter", cat: "statue", dan: "statue" };
  const { fight, player, rate } = await startArena(t, { players, settings: { rating: { system: "glicko2" } } });
  await rate("cat", 2100, { deviation: 40, volatility: 0.09 });
  const names = Object.keys(players);
  for (let i = 0; i < 24; ++i) {
    const pair = [names[i % 4], names[(i + 1 + (i % 3)) % 4]];
    const reference = new glicko2.Glicko2({ tau: 0.5 });
    const twins = (await Promise.all(pair.map(player))).map((p) =>
      reference.makePlayer(p.rating, p.deviation, p.volatility),
    );
    const { outcome } = await fight(...pair);
    reference.updateRatings([[...twins, { party: 1, draw: 0.5, enemy: 0 }[outcome]]]);
    for (const [side, twin] of twins.entries()) {
      const { rating, deviation, volatility } = await player(pair[side]);
      near(rating, twin.getRating(), 1e-3);
      near(deviation, twin.getRd(), 1e-3);
      near(volatility, twin.getVol(), 1e-6);
    }
  }
});

test("on a ladder, newcomers start last, and only a win from below swaps places", async (t) => {
  const players = { ann: "fighter", bob: "statue", cat: "giant" };
  const { board, fight, rate } = await startArena(t, { players, settings: { rating: { system: "ladder" } } });
  await fight("ann", "bob");
  await fight("bob", "ann");
  assert.deepEqual(ids(await board()), ["ann", "bob", "cat"]);
  assert.deepEqual((await fight("cat", "ann")).attacker, { id: "cat", before: 3, after: 1 });
  assert.deepEqual(ids(await board()), ["cat", "bob", "ann"]);
  await rate("bob", 1);
  assert.deepEqual(
    (await board()).map((row) => [row.player, row.rating]),
    [
      ["bob", 1],
      ["cat", 2],
      ["ann", 3],
    ],
  );
});

test("the leaderboard breaks ties by who joined first, and shows a player's neighbours", async (t) => {
  const order = ["g", "f", "e", "d", "c", "b", "a"];
  const { service, path, board, rate } = await startArena(t, {
    players: Object.fromEntries(order.map((id) => [id, "fighter"])),
  });
  await rate("c", 1500.5);
  assert.deepEqual(
    (await board("limit=2")).map((row) => `${row.rank}${row.player}`),
    ["1c", "2g", "3f", "4e", "5d", "6b", "7a"],
  );
  const around = async (id) =>
    (await service.get(`${path}/leaderboard?limit=3&around=${id}`, { expect: 200 })).body.items.map((row) => row.rank);
  assert.deepEqual(
    [await around("c"), await around("e"), await around("a")],
    [
      [1, 2, 3],
      [3, 4, 5],
      [5, 6, 7],
    ],
  );
});

test("opponents span three difficulties, vary among equals, and include bots, which have no rank", async (t) => {
  const { service, path, join, rate, opponents, board } = await startArena(t, { players: { me: "fighter" } });
  assert.deepEqual(await opponents("me"), []);
  assert.equal((await join("bot", "statue", { bot: true })).rank, null);
  assert.deepEqual(
    (await opponents("me")).map((p) => [p.player, p.defense, p.defense_version]),
    [["bot", team("statue"), 1]],
  );
  assert.deepEqual(ids(await board()), ["me"]);
  await service.get(`${path}/leaderboard?around=bot`, { expect: 404 });

  for (const [n, rating] of [1500, 1500, 1500, 1500, 1600, 1400, 2500, 500].entries()) {
    await join(`p${n}`);
    await rate(`p${n}`, rating);
  }
  const equals = new Set();
  for (let i = 0; i < 40; ++i) {
    const found = await opponents("me");
    assert.deepEqual(
      found.map((p) => `${p.difficulty} ${p.rating}`),
      ["harder 1600", "equal 1500", "easier 1400"],
    );
    equals.add(found[1].player);
  }
  assert.ok(equals.size >= 3 && !equals.has("me"));
  assert.equal(new Set(ids(await opponents("me", 30))).size, 9);
});
