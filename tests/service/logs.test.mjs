// Questions about one stored battle.
import assert from "node:assert/strict";
import test from "node:test";
import { riposte } from "./support/command.mjs";
import { startService } from "./support/service.mjs";
import { starterBattle } from "./support/starter.mjs";

async function storedBattle(t, request = starterBattle()) {
  const service = await startService(t);
  const { body: battle } = await service.post("/v1/battles", request, { expect: 201 });
  const path = `/v1/battles/${battle.id}`;
  const get = async (rest, expect = 200) => (await service.get(path + rest, { expect })).body;
  return { service, battle, events: battle.events, path, get };
}

test("every combination of event filters equals a scan of the log, page by page", async (t) => {
  const { service, events, path } = await storedBattle(t);
  const filters = [
    ["type=damage&type=cast", (e) => ["damage", "cast"].includes(e.type)],
    ["unit=captain", (e) => [e.source, e.target, ...(e.targets ?? [])].includes("captain")],
    ["skill=riposte&skill=lunge", (e) => ["riposte", "lunge"].includes(e.skill)],
    ["buff=poison", (e) => e.buff === "poison"],
    ["round=2", (e) => e.round === 2],
  ];
  for (const [, holds] of filters) assert.ok(events.some(holds));
  for (let mask = 0; mask < 1 << filters.length; mask++) {
    const chosen = filters.filter((_, i) => mask & (1 << i));
    const query = [...chosen.map(([text]) => text), "limit=37"].join("&");
    const expected = events.filter((event) => chosen.every(([, holds]) => holds(event)));
    assert.deepEqual(await service.items(`${path}/events?${query}`), expected, query);
  }
});

test("a misspelt filter, type or unit is refused with the likely name", async (t) => {
  const { service, get } = await storedBattle(t);
  assert.match((await get("/events?typ=damage", 422)).detail, /did you mean 'type'/);
  assert.match((await get("/events?type=damge", 422)).detail, /did you mean 'damage'/);
  assert.match((await get("/events?unit=captian", 422)).detail, /did you mean 'captain'/);
  assert.match((await get("/units/captian/recap", 404)).detail, /did you mean 'captain'/);
  for (const seq of ["-1", "99999", "x"]) assert.match((await get(`/events/${seq}/why`, 404)).detail, /from 0 to/);
  await service.get("/v1/battles/nothing/events", { expect: 404 });
});

test("why leads from battle_start to the event, cause by cause", async (t) => {
  const { events, get } = await storedBattle(t);
  const chain = (event) => (event.seq === 0 ? [event] : [...chain(events[event.cause]), event]);
  const deepest = events.reduce((a, b) => ((b.depth ?? 0) > (a.depth ?? 0) ? b : a));
  assert.ok(deepest.depth > 1);
  for (const event of [events[0], deepest, events.at(-1)]) {
    const { items, text } = await get(`/events/${event.seq}/why`);
    assert.deepEqual(items, chain(event));
    assert.equal(text.length, items.length);
    assert.match(text[0], /^The battle begins/);
  }
});

test("the text is what resolve --text prints", async (t) => {
  const { get } = await storedBattle(t);
  assert.equal(await get("/text"), riposte(["resolve", "-", "--text"], { input: JSON.stringify(starterBattle()) }).stdout);
});

test("the state at an event agrees with the log", async (t) => {
  const { battle, events, get } = await storedBattle(t);
  const pick = (units, keys) => units.map((unit) => keys.map((key) => unit[key]));
  const keys = ["id", "hp", "max_hp", "resources", "buffs"];
  assert.deepEqual(pick((await get("/state?seq=0")).units, keys), pick(events[0].units, keys));
  assert.deepEqual(pick((await get("/state")).units, keys), pick(battle.units, keys));

  const hp = Object.fromEntries(pick(events[0].units, ["id", "hp"]));
  for (const event of events) {
    if ("hp" in event) hp[event.target] = event.hp;
    if (event.seq % 7 > 0 && event.type !== "death") continue;
    const { seq, round, units } = await get(`/state?seq=${event.seq}`);
    assert.deepEqual([seq, round, Object.fromEntries(pick(units, ["id", "hp"]))], [event.seq, event.round, hp]);
  }
  assert.match((await get(`/state?seq=${events.length}`, 404)).detail, /from 0 to/);
});

test("an attribute's layers show a buff from the event that adds it", async (t) => {
  const { events, get } = await storedBattle(t);
  const { seq, instance } = events.find((e) => e.type === "buff_added" && e.buff === "soaked" && e.target === "warden");
  const speed = async (at) => (await get(`/state?seq=${at}`)).units.find(({ id }) => id === "warden").layers.speed;
  // Twice its grace of 6, less 4 for its hull plate.
  const dry = { base: 0, growth: 0, equipment: -4, derived: 12, modifiers: [], final: 8 };
  assert.deepEqual(await speed(seq - 1), dry);
  const modifiers = [{ buff: "soaked", instance, kind: "increase", amount: -0.1, counts: true }];
  assert.deepEqual(await speed(seq), { ...dry, modifiers, final: 7.2 });
});

test("a recap accounts for every HP of the life that ended", async (t) => {
  const { battle, events, get } = await storedBattle(t);
  const deaths = events.filter(({ type }) => type === "death");
  assert.ok(deaths.filter(({ target }) => target === "captain").length > 1);
  for (const death of deaths) {
    const recap = await get(`/units/${death.target}/recap?seq=${death.seq}`);
    assert.deepEqual([recap.killer, recap.round, recap.killing_blow], [death.source, death.round, events[death.cause]]);
    assert.deepEqual([recap.last_events.at(-1), recap.why.at(-1)], [recap.killing_blow, death]);
    const life = events.slice(recap.since, death.seq).filter(({ target }) => target === death.target);
    const total = (list) => list.reduce((sum, { amount }) => sum + amount, 0);
    assert.equal(recap.damage_taken, total(life.filter(({ type }) => type === "damage")));
    assert.equal(recap.damage_taken, total(recap.sources));
    assert.equal(recap.starting_hp + recap.healing_received, recap.damage_taken);
    assert.deepEqual(recap.sources, [...recap.sources].sort((a, b) => b.amount - a.amount));
    const lost = events.filter((event) => event.type === "buff_removed" && event.cause === death.seq);
    for (const { instance } of lost) assert.ok(recap.buffs.some((buff) => buff.instance === instance));
  }
  const last = await get("/units/captain/recap");
  assert.deepEqual([last.seq, events[last.since].type], [last.deaths.at(-1), "revive"]);
  assert.match((await get("/units/captain/recap?seq=0", 404)).detail, /not a death of 'captain'/);
  const unharmed = battle.units.find(({ id }) => !deaths.some(({ target }) => target === id));
  assert.match((await get(`/units/${unharmed.id}/recap`, 404)).detail, /did not die/);
});
