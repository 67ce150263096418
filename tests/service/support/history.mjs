// Varied battles for the tests of search, statistics and export, and a naive reading of them to compare with.
import { startService } from "./service.mjs";

const hit = (amount) => ({ action: "damage", amount });
const rules = (power) => ({
  format: 1,
  battle: { max_rounds: 3 },
  skills: {
    slash: { actions: [hit(`${power} + random(0, 9)`)] },
    bolt: { accuracy: "70%", actions: [hit("14")] },
    drain: { actions: [hit("6"), { action: "heal", to: "self", amount: 3 }] },
  },
  templates: {
    knight: { attributes: { max_hp: 20, speed: 5 }, skills: ["slash"] },
    mage: { attributes: { max_hp: 9, speed: 3 }, skills: ["bolt"] },
    bat: { attributes: { max_hp: 14, speed: 9 }, skills: ["drain"] },
  },
});

/** Gives a function that picks one of a list, the same way in every run. */
export function picker(seed) {
  return (items) => items[Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * items.length)];
}

function request(pick, seed) {
  const side = (name) => ({
    id: pick(["ann", "bob", "cy d/&=", "日本", undefined]),
    units: pick([[0], [0, 1], [0, 1]]).map((i) => ({
      id: `${name}${i}`,
      ...pick([{ template: "knight" }, { template: "mage" }, { template: "bat" }, { attributes: { max_hp: 5 } }]),
    })),
  });
  const tags = { mode: pick(["ranked", "story", undefined]), at: pick(["10:30", "", undefined]) };
  const ruleset = pick(["live@1", "live@2", "beta", rules(7)]);
  return { ruleset, party: side("p"), enemy: side("e"), tags, seed };
}

/** A service with `count` battles, and their documents, oldest first, each with `party` and `enemy` as posted. */
export async function startWithHistory(t, count) {
  const start = Date.parse("2030-01-30T20:00:00Z");
  const service = await startService(t, { time: start });
  await service.put("/v1/rulesets/live", rules(4), { expect: 201 });
  await service.put("/v1/rulesets/live", rules(5), { expect: 201 });
  await service.put("/v1/rulesets/beta", rules(6), { expect: 201 });
  const pick = picker(2030);
  const battles = [];
  for (let i = 0; i < count; i++) {
    // The clock sometimes steps back, as real ones do.
    service.setTime(start + (i - pick([0, 0, 0, 30])) * 300_000);
    const sent = request(pick, i);
    const { body } = await service.post("/v1/battles", sent, { expect: 201 });
    battles.push({ ...body, party: sent.party, enemy: sent.enemy });
  }
  return { service, battles };
}

export const casts = (battle) => battle.events.filter((event) => event.type === "cast");
export const tagsOf = (battle) => Object.entries(battle.tags).map((pair) => pair.join(":"));

/** For each filter, the values under which a battle is found. */
export const valuesOf = {
  participant: (battle) => [battle.party.id, battle.enemy.id].filter(Boolean),
  outcome: (battle) => [battle.outcome],
  ruleset: ({ ruleset: { name, version, hash } }) => (name ? [name, `${name}@${version}`, hash] : [hash]),
  arena: (battle) => (battle.arena ? [battle.arena] : []),
  status: (battle) => [battle.status],
  template: (battle) => battle.units.map((unit) => unit.template).filter(Boolean),
  skill: (battle) => casts(battle).map((event) => event.skill),
  tag: tagsOf,
};

/** `filters` is a list of `[name, value]`. */
export const matching = (battles, filters) =>
  battles.filter((battle) =>
    filters.every(([name, value]) => {
      if (name === "since") return battle.created_at >= value;
      if (name === "until") return battle.created_at < value;
      return valuesOf[name](battle).includes(value);
    }),
  );

/** A side's templates, as a list or a group shows them. */
export const teamOf = (battle, side) =>
  battle[side].units
    .map((unit) => unit.template ?? "")
    .sort()
    .map((name) => name || null);
