// Ways to make the skirmish ten times as large, and what an event then costs.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "../service/support/command.mjs";
import { countInstructions, outputOf, program, WORKLOADS } from "./workloads.mjs";

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** Each changes the skirmish for a `scale` of 1 or 10. */
export const GROWTHS = {
  "units: 10, 100"(battle, rules, scale) {
    for (const side of [battle.party, battle.enemy]) {
      side.units = times(scale, (i) => side.units.map((unit) => ({ ...unit, id: `${unit.id}-${i}` }))).flat();
    }
  },
  "passives on each unit: 3, 30"(battle, rules, scale) {
    const passives = times(3 * scale, (i) => `charm_${i}`);
    for (const id of passives) {
      rules.buffs[id] = {
        modifiers: [{ attribute: "def", add: 0.1 }],
        triggers: [{ on: "heal", target: "self", if: "event.amount > 1000", actions: [{ action: "add_buff", buff: "bold" }] }],
      };
    }
    rules.battle = { passives };
  },
  "rounds: the same HP, ten times"(battle, rules, scale) {
    rules.attributes.max_hp.derived = `self.str * ${10 * scale}`;
    for (const { attributes } of Object.values(rules.templates)) attributes.max_hp *= scale;
    rules.battle = { max_rounds: 1000 };
  },
  "skills in the ruleset: 1,000, 10,000"(battle, rules, scale) {
    for (const id of times(1000 * scale, (i) => `spare_${i}`)) rules.skills[id] = rules.skills.drain;
  },
};

/** Gives measures of one event's cost in a grown skirmish: its `instructions`, and its `time` in nanoseconds. */
export function eventCost(grow, scale, mode) {
  const documents = WORKLOADS.skirmish.map((file) => JSON.parse(readFileSync(file, "utf8")));
  grow(...documents, scale);
  const folder = scratch();
  const files = ["battle", "rules"].map((name) => join(folder, `${name}.json`));
  files.forEach((file, i) => writeFileSync(file, JSON.stringify(documents[i])));
  const run = (battles) => JSON.parse(outputOf(program("workload"), mode, battles, ...files));
  const battles = Math.ceil(400_000 / run(1).events);
  return {
    instructions() {
      const { instructions, events } = countInstructions(mode, Math.ceil(battles / 50), files);
      return instructions / events;
    },
    time() {
      const { events, seconds } = run(battles);
      return (seconds * 1e9) / events;
    },
  };
}
