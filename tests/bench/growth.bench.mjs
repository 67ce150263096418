// How the skirmish's cost grows at ten times the units, buffs, rounds, skills in the ruleset and stored battles.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "../service/support/command.mjs";
import { postSkirmishes, withSkirmishService } from "./skirmish.mjs";
import { alternate, countInstructions, outputOf, program, typical, WORKLOADS } from "./workloads.mjs";

const folder = scratch();
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** Each changes the skirmish for a `scale` of 1 or 10. */
const GROWTHS = {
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

/** Gives the instructions for an event, and a measure of its nanoseconds. */
function eventCost(grow, scale, mode) {
  const documents = WORKLOADS.skirmish.map((file) => JSON.parse(readFileSync(file, "utf8")));
  grow(...documents, scale);
  const files = ["battle", "rules"].map((name) => join(folder, `${name}-${scale}.json`));
  files.forEach((file, i) => writeFileSync(file, JSON.stringify(documents[i])));
  const run = (battles) => JSON.parse(outputOf(program("workload"), mode, battles, ...files));
  const battles = Math.ceil(400_000 / run(1).events);
  const counted = countInstructions(mode, Math.ceil(battles / 50), files);
  const time = () => {
    const { events, seconds } = run(battles);
    return (seconds * 1e9) / events;
  };
  return { instructions: counted.instructions / counted.events, time };
}

async function compare(small, large) {
  const rounds = await alternate({ small, large });
  return {
    before: typical(rounds, (round) => round.small),
    "at ten times": typical(rounds, (round) => round.large),
    ratio: typical(rounds, (round) => round.large / round.small),
  };
}

const table = {};
for (const [name, grow] of Object.entries(GROWTHS)) {
  for (const mode of ["resolve", "post"]) {
    const [small, large] = [1, 10].map((scale) => eventCost(grow, scale, mode));
    table[`${name}; ${mode}, ns/event`] = {
      ...(await compare(small.time, large.time)),
      "ratio of instructions": Number((large.instructions / small.instructions).toFixed(2)),
    };
  }
}

/** Calls `use` with a measure of the microseconds for a posted skirmish, on a database with this many battles. */
const withStored = (battles, use) =>
  withSkirmishService([], async (service) => {
    await service.stop();
    outputOf(program("seed_battles"), service.database, battles);
    await service.start();
    await use(async () => 1e6 / (await postSkirmishes(service.url, 32, 1))["battles/s"]);
  });

await withStored(20_000, (small) =>
  withStored(200_000, async (large) => {
    table["stored battles: 20,000, 200,000; µs/request"] = await compare(small, large);
  }),
);
console.table(table);
