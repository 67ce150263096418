import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { eventually, startArena, team, workQueue } from "./support/arena.mjs";
import { riposte, scratch } from "./support/command.mjs";
import { dump, onPostgres } from "./support/database.mjs";
import { duel } from "./support/game.mjs";
import { begin, editBlob, lootMatch, match, playOut, send, sqlite } from "./support/played.mjs";
import { startService } from "./support/service.mjs";
import { assertSound, beside, count, inParallel } from "./support/upkeep.mjs";

// It needs escaping in JSON, in a path and in a LIKE. No escaping changes its mark.
const MARK = "zq7xk";
const GONE = `${MARK} "é"/%`;
const ERASED = "[erased]";

const erase = async (service, id, query = "") =>
  (await service.call("DELETE", `/v1/players/${encodeURIComponent(id)}${query}`, { expect: 200 })).body;
const side = (id, labels, unit) => ({ id, ...labels, units: [{ id: "knight", template: "fighter", ...unit }] });
const read = async (service, path) => (await service.get(path, { expect: 200 })).body;

/** Where the mark stands: the tables, each decompressed blob, and the bytes of a backup. */
async function placesOfMark(service) {
  const places = new Set();
  for (const line of dump(service).split("\n")) {
    if (line.includes(MARK) || line.includes(Buffer.from(MARK).toString("hex"))) places.add(line.split(" ")[2]);
  }
  const input = Buffer.from(sqlite(service, "SELECT hex(data) FROM battle_blobs").replaceAll("\n", ""), "hex");
  if (execFileSync("zstd", ["-dc"], { input }).includes(MARK)) places.add("blobs");
  if ((await beside(service, "export", "--events")).includes(MARK)) places.add("events");
  if (onPostgres) return [...places].sort();
  const copy = join(scratch(), "copy.db");
  await beside(service, "backup", copy);
  if (readFileSync(copy).includes(MARK)) places.add("backup");
  return [...places].sort();
}

for (const [how, eraseBy] of [
  ["the route", (service, dry) => erase(service, GONE, `?dry_run=${dry}`)],
  ["the command", async (service, dry) => JSON.parse(await beside(service, "erase", GONE, ...(dry ? ["--dry-run"] : [])))],
]) {
  test(`${how} leaves the id nowhere, and opponents and digests as they were`, async (t) => {
    const arena = await startArena(t, {
      players: { [GONE]: "fighter", ann: "fighter", bob: "giant" },
      settings: { tickets: { per_day: 9 }, revenge: {}, rematch: { limit: 5 } },
      args: ["--webhook-host", "127.0.0.1"],
      time: "2030-01-01T12:00:00Z",
    });
    const { service, path } = arena;
    await service.put("/v1/webhooks/paused", { url: "http://127.0.0.1/", enabled: false }, { expect: 201 });
    const keyed = (to, body) => service.post(to, body, { headers: { "Idempotency-Key": `key of ${MARK}` } });

    // They left once, and came back.
    await arena.fight(GONE, "bob");
    await service.call("DELETE", arena.of(GONE), { expect: 204 });
    await service.put(arena.of(GONE), { defense: side(undefined, {}, { meta: { owner: GONE } }) }, { expect: 201 });
    const attack = () => keyed(`${path}/attacks?wait=60`, { attacker: "ann", defender: GONE });
    const { body: suffered } = await attack();
    await keyed(`${arena.of(GONE)}/rating`, { rating: 1700 });
    await keyed(`${arena.of(GONE)}/tickets`, { count: 2 });
    await service.post(`${path}/seasons/1/end?wait=60`, undefined, { expect: 200 });

    const post = () => keyed("/v1/battles", duel({ party: side(GONE, { name: `Sir ${MARK}y` }), tags: { mode: "raid" } }));
    const { body: posted } = await post();
    await begin(service, duel({ tags: { helper: GONE, note: `with:${GONE}`, [GONE]: "friend" } }));
    await playOut(service, await begin(service, match("commands", "auto", { tags: { by: GONE } })));
    const waiting = await begin(service, match("auto", "auto", { party: side(GONE, { control: "commands" }) }));
    const filter = { participant: GONE, tag: [`helper:${GONE}`, "mode:raid"] };
    await workQueue(service, false);
    const { body: impact } = await keyed("/v1/impacts", { ruleset: "game", battles: filter });
    const queued = [await arena.send("ann", GONE), await arena.send(GONE, "bob", { party: side(undefined, {}, { name: GONE }) })];

    const finished = await service.items("/v1/battles?status=finished");
    const logs = () => Promise.all(finished.map(async ({ id }) => (await read(service, `/v1/battles/${id}`)).events));
    const opponents = async () => {
      const both = await Promise.all(["ann", "bob"].map(arena.player));
      return both.map(({ rating, wins, losses, draws }) => [rating, wins, losses, draws]);
    };
    const before = { logs: await logs(), opponents: await opponents(), history: await arena.history("ann") };
    const { left } = (await arena.player("ann")).tickets;

    const counts = {
      arena_players: 2,
      battles: 6,
      tags: { [ERASED]: 1, by: 1, helper: 1, note: 1 },
      impacts: 1,
      attacks: 0,
      audit_entries: 3,
      other_places: {},
      kept: {},
      battles_with_id_in_unit_ids: 0,
      damaged_battles: 0,
    };
    assert.deepEqual(await eraseBy(service, true), { dry_run: true, ...counts });
    const kept = ["arena_attacks", "arena_defenses", "arena_players", "audit", ...(onPostgres ? [] : ["backup"]), "battles", "blobs", "impacts"];
    assert.deepEqual(await placesOfMark(service), kept);
    assert.deepEqual(await eraseBy(service, false), { dry_run: false, ...counts });
    assert.deepEqual(await placesOfMark(service), []);
    assert.equal((await eraseBy(service, false)).battles, 0);
    assertSound(service);

    assert.deepEqual(await logs(), before.logs);
    assert.deepEqual(await opponents(), before.opponents);
    const renamed = before.history.map((entry) => (entry.opponent ? { ...entry, opponent: ERASED } : entry));
    assert.deepEqual(await arena.history("ann"), renamed);
    assert.match(await beside(service, "replay"), new RegExp(`^${finished.length} the same`));
    for (const query of [{ participant: GONE }, { tag: `helper:${GONE}` }]) {
      assert.deepEqual(await service.items(`/v1/battles?${new URLSearchParams(query)}`), []);
    }
    assert.deepEqual((await service.items("/v1/battles?tag=mode:raid")).map(({ id }) => id), [posted.id]);
    await service.get(arena.of(GONE), { expect: 404 });
    assert.deepEqual((await arena.board()).map((row) => row.player).sort(), ["ann", "bob"]);
    assert.equal((await arena.board("season=1"))[0].player, ERASED);

    // Retries still happen once.
    assert.deepEqual((await attack()).body, { ...suffered, defender: { ...suffered.defender, id: ERASED } });
    assert.equal((await post()).body.digest, posted.digest);
    const causes = await Promise.all(queued.map(async ({ id }) => (await arena.result(id, 0)).cause));
    assert.deepEqual(causes, ["the defender was removed", "the attacker was removed"]);
    assert.equal((await arena.player("ann")).tickets.left, left + 1);
    const { status, battles } = await read(service, `/v1/impacts/${impact.id}`);
    assert.deepEqual([status, battles], ["cancelled", { participant: ERASED, tag: [`helper:${ERASED}`, "mode:raid"] }]);

    await workQueue(service, true);
    await playOut(service, waiting);
    await service.post(`${path}/seasons/2/end?wait=60`, undefined, { expect: 200 });
    await eventually(() => count(service, "jobs") === 0);
    assert.deepEqual(await placesOfMark(service), []);
    assert.doesNotMatch(service.log, new RegExp(`${MARK}|failed`));
    assert.equal((await arena.join(GONE, "fighter")).rating, 1500);
  });
}

test("an erasure in the middle of attacks leaves none of them with the id", async (t) => {
  const { service, path } = await startArena(t, { players: { [GONE]: "fighter", ann: "fighter" } });
  await inParallel(200, async (n) => {
    if (n === 120) await erase(service, GONE);
    await service.post(`${path}/attacks`, { attacker: "ann", defender: GONE, party: team() });
  });
  await eventually(() => count(service, "jobs") === 0);
  assert.equal(count(service, "arena_attacks WHERE status = 'queued'"), 0);
  assert.deepEqual(await placesOfMark(service), []);
});

test("other ids that contain it stay, and so do the tags that are to be kept", async (t) => {
  const service = await startService(t);
  const tags = { stage: "ann", friend: "ann", guests: "bob,ann", other: "anna", rival: "ann-b" };
  const { id } = await begin(service, duel({ party: side("joann"), tags }));
  assert.deepEqual((await erase(service, "ann", "?keep_tag=stage")).tags, { friend: 1, guests: 1 });
  const input = await read(service, `/v1/battles/${id}/input`);
  assert.deepEqual([input.party.id, input.tags], ["joann", { ...tags, friend: ERASED, guests: ERASED }]);
});

/** A duel with survivors, whose party has the mark in every label. The rules read only the tag `brave`. */
function labelledDuel(control) {
  const request = lootMatch(control);
  const labels = (what) => ({ name: `${what} ${MARK}`, description: `${MARK}!`, tags: [`${MARK}-${what}`], meta: { of: [`${MARK}x`] } });
  request.ruleset.skills.slash.actions[0].amount = "has_tag(self, 'brave') ? 500 : 0";
  request.party = { ...request.party, id: GONE, ...labels("side") };
  const sword = { id: `${MARK}-sword`, ...labels("item"), attributes: { max_hp: 5 } };
  Object.assign(request.party.units[0], labels("unit"), { tags: [`${MARK}-unit`, "brave"], equipment: [sword] });
  request.party.units[0].skills = [{ skill: "slash", description: MARK }];
  request.description = `a duel of ${MARK}`;
  return request;
}

test("every label of the player's side goes that the battle does not depend on, and it still replays", async (t) => {
  const service = await startService(t);
  const finished = await begin(service, labelledDuel("auto"));
  assert.match(JSON.stringify(finished.survivors), new RegExp(MARK));
  const [waiting, issued] = [await begin(service, labelledDuel("commands")), await begin(service, labelledDuel("client"))];

  // By the command, so that the service still has the waiting battle in memory as it was.
  const report = JSON.parse(await beside(service, "erase", GONE));
  assert.deepEqual([report.battles, report.kept], [3, { "/party/units/*/tags": 3 }]);
  const commands = [{ turn: 1, unit: "knight", skill: "slash" }];
  const { digest } = await send(service, waiting, commands[0]);
  assert.equal(digest, finished.digest);
  const verdict = await service.post(`/v1/battles/${issued.id}/verify`, { commands, claimed: { outcome: "party", digest } });
  assert.equal(verdict.body.valid, true);

  assert.deepEqual(await placesOfMark(service), []);
  const after = await read(service, `/v1/battles/${finished.id}`);
  const { name, description, meta, ...survivor } = finished.survivors[0];
  assert.ok(name && description && meta);
  const equipment = [{ attributes: { max_hp: 5 }, tags: [] }];
  assert.deepEqual(after, { ...finished, survivors: [{ ...survivor, tags: ["brave"], equipment, skills: [{ skill: "slash" }] }] });
  assert.match(await beside(service, "replay"), /^3 the same, 0 different/);
});

test("of another side's labels, only the values that name the player go", async (t) => {
  const service = await startService(t);
  const request = lootMatch("auto", { tags: { helper: "cat" } });
  const meta = { vip: 3, friends: ["bob", "cat"], gifts: { cat: 1, dan: 2 } };
  Object.assign(request.party.units[0], { name: "lent by cat", description: "a catapult", tags: ["owner:cat", "tall"], meta });
  const { id } = await begin(service, request);
  await erase(service, "cat");

  const left = { description: "a catapult", tags: ["tall"], meta: { vip: 3, friends: ["bob", ERASED], gifts: { dan: 2 } } };
  assert.deepEqual((await read(service, `/v1/battles/${id}/input`)).party, { ...request.party, units: [{ id: "knight", template: "fighter", ...left }] });
  assert.deepEqual((await read(service, `/v1/battles/${id}`)).survivors[0].meta, left.meta);
  assert.match(await beside(service, "replay"), /^1 the same/);
});

test("an id of only digits goes from arenas and as a party's id, and elsewhere only where the caller says", async (t) => {
  const arena = await startArena(t, { players: { 17: "fighter", ann: "fighter" } });
  const { service } = arena;
  const attack = await arena.fight("ann", "17");
  const stage = { id: "17", name: "Crypt", units: [{ id: "wolf", template: "fighter" }] };
  const tags = { loot: "gems:17", at: "09:17:00", friend: "17" };
  const others = await begin(service, duel({ party: side("ann", { meta: { vip: 17, friend: "17", gold: 5 } }), enemy: stage, tags }));
  const own = await begin(service, duel({ party: side("17", { name: "Me" }), enemy: stage }));
  const { body: impact } = await service.post("/v1/impacts", { ruleset: "game", battles: { participant: "17" } }, { expect: 202 });
  const input = ({ id }) => read(service, `/v1/battles/${id}/input`);
  const before = await input(others);

  const report = await erase(service, "17");
  assert.deepEqual([report.arena_players, report.battles, report.tags, report.impacts], [1, 2, {}, 0]);
  const inTags = { "/tags/at": 1, "/tags/friend": 1, "/tags/loot": 1 };
  const inMeta = { "/party/meta/friend": 1, "/party/meta/vip": 1 };
  assert.deepEqual(report.other_places, { "/enemy/id": 2, "/impacts/participant": 1, ...inTags, ...inMeta });
  assert.deepEqual(await input(others), before);
  assert.deepEqual([(await input(own)).party, (await input(own)).enemy], [side(ERASED), stage]);
  assert.equal((await input({ id: attack.battle })).enemy.id, ERASED);
  assert.equal((await read(service, `/v1/impacts/${impact.id}`)).battles.participant, "17");

  await service.call("DELETE", "/v1/players/17?also=friend", { expect: 422 });
  assert.equal((await erase(service, "17", "?also=/tags/friend&also=/party/meta/friend")).battles, 1);
  before.tags.friend = before.party.meta.friend = ERASED;
  assert.deepEqual(await input(others), before);
  await beside(service, "erase", "17", "--also", "/enemy/id");
  assert.deepEqual((await input(others)).enemy, { id: ERASED, units: stage.units });
});

test("an erasure leaves alone the battles of players who were erased before", async (t) => {
  const service = await startService(t);
  const enemy = { units: [{ id: "wolf", template: "fighter", name: "Grey Wolf" }] };
  const { id } = await begin(service, duel({ party: side("ann"), enemy }));
  await erase(service, "ann");
  for (const other of ["Wolf", "knight"]) {
    const { battles, kept } = await erase(service, other);
    assert.deepEqual([battles, kept], [0, {}]);
  }
  assert.deepEqual((await read(service, `/v1/battles/${id}/input`)).enemy, enemy);
});

test("the upgrade's job takes a label from the survivors that is gone from the input already", async (t) => {
  const service = await startService(t);
  const request = lootMatch("auto");
  request.party.units[0].name = MARK;
  const { id } = await begin(service, request);
  editBlob(service, id, (text) => text.replace(`"name":"${MARK}",`, ""));
  assert.equal((await service.post(`/v1/battles/${id}/replay`)).body.matches, false);
  sqlite(service, `UPDATE battles SET party_id = '${ERASED}'; INSERT INTO jobs (kind, subject, run_at) VALUES ('erased sides', '0', 0)`);
  await eventually(() => count(service, "jobs") === 0);
  assert.deepEqual(await placesOfMark(service), []);
  assert.equal((await service.post(`/v1/battles/${id}/replay`)).body.matches, true);
});

test("it tells of units' ids and damaged battles, which it cannot change", async (t) => {
  const service = await startService(t);
  const broken = await begin(service, duel({ party: side("ann") }));
  sqlite(service, "UPDATE battle_blobs SET data = x'00'");
  const { id, digest } = await begin(service, duel({ party: side("ann", {}, { id: "ann-knight" }) }));
  const report = await erase(service, "ann");
  assert.deepEqual([report.battles, report.battles_with_id_in_unit_ids, report.damaged_battles], [2, 1, 1]);
  assert.equal((await read(service, `/v1/battles/${id}`)).digest, digest);
  const found = await service.items(`/v1/battles?participant=${encodeURIComponent(ERASED)}`);
  assert.deepEqual(found.map((battle) => battle.id), [id, broken.id]);
});

test("what cannot be a player's id, and a database that is not there, are refused", async (t) => {
  const service = await startService(t);
  for (const id of ["", ERASED, "x".repeat(129)]) {
    assert.equal(riposte(["erase", id, "--db", service.database]).status, 2, id);
  }
  await service.call("DELETE", `/v1/players/${encodeURIComponent(ERASED)}`, { expect: 422 });
  const missing = join(scratch(), "typo.db");
  assert.equal(riposte(["erase", "ann", "--db", missing]).status, 1);
  assert.ok(!existsSync(missing));
});
