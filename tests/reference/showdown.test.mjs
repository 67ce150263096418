// The outside check: a ruleset of general pieces must play as Pokémon Showdown does, battle for battle.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import test from "node:test";
import { binary, riposte, scratch } from "../service/support/command.mjs";
import { showdownChecksum } from "./showdown.mjs";

const FILE = "tests/bench/reference-match.json";
const match = JSON.parse(readFileSync(FILE, "utf8"));

function engineChecksum(request, battles) {
  const program = path.join(path.dirname(binary), "tests/riposte_checksum");
  const cwd = scratch({ "request.json": JSON.stringify(request) });
  return Number(execFileSync(program, ["request.json", String(battles)], { cwd, encoding: "utf8" }));
}

/** Any of the species, each with any four of the moves, an ability or none, and an item or none. */
function otherTeams(seed, size) {
  let state = seed;
  const below = (count) => (state = (state * 48271) % 2147483647) % count;
  const draw = (list, count) => Array.from({ length: count }, () => list.splice(below(list.length), 1)[0]);
  const species = Object.keys(match.ruleset.templates);
  const side = () => ({
    units: draw(species, size).map((template) => ({
      id: template,
      template,
      skills: draw(Object.keys(match.ruleset.skills), 4),
      passives: [...draw(["intimidate", "roughskin", null], 1), ...draw(["leftovers", "rockyhelmet", null], 1)].filter(Boolean),
    })),
  });
  return { ruleset: match.ruleset, party: side(), enemy: side() };
}

test("3,000 battles reach the checksum that Showdown gives", () => {
  assert.equal(engineChecksum(match, 3000), 3423206139);
});

test("Showdown, run here, agrees on the reference match", () => {
  assert.equal(engineChecksum(match, 10), showdownChecksum(match, 10));
});

// Small teams make the last units' poison, burn and double knockouts decide battles.
for (const [size, teams, battles] of [[1, 40, 8], [2, 15, 6], [6, 10, 4]]) {
  test(`other teams of ${size} come out as in Showdown`, () => {
    for (let seed = 1; seed <= teams; seed++) {
      const request = otherTeams(seed * 7919 + size, size);
      assert.equal(engineChecksum(request, battles), showdownChecksum(request, battles), JSON.stringify([request.party, request.enemy]));
    }
  });
}

test("on the engine's own dice, the party wins 62.18% and a battle lasts 25.318 rounds", () => {
  const runs = 150000;
  const run = riposte(["simulate", path.resolve(FILE), "--runs", String(runs), "--seed", "1"], { timeout: 500000 });
  assert.equal(run.status, 0, run.stderr);
  const { outcomes, rounds } = JSON.parse(run.stdout);
  const withinFourErrors = (mean, truth, deviation) => Math.abs(mean - truth) < (4 * deviation) / Math.sqrt(runs);
  assert.equal(outcomes.draw, 0);
  assert.ok(withinFourErrors(outcomes.party / runs, 0.6218, Math.sqrt(0.6218 * 0.3782)), `${outcomes.party} wins`);
  assert.ok(withinFourErrors(rounds.mean, 25.318, 3.6), `${rounds.mean} rounds`);
});

test("the ruleset draws no warning", () => {
  assert.match(riposte(["check", "-"], { input: JSON.stringify(match.ruleset) }).stdout, /0 warnings/);
});
