// Rules in production, the audit trail, and data out.
import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { makeKey } from "./support/access.mjs";
import { arenaRules, eventually, startArena, team } from "./support/arena.mjs";
import { breakInserts, dump } from "./support/database.mjs";
import { duel } from "./support/game.mjs";
import { lineFor } from "./support/monitoring.mjs";
import { begin, match, send } from "./support/played.mjs";
import { startService } from "./support/service.mjs";
import { beside, prune } from "./support/upkeep.mjs";

const players = { ann: "giant", bob: "fighter" };
const publish = async (service, change) => {
  const rules = arenaRules();
  change(rules.templates);
  return (await service.put("/v1/rulesets/game", rules, { expect: 201 })).body;
};
const surrender = (service, battle) => send(service, battle, { side: "party", surrender: true });

test("a publish lists what it leaves behind, and an arena follows unless a defense would break", async (t) => {
  const { service, path, configure, join: save } = await startArena(t, { players });
  const open = await begin(service, match("commands", "auto", { ruleset: "game" }));
  const second = await publish(service, (all) => (all.giant.attributes.speed = 21));
  assert.deepEqual(second.left_behind, {
    arenas: [{ arena: "pit", version: 1, status: "pinned" }],
    open_battles: { ids: [open.id], count: 1 },
  });
  const arena = async () => (await service.get(path)).body;
  assert.deepEqual((await arena()).behind, { latest: 2, status: "pinned" });

  await configure({ follow_latest: true }, 200);
  assert.deepEqual((await publish(service, (all) => (all.giant.attributes.speed = 22))).left_behind.arenas, []);
  const breaking = await publish(service, (all) => delete all.giant);
  assert.deepEqual(breaking.left_behind.arenas, [{ arena: "pit", version: 3, status: "blocked", player: "ann" }]);
  await save("ann", "fighter");
  await eventually(async () => (await arena()).ruleset.version === 4);
  await publish(service, () => {});
  assert.deepEqual([(await arena()).ruleset.version, (await arena()).behind], [5, undefined]);
});

test("rules can be named by their hash", async (t) => {
  const { service, configure } = await startArena(t);
  const { hash } = (await service.get("/v1/rulesets/game")).body;
  await publish(service, (all) => delete all.giant);
  for (const ruleset of [hash, `game@${hash}`]) {
    assert.deepEqual((await begin(service, { ...duel(), ruleset })).ruleset, { name: "game", version: 1, hash });
    assert.equal((await service.get(`/v1/rulesets/${ruleset}`)).body.version, 1);
    assert.equal((await configure({ ruleset }, 200)).ruleset.version, 1);
  }
  await service.post("/v1/battles", { ...duel(), ruleset: "0".repeat(64) }, { expect: 422 });
});

test("the audit trail says who changed what, and holds no secret", async (t) => {
  const options = { players, settings: { tickets: { per_day: 1 } }, args: ["--webhook-host", "127.0.0.1"] };
  const { service, of } = await startArena(t, options);
  const { key } = makeKey(service, "ops", "admin", "--note", "for the night shift");
  const game = makeKey(service, "game", "play");
  service.key = key;
  await service.post(`${of("ann")}/rating?note=compensation`, { rating: 2500 }, { expect: 200 });
  await service.put(`${of("bob")}/ban`, undefined, { expect: 200 });
  const { body: hook } = await service.put("/v1/webhooks/h", { url: "http://127.0.0.1:9/t0ken", enabled: false });
  await service.put(`${of("ann")}/ban?note=${key}`, undefined, { expect: 422 });
  service.key = game.key;
  for (let tries = 0; tries < 2; tries++) {
    await service.post(`${of("ann")}/tickets`, { count: 999 }, { expect: 200, headers: { "Idempotency-Key": "gift" } });
  }
  for (const path of ["/v1/audit", "/v1/players/ann"]) await service.get(path, { expect: 403 });

  service.key = key;
  const entries = await service.items("/v1/audit?limit=3");
  assert.deepEqual(entries.map(({ action, via, key: name }) => `${action} ${name ?? via}`).reverse(), [
    "ruleset.publish api", "arena.create api", "key.create command", "key.create command",
    "player.rating ops", "player.ban ops", "webhook.configure ops", "player.tickets game",
  ]);
  const [rating] = await service.items("/v1/audit?player=ann&key=ops");
  assert.deepEqual(
    [rating.target, rating.before.rating, rating.after.rating, rating.note],
    [{ arena: "pit", player: "ann" }, 1500, 2500, "compensation"],
  );
  for (const secret of [key, game.key, hook.secret, "t0ken"]) assert.ok(!JSON.stringify(entries).includes(secret));
});

test("a change whose audit entry can't be stored is not made", async (t) => {
  const { service, of, player } = await startArena(t, { players });
  breakInserts(service, "audit");
  await service.post(`${of("ann")}/rating`, { rating: 2500 }, { expect: 500 });
  assert.equal((await player("ann")).rating, 1500);
});

test("one call gives a player's data, and erasure leaves none of it", async (t) => {
  const id = "zelda-7";
  const { service, path, of, fight, rate } = await startArena(t, { players: { ...players, [id]: "fighter" } });
  await fight(id, "ann");
  await fight("ann", "bob", { tags: { coach: id } });
  await fight("ann", "bob");
  await rate(id, 1000);
  await service.put(`${of("bob")}/ban?note=${encodeURIComponent(`reported by ${id} today`)}`, undefined, { expect: 200 });
  await service.post(`${path}/snapshots`, {}, { expect: 200 });
  await begin(service, { ...duel(), party: { id, ...team() } });

  const data = async () => (await service.get(`/v1/players/${id}`, { expect: 200 })).body;
  const { arenas, ...lists } = await data();
  assert.deepEqual(["history", "attacks", "battles", "audit"].map((name) => lists[name].length), [2, 2, 3, 1]);
  assert.deepEqual([arenas[0].defenses, arenas[0].standings.length], [[{ version: 1, defense: team() }], 2]);
  assert.deepEqual(lists.battles[2].party, team());

  const { body } = await service.call("DELETE", `/v1/players/${id}?note=${id}`, { expect: 200 });
  assert.deepEqual([body.attacks, body.audit_entries], [1, 2]);
  assert.deepEqual(await data(), { player: id, arenas: [], history: [], attacks: [], battles: [], audit: [] });
  assert.ok(!dump(service).includes(id));
  assert.equal((await service.items("/v1/audit?action=player.erase")).length, 1);
});

test("the results hold every battle once it has finished, with attacks and ratings", async (t) => {
  const { service, fight } = await startArena(t, { players, time: "2020-01-01T00:00:00Z" });
  const slow = await begin(service, match("commands"));
  const quick = await begin(service, duel());
  const { body: first } = await service.get("/v1/results");
  assert.deepEqual(first.items.map(({ data }) => data.id), [quick.id]);

  const waiting = service.get(`/v1/results?wait=60&cursor=${first.resume}`);
  await surrender(service, slow);
  const { body: second } = await waiting;
  assert.deepEqual(second.items.map(({ data }) => data.id), [slow.id]);
  const attack = await fight("ann", "bob");
  const { items } = (await service.get(`/v1/results?cursor=${second.resume}`)).body;
  assert.deepEqual(items.map(({ type }) => type), ["battle", "attack", "rating", "rating"]);
  assert.deepEqual([items[1].data, items[3].data.player, items[3].data.change], [attack, "bob", -16]);
  assert.deepEqual((await service.items("/v1/battles/finished")).map(({ id }) => id), [slow.id]);

  await prune(service, "2020-01-02T00:00:00Z");
  await service.get(`/v1/results?cursor=${first.resume}`, { expect: 410 });
});

test("an export that resumes gets a battle that was open at the last one", async (t) => {
  const { service, fight } = await startArena(t, { players });
  const run = (what, ...flags) => beside(service, "export", "--what", what, "--resume", join(service.folder, what), ...flags);
  const ids = async () => (await run("battles")).split("\n").filter(Boolean).map((line) => JSON.parse(line).id);
  const settle = () => service.get("/v1/results");
  const slow = await begin(service, match("commands"));
  const attack = await fight("ann", "bob");
  await settle();
  assert.deepEqual(await ids(), [attack.battle]);
  await surrender(service, slow);
  await settle();
  assert.deepEqual([await ids(), await ids()], [[slow.id], []]);
  assert.deepEqual(JSON.parse(await run("attacks")), attack);
  const [head, ...rows] = (await run("ratings", "--format", "csv")).trim().split(/\r?\n/);
  assert.equal(head.replaceAll('"', ""), "id,at,arena,season,player,group,kind,before,after,change,attack");
  assert.match(rows[1], /"bob",,"defense",1500,1484,-16,/);
});

test("a player's wins and losses can be searched, on whichever side they were", async (t) => {
  const { service, fight } = await startArena(t, { players });
  const lost = [await fight("ann", "bob"), await fight("bob", "ann")].map(({ battle }) => battle).reverse();
  const found = async (query) => (await service.items(`/v1/battles?${query}`)).map(({ id }) => id);
  assert.deepEqual([await found("participant=bob&result=lost"), await found("participant=bob&result=won")], [lost, []]);
  await service.get("/v1/battles?result=lost", { expect: 422 });
});

test("a request's traceparent reaches its log line, unless it is ill-formed", async (t) => {
  const service = await startService(t);
  const logged = async (traceparent) => (await lineFor(service, await service.get("/v1/arenas", { headers: { traceparent } }))).traceparent;
  const trace = `00-${"4b".repeat(16)}-${"0f".repeat(8)}-01`;
  assert.deepEqual([await logged(trace), await logged(`${trace}"`)], [trace, undefined]);
});
