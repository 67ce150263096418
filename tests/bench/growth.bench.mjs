// How the skirmish's cost grows at ten times the units, buffs, rounds, skills in the ruleset and stored battles.
import { eventCost, GROWTHS } from "./growths.mjs";
import { postSkirmishes, withSkirmishService } from "./skirmish.mjs";
import { alternate, outputOf, program, typical } from "./workloads.mjs";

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
      "ratio of instructions": Number((large.instructions() / small.instructions()).toFixed(2)),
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
