// For the benchmarks that run the engine by itself.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { binary, scratch } from "../service/support/command.mjs";
import { beside } from "./skirmish.mjs";

/** A battle's file, and its ruleset's unless that is inline. */
export const WORKLOADS = {
  "reference match": [beside("reference-match.json")],
  skirmish: [beside("skirmish-battle.json"), beside("skirmish-rules.json")],
  dungeon: [beside("../../examples/dungeon/battle.json"), beside("../../examples/dungeon/rules.json")],
};

/** One of the programs that `benchmarks` builds. */
export const program = (name) => join(dirname(binary), "tests", name);

export const outputOf = (command, ...words) => execFileSync(command, words.map(String), { encoding: "utf8" });

/** Runs `workload` under callgrind. Gives the `instructions` and `events` of all its battles. */
export function countInstructions(mode, battles, files) {
  const counts = join(scratch(), "callgrind.out");
  const flags = ["-q", "--tool=callgrind", "--toggle-collect=*::measured_battles(*", `--callgrind-out-file=${counts}`];
  const { events } = JSON.parse(outputOf("valgrind", ...flags, program("workload"), mode, battles, ...files));
  const instructions = Number(readFileSync(counts, "utf8").match(/^summary: (\d+)/m)[1]);
  assert.ok(instructions > 0, "callgrind did not find the measured function");
  return { instructions, events };
}

const median = (numbers) => [...numbers].sort((a, b) => a - b)[Math.floor(numbers.length / 2)];

/** Runs the `measures` in turn, again and again, so that all meet the same noise. Gives each round's figures by name. */
export async function alternate(measures) {
  const rounds = [];
  while (rounds.length < Number(process.env.BENCH_ROUNDS ?? 5)) {
    const figures = {};
    for (const [name, measure] of Object.entries(measures)) figures[name] = await measure();
    rounds.push(figures);
  }
  return rounds;
}

/** The median over the rounds of what `pick` works out from each, to three figures. */
export const typical = (rounds, pick) => Number(median(rounds.map(pick)).toPrecision(3));
