// The three tools on the starter game, on two threads and with their usual runs.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { binary } from "../service/support/command.mjs";
import { starterBattle } from "../service/support/starter.mjs";

function measure(tool, battle, ...flags) {
  const command = [binary, tool, "-", ...flags, "--threads", "2"];
  const { stdout, stderr, status } = spawnSync("time", ["--format", "%e %U %S", ...command], { input: JSON.stringify(battle), encoding: "utf8" });
  assert.equal(status, 0, stderr);
  const [seconds, user, system] = stderr.split(" ").map(Number);
  const answer = JSON.parse(stdout);
  return [answer, { battles: answer.battles, seconds, "CPU s": Math.round((user + system) * 100) / 100 }];
}

const battle = starterBattle();
const [tuned, tuning] = measure("tune", battle, "--vary", "/enemy/units/*/attributes/max_hp=50..1000", "--win-rate", "0.6");
assert.ok(Math.abs(tuned.win_rate.value - 0.6) <= 0.01, `it came to ${tuned.win_rate.value}`);

// The game's eight heroes, at levels 3 to 6.
const heroes = Object.keys(battle.ruleset.templates).slice(0, 8);
const units = Array.from({ length: 30 }, (_, i) => ({ id: `hero${i}`, template: heroes[i % 8], level: 3 + Math.floor(i / 8) }));
const [picked, picking] = measure("teams", { ...battle, party: { units } }, "--size", "5");
assert.ok(picked.sampled);

console.table({ "tune the enemies' HP": tuning, "the best 5 of 30": picking, "weigh 10 attributes": measure("weights", battle)[1] });
console.log(`HP ${Object.values(tuned.values)} wins ${tuned.win_rate.value}; the best team wins ${picked.teams[0].win_rate.value}`);
console.log("the aims are under 3 seconds to tune, and under 60 for the teams");
