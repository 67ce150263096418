// POST /v1/sheets: a side's attributes, with no battle.
import assert from "node:assert/strict";
import test from "node:test";
import { startService } from "./support/service.mjs";
import { starterBattle } from "./support/starter.mjs";

const ruleset = {
  format: 1,
  attributes: { might: {}, attack: { derived: "self.might * 3" }, foes: { derived: "count(enemies)" }, max_hp: { default: 10 } },
  buffs: {
    banner: { covers: "team", modifiers: [{ attribute: "attack", increase: 0.5 }] },
  },
  items: { axe: { attributes: { attack: 7 } } },
  templates: { knight: { attributes: { might: 10, attack: 1 }, growth: { might: 2, attack: 1 } } },
  encounters: { closet: { grid: ["PE"] } },
  battle: { encounter: "closet" },
};
const units = [
  { id: 0, template: "knight", level: 3, equipment: ["axe"] },
  { id: "herald", passives: ["banner"] },
  { id: "reserve", template: "knight", bench: true },
];

test("a sheet has each unit's layers, with its side's auras, no enemy and no grid", async (t) => {
  const service = await startService(t);
  await service.put("/v1/rulesets/game", ruleset, { expect: 201 });
  const { body } = await service.post("/v1/sheets", { ruleset: "game", side: { units } }, { expect: 200 });
  assert.deepEqual([body.ruleset.version, body.units.map(({ id }) => id)], [1, ["0", "herald", "reserve"]]);
  const [{ attributes, layers }, , reserve] = body.units;
  const { modifiers, ...sums } = layers.attack;
  assert.deepEqual(sums, { base: 1, growth: 2, equipment: 7, derived: 42, final: 78 });
  assert.deepEqual(modifiers.map(({ buff, kind, amount }) => [buff, kind, amount]), [["banner", "increase", 0.5]]);
  assert.deepEqual([attributes.attack, attributes.foes, reserve.attributes.attack], [78, 0, 46.5]);
  assert.deepEqual(await service.items("/v1/battles"), []);
});

test("a sheet is what a real battle starts with", async (t) => {
  const service = await startService(t);
  const battle = starterBattle();
  const { id } = (await service.post("/v1/battles", battle, { expect: 201 })).body;
  const state = (await service.get(`/v1/battles/${id}/state?seq=0`, { expect: 200 })).body;
  const sheets = (await service.post("/v1/sheets", { ruleset: battle.ruleset, side: battle.party }, { expect: 200 })).body;
  assert.deepEqual(sheets.units, state.units.filter(({ side }) => side === "party"));
});

test("a wrong request lists its faults", async (t) => {
  const service = await startService(t);
  for (const [body, pointers] of [
    [{ sid: {} }, ["/ruleset", "/sid", "/side"]],
    [{ ruleset: "nothing", side: { units } }, ["/ruleset"]],
    [{ ruleset, side: 3 }, ["/side"]],
    [{ ruleset, side: { units: [{ id: "a", template: "knigt" }, 4] }, seed: -1 }, ["/seed", "/side/units/0/template", "/side/units/1"]],
    [{ ruleset, side: { units }, encounter: "closet" }, ["/encounter"]],
  ]) {
    const { errors } = (await service.post("/v1/sheets", body, { expect: 422 })).body;
    assert.deepEqual(errors.map(({ pointer }) => pointer).sort(), pointers);
  }
});
