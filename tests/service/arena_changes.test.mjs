// No change to an arena or a player may drop or overwrite what the caller did not mean to.
import assert from "node:assert/strict";
import test from "node:test";
import { arenaRules, startArena, team, workQueue } from "./support/arena.mjs";

const settings = {
  rating: { k: 16 },
  tickets: { per_day: 5, reset_at: "04:00" },
  rematch: { limit: 2 },
  seasons: { length_days: 7 },
};
const players = { ann: "giant", bob: "fighter" };
const pointers = ({ errors }) => errors.map((error) => error.pointer).sort();

async function startConfigured(t) {
  const arena = await startArena(t, { settings, players });
  const { service, path } = arena;
  const patch = async (body, expect = 200, { query = "", headers } = {}) =>
    (await service.call("PATCH", path + query, { body, expect, headers })).body;
  return { ...arena, patch, read: async () => (await service.get(path, { expect: 200 })).body };
}

test("a PUT that would drop a setting is refused, unless it names it as null", async (t) => {
  const { configure, read } = await startConfigured(t);
  const before = await read();
  assert.deepEqual(pointers(await configure({}, 422)), ["/rating", "/rematch", "/seasons", "/tickets"]);
  const partial = { ...settings, tickets: { per_day: 9 }, seasons: { keep: 1 } };
  assert.deepEqual(pointers(await configure(partial, 422)), ["/seasons/length_days", "/tickets/reset_at"]);
  assert.deepEqual(await read(), before);

  const after = await configure({ rating: null, tickets: { per_day: 9, reset_at: null }, rematch: null, seasons: { length_days: null } }, 200);
  assert.deepEqual(
    [after.rating.k, after.tickets, after.rematch, after.season_ends_at],
    [32, { per_day: 9, reset_at: "00:00" }, undefined, null],
  );
});

test("a GET's body can be put back, as it is or changed", async (t) => {
  const { service, path, read } = await startConfigured(t);
  await service.put("/v1/rulesets/game", { ...arenaRules(), battle: { max_rounds: 9 } }, { expect: 201 });
  const { body, headers } = await service.get(path);
  const same = (await service.put(path, body, { expect: 200 })).body;
  await service.put(path, same, { expect: 200 });
  assert.deepEqual(await read(), body);

  await service.put(path, { ...body, revenge: {} }, { headers: { "If-Match": headers.etag }, expect: 200 });
  assert.deepEqual(await read(), { ...body, version: 2, revenge: { hours: 48, free: true } });
  const repin = async (ruleset, expect) => (await service.put(path, { ...body, revenge: {}, ruleset }, { expect })).body;
  assert.deepEqual(pointers(await repin({ ...body.ruleset, version: 2 }, 422)), ["/ruleset/hash"]);
  assert.equal((await repin({ name: "game", version: 2 }, 200)).ruleset.version, 2);
});

test("a PATCH changes only what it names, and keeps the pinned rules", async (t) => {
  const { service, patch, read } = await startConfigured(t);
  await service.put("/v1/rulesets/game", { ...arenaRules(), battle: { max_rounds: 9 } }, { expect: 201 });
  const before = await read();
  assert.equal((await patch({ tickets: null }, 200, { query: "?dry_run=true" })).tickets, undefined);
  assert.deepEqual(pointers(await patch({ ticket: null, tickets: { per_day: -1 }, revenge: { hour: 1 } }, 422)), [
    "/revenge/hour",
    "/ticket",
    "/tickets/per_day",
  ]);
  await patch({ ruleset: null }, 422);
  await patch([], 422);
  await patch({ rating: { system: "glicko2" } }, 409);
  await patch({ rematch: null }, 412, { headers: { "If-Match": '"7"' } });
  await service.call("PATCH", "/v1/arenas/other", { body: { ruleset: "game" }, expect: 404 });
  assert.deepEqual(await read(), before);

  await Promise.all([patch({ tickets: { per_day: 7 } }), patch({ rematch: null }), patch({ rating: { start: 1000 } })]);
  const { rematch, ...rest } = before;
  assert.ok(rematch);
  assert.deepEqual(await read(), {
    ...rest,
    version: 4,
    tickets: { per_day: 7, reset_at: "04:00" },
    rating: { ...before.rating, start: 1000 },
  });
  assert.equal((await patch({ ruleset: "game" })).ruleset.version, 2);
});

test("naming a rating system drops only the settings that it does not have", async (t) => {
  const { service, path, configure } = await startArena(t, { settings: { rating: { k: 16, start: 1000 } } });
  const patch = async (rating) => (await service.call("PATCH", path, { body: { rating }, expect: 200 })).body.rating;
  assert.deepEqual(pointers(await configure({ rating: { system: null } }, 422)), ["/rating/k", "/rating/start"]);
  assert.deepEqual(await patch({ system: null }), { system: "elo", k: 16, start: 1000, defender_loss_weight: 1 });
  const { start, k, tau } = await patch({ system: "glicko2" });
  assert.deepEqual([start, k, tau], [1000, undefined, 0.5]);
  assert.deepEqual(await patch({ system: "ladder" }), { system: "ladder" });
});

test("a defense and an attack's party are kept whole", async (t) => {
  const arena = await startArena(t);
  const { service, of } = arena;
  const rules = { ...arenaRules(), buffs: { banner: { covers: "team", modifiers: [{ attribute: "max_hp", add: 900 }] } } };
  await service.put("/v1/rulesets/game", rules, { expect: 201 });
  await arena.configure({}, 200);
  const side = { ...team(), buffs: ["banner"], name: "The Wall", meta: { guild: 7 } };
  await arena.join("ann", "fighter");
  assert.deepEqual((await service.put(of("bob"), { defense: side }, { expect: 201 })).body.defense, side);
  assert.deepEqual((await arena.opponents("ann"))[0].defense, side);

  const maxHp = async ({ battle }) => (await service.get(`/v1/battles/${battle}`)).body.units.map((unit) => unit.max_hp);
  assert.deepEqual(await maxHp(await arena.fight("ann", "bob")), [100, 1000]);
  assert.deepEqual(await maxHp(await arena.fight("bob", "ann")), [1000, 100]);
  await workQueue(service, false);
  const queued = await arena.send("ann", "bob", { party: { ...side, id: "someone else" } });
  await workQueue(service, true);
  const settled = await arena.result(queued.id);
  assert.deepEqual(await maxHp(settled), [1000, 1000]);
  assert.equal((await service.get(`/v1/battles/${settled.battle}/input`)).body.party.id, "ann");

  assert.deepEqual((await arena.configure({ ruleset: "game@1" }, 200)).broken.map((each) => each.player), ["bob"]);
  assert.equal((await service.put(of("bob"), { defense: team() })).body.defense_version, 2);
});

test("a player's ETag follows their rating, and every change to them heeds If-Match", async (t) => {
  const { service, of, fight, join, rate, player } = await startArena(t, { players, settings });
  const tag = async () => (await service.get(of("bob"))).headers.etag;
  const call = (method, rest, body, etag, expect) => service.call(method, of("bob") + rest, { body, headers: { "If-Match": etag }, expect });
  const stale = await tag();
  await fight("ann", "bob");
  assert.notEqual(await tag(), stale);

  const before = await player("bob");
  for (const etag of [stale, '"2"', '"nonsense"']) {
    await call("DELETE", "", undefined, etag, 412);
    await call("POST", "/rating", { rating: 1 }, etag, 412);
    await call("POST", "/tickets", { count: 1 }, etag, 412);
    await call("PUT", "/ban", undefined, etag, 412);
    await call("PUT", "", { defense: team("giant") }, etag, 412);
  }
  assert.deepEqual(await player("bob"), before);

  // A rank changes with other players, which is no change to this one.
  const current = await tag();
  await join("cat", "fighter");
  await rate("cat", 3000);
  assert.notEqual(await tag(), current);
  await call("POST", "/rating", { rating: 1200 }, current, 200);
  await call("POST", "/rating", { rating: 1300 }, current, 412);

  await call("PUT", "", { defense: team("giant") }, '"1"', 200);
  await call("PUT", "", { defense: team("statue") }, "1", 412);
  await call("DELETE", "", undefined, await tag(), 204);
});
