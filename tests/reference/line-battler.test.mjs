// The outside check on turn structure: line-battler.md, as a ruleset of general pieces, must give the results of sapai.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { riposte } from "../service/support/command.mjs";

const read = (name) => readFileSync(new URL(name, import.meta.url), "utf8");
const ruleset = JSON.parse(read("line-battler.json"));

const team = (pets, prefix) => ({
  units: pets.map(([template, attack, hp, ...buffs], place) => ({ id: prefix + place, template, attributes: { attack }, hp, buffs })),
});

/** The health of each side's survivors, sorted. */
function leftAfter(party, enemy) {
  const request = { ruleset, seed: 1, party: team(party, "p"), enemy: team(enemy, "e") };
  const run = riposte(["resolve", "-"], { input: JSON.stringify(request) });
  assert.equal(run.status, 0, run.stderr);
  const living = JSON.parse(run.stdout).units.filter(({ hp }) => hp > 0);
  return ["party", "enemy"].map((name) => living.filter(({ side }) => side === name).map(({ hp }) => hp).sort((a, b) => a - b));
}

test("all 300 recorded battles come out as in sapai", () => {
  const battles = read("line-battles.jsonl").trim().split("\n").map((line) => JSON.parse(line));
  assert.equal(battles.length, 300);
  for (const { party, enemy, left } of battles) assert.deepEqual({ party, enemy, left: leftAfter(party, enemy) }, { party, enemy, left });
});

test("the ruleset's only warning is that garlic comes from requests alone", () => {
  const { stdout } = riposte(["check", "-"], { input: JSON.stringify(ruleset) });
  assert.match(stdout, /\b1 warning/);
});

// Rules of the page that random teams seldom meet. Each result is worked out from the page.
for (const [name, party, enemy, left] of [
  ["a turkey saves a summon that a hedgehog has taken below 0",
    [["cricket", 9, 1], ["turkey", 1, 9]], [["hedgehog", 2, 1]], [[2, 7], []]],
  ["a hippo gains only once the whole settling is over",
    [["hippo", 9, 5]], [["hedgehog", 1, 1], ["hedgehog", 2, 2]], [[], []]],
  ["pets faint in the order that was taken before a dodo's gift",
    [["hedgehog", 2, 1], ["dodo", 30, 9], ["dolphin", 4, 9]], [["dolphin", 3, 9], ["turtle", 5, 1], ["fish", 1, 2]], [[3, 7], []]],
  ["a tiger doubles a sheep's rams, up to five in the line",
    [["sheep", 1, 1], ["tiger", 1, 7], ["fish", 1, 8]], [["fish", 1, 1]], [[2, 2, 2, 7, 8], []]],
  ["there are no blows when a front pet leaves before them",
    [["elephant", 5, 2], ["hedgehog", 1, 1], ["boar", 9, 9]], [["fish", 4, 6]], [[5], []]],
  ["health stops at 50", [["boar", 1, 49]], [["fish", 1, 1]], [[49], []]],
]) test(name, () => assert.deepEqual(leftAfter(party, enemy), left));
