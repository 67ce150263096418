// Games with something planted in them, whose true figures can be worked out by hand.
import assert from "node:assert/strict";
import { riposte } from "./command.mjs";

/**
 * The party has one round to fell the ogre. Each hero shoots once, and kills with the chance `aim`. The `spotter` and the
 * `sniper` have no aim of their own, but the sniper's shot beside the spotter kills with the chance `duo`.
 */
export const rangeRules = (duo = 0.6) => ({
  format: 1,
  battle: { max_rounds: 1 },
  attributes: { aim: { default: 0.05 }, charm: { default: 10 } },
  skills: {
    shoot: { accuracy: "self.aim", actions: [{ action: "damage", amount: 1 }] },
    snipe: { accuracy: `count(allies, has_tag(each, 'spotter')) * ${duo}`, actions: [{ action: "damage", amount: 1 }] },
  },
  templates: {
    archer: { attributes: { max_hp: 1 }, skills: ["shoot"] },
    spotter: { tags: ["spotter"], attributes: { max_hp: 1 } },
    sniper: { attributes: { max_hp: 1 }, skills: ["snipe"] },
    ogre: { attributes: { max_hp: 1 } },
  },
});

/** `aims` has each archer's, by id. `others` are templates. */
export const rangeBattle = (aims, others = []) => ({
  ruleset: rangeRules(),
  seed: 1,
  party: {
    units: [
      ...Object.entries(aims).map(([id, aim]) => ({ id, template: "archer", attributes: { aim } })),
      ...others.map((id) => ({ id, template: id })),
    ],
  },
  enemy: { units: [{ id: "ogre", template: "ogre" }] },
});

export const killChance = (aims) => 1 - aims.reduce((misses, aim) => misses * (1 - aim), 1);

/** What a tool prints. */
export function printed(tool, battle, ...flags) {
  const run = riposte([tool, "-", ...flags.map(String)], { input: JSON.stringify(battle), timeout: 600_000 });
  assert.equal(run.status, 0, run.stderr);
  return run.stdout;
}
