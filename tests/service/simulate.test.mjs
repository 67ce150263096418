// `riposte simulate`: what it counts, and how far its intervals can be trusted.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import test from "node:test";
import { binary, riposte, scratch } from "./support/command.mjs";
import { assertSchema } from "./support/contract.mjs";
import { starterBattle } from "./support/starter.mjs";
import { coinBattle, coinOdds, coinRules } from "./support/wagers.mjs";

function printed(command, battle, args = [], files = {}) {
  const run = riposte([command, "-", ...args.map(String)], { input: JSON.stringify(battle), cwd: scratch(files) });
  assert.equal(run.status, 0, run.stderr);
  return run.stdout;
}
const simulate = (...args) => JSON.parse(printed("simulate", ...args));
const resolve = (battle, seed) => JSON.parse(printed("resolve", { ...battle, seed }));
const sum = (items, value = () => 1) => items.reduce((total, item) => total + value(item), 0);
const near = (actual, expected, what) => assert.ok(Math.abs(actual - expected) < 1e-6, `${what}: ${actual} v ${expected}`);
const covers = ({ low, high }, truth) => low <= truth && truth <= high;

/** As docs/design/simulation.md gives it. */
function runSeed(seed, run) {
  const step = 0x9e3779b97f4a7c15n;
  const cut = (number) => BigInt.asUintN(64, number);
  const mix = (state) => {
    let z = cut(state);
    z = cut((z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
    z = cut((z ^ (z >> 27n)) * 0x94d049bb133111ebn);
    return z ^ (z >> 31n);
  };
  return Number(mix(mix(BigInt(seed) + step) + BigInt(run + 1) * step) >> 11n);
}

/** The turns of a battle that began with this buff on this unit. */
function turnsUnder(events, unit, buff) {
  const first = events[0].units.find(({ id }) => id === unit).buffs.filter((each) => each.buff === buff);
  const held = new Set(first.map(({ instance }) => instance));
  return sum(events, (event) => {
    if (event.type === "buff_added" && event.target === unit && event.buff === buff) held.add(event.instance);
    if (event.type === "buff_removed") held.delete(event.instance);
    return event.type === "turn_start" && held.size > 0 ? 1 : 0;
  });
}

test("every figure equals a plain count over the same battles, resolved one by one", () => {
  const runs = 12;
  const battle = starterBattle();
  const report = simulate(battle, ["--runs", runs]);
  assertSchema("Simulation", report);
  const battles = Array.from({ length: runs }, (_, run) => resolve(battle, runSeed(battle.seed, run)));
  const events = battles.flatMap((each) => each.events);
  const blows = battles.flatMap(({ events }) => events.filter((e) => e.type === "death").map((e) => events[e.cause]));
  const matching = (list, fields) => list.filter((e) => Object.entries(fields).every(([key, value]) => e[key] === value));
  const count = (fields, list = events) => matching(list, fields).length / runs;
  const amount = (fields) => sum(matching(events, fields), (event) => event.amount) / runs;
  const checkEffects = (row, fields) => {
    near(row.damage_dealt, amount({ type: "damage", ...fields }), JSON.stringify(fields));
    near(row.healing_done, amount({ type: "heal", ...fields }), JSON.stringify(fields));
    near(row.kills, count(fields, blows), JSON.stringify(fields));
  };

  for (const outcome of ["party", "enemy", "draw"]) {
    assert.equal(report.outcomes[outcome], matching(battles, { outcome }).length);
  }
  const lengths = battles.map(({ rounds }) => rounds).sort((a, b) => a - b);
  const { mean, distribution, ...order } = report.rounds;
  near(mean, sum(lengths, (rounds) => rounds) / runs, "rounds");
  assert.deepEqual(order, { min: lengths[0], median: lengths[5], p90: lengths[10], max: lengths[11] });
  assert.deepEqual(distribution.flatMap((row) => Array(row.runs).fill(row.rounds)), lengths);

  assert.equal(report.units.length, 9);
  for (const unit of report.units) {
    const source = unit.id;
    checkEffects(unit, { source });
    near(unit.damage_taken, amount({ type: "damage", target: source }), source);
    near(unit.deaths, count({ type: "death", target: source }), source);
    const ends = matching(battles.flatMap(({ units }) => units), { id: source });
    near(unit.survival_rate, sum(ends, ({ hp }) => (hp > 0 ? 1 : 0)) / runs, source);
    const cast = new Set(matching(events, { type: "cast", source }).map(({ skill }) => skill));
    assert.deepEqual(unit.skills.map(({ skill }) => skill), [...cast].sort());
    for (const { skill, ...row } of unit.skills) {
      checkEffects(row, { source, skill });
      near(row.casts, count({ type: "cast", source, skill }), skill);
      near(row.misses, count({ type: "miss", source, skill }), skill);
    }
    for (const { buff } of matching(events, { type: "buff_added", target: source })) {
      assert.equal(matching(unit.buffs, { buff }).length, 1);
    }
    for (const { buff, ...row } of unit.buffs) {
      checkEffects(row, { source, buff, skill: undefined });
      near(row.applied, count({ type: "buff_added", target: source, buff }), buff);
      near(row.triggers, count({ type: "trigger", source, buff }), buff);
      const turns = sum(battles, (each) => turnsUnder(each.events, source, buff));
      near(row.uptime, turns / matching(events, { type: "turn_start" }).length, buff);
    }
  }
  const casts = sum(matching(report.skills, { skill: "riposte" }), (row) => row.casts);
  assert.ok(casts > 0 && Math.abs(casts - count({ type: "cast", skill: "riposte" })) < 1e-5);
});

/** Each turn the witch calls up a bat, an imp both or neither. */
function witchBattle() {
  const call = (template, odds) => ({ action: "summon", template, if: `chance(${odds})` });
  const minion = { attributes: { max_hp: 1, speed: 1 }, skills: ["nip"], passives: ["small"] };
  const ruleset = {
    format: 1,
    battle: { max_rounds: 4 },
    skills: {
      call: { target: "self", actions: [call("bat", 0.2), call("imp", 0.2), { action: "add_buff", buff: "fog" }] },
      nip: { actions: [{ action: "damage", amount: 1 }] },
    },
    buffs: { small: {}, fog: { covers: "team" } },
    templates: { bat: minion, imp: minion },
  };
  const side = (id, more) => ({ units: [{ id, attributes: { max_hp: 1000, speed: 5 }, ...more }] });
  return { ruleset, seed: 3, party: side("witch", { skills: ["call"] }), enemy: side("wall") };
}

test("summons are grouped by template", () => {
  const runs = 8;
  const report = simulate(witchBattle(), ["--runs", runs]);
  assertSchema("Simulation", report);
  const battles = Array.from({ length: runs }, (_, run) => resolve(witchBattle(), runSeed(3, run)));
  assert.deepEqual(report.units.map(({ id, template }) => id ?? template), ["witch", "wall", "bat", "imp"]);
  for (const group of report.units.slice(2)) {
    const members = battles.flatMap(({ units }) => units).filter(({ template }) => template === group.template);
    near(group.summoned, members.length / runs, group.template);
    near(group.damage_dealt, sum(members, (unit) => unit.damage_dealt) / runs, group.template);
    assert.ok(group.damage_dealt > 0 && group.buffs[0].uptime > 0 && group.buffs[0].uptime < 1);
  }
  const turns = battles.flatMap(({ events }) => events).filter(({ type }) => type === "turn_start").length;
  near(report.units[0].buffs[0].uptime, (turns - runs) / turns, "fog, from the second turn on");
});

test("any number of threads prints the same bytes", () => {
  for (const [battle, args] of [
    [starterBattle(), ["--runs", 40]],
    [witchBattle(), ["--runs", 300]],
    [coinBattle(), ["--precision", 0.02]],
    [coinBattle(), ["--precision", 0.03, "--compare", "other.json"]],
  ]) {
    const on = (threads) => printed("simulate", battle, [...args, "--threads", threads], { "other.json": coinRules(0.5) });
    assert.equal(on(3), on(1));
    assert.equal(on(64), on(1));
  }
});

test("resolve reproduces the typical win and the typical loss", () => {
  const { examples } = simulate(coinBattle(), ["--runs", 200]);
  for (const [kind, outcome] of [["win", "party"], ["loss", "enemy"]]) {
    const battle = resolve(coinBattle(), examples[kind].seed);
    assert.deepEqual([battle.outcome, battle.rounds], [outcome, examples[kind].rounds]);
  }
  assert.equal(examples.draw, null);
});

test("about 95% of intervals cover odds that are worked out by hand", () => {
  // Each match of a round robin has seeds of its own, so one command gives 240 independent intervals.
  const teams = Array.from({ length: 16 }, (_, i) => ({ id: `t${i}`, units: [{ id: "hero", template: "hero" }] }));
  const intervals = [1, 2, 3, 4].flatMap(
    (seed) => simulate({ ruleset: coinRules(0.2), seed, teams }, ["--runs", 100]).round_robin.matches,
  );
  // The party pokes first, and both hit with 0.2: it wins with 0.2 / (1 - 0.8 * 0.8).
  const covered = sum(intervals, ({ win_rate }) => (covers(win_rate, 0.2 / 0.36) ? 1 : 0)) / intervals.length;
  assert.equal(intervals.length, 960);
  assert.ok(covered > 0.93 && covered < 0.97, `${covered}`);
});

test("the interval is Wilson's", () => {
  const { win_rate } = simulate(coinBattle({ ruleset: coinRules(1) }), ["--runs", 10]);
  assert.deepEqual([win_rate.value, win_rate.high], [1, 1]);
  near(win_rate.low, 10 / (10 + 1.959964 ** 2), "low");
});

test("a wanted precision stops the runs soon after it is reached", () => {
  const report = simulate(coinBattle(), ["--precision", 0.02]);
  assert.equal(report.stopped_by, "precision");
  assert.ok(report.win_rate.high - report.win_rate.low <= 0.04);
  // 1.96^2 * p * (1 - p) / 0.02^2 is 2,387.
  assert.ok(report.runs > 2300 && report.runs < 2750, `${report.runs}`);
  assert.deepEqual({ ...simulate(coinBattle(), ["--runs", report.runs]), stopped_by: "precision" }, report);
  assert.equal(simulate(coinBattle(), ["--precision", 0.02, "--runs", 150]).stopped_by, "runs");
});

test("a comparison plays the same seeds, which narrows the interval of the difference", () => {
  const args = ["--runs", 3000];
  const { comparison, ...current } = simulate(coinBattle(), [...args, "--compare", "b"], { b: coinRules(0.35) });
  assert.deepEqual(current, simulate(coinBattle(), args));
  assert.deepEqual({ ...comparison.candidate, seed: 1 }, simulate(coinBattle({ ruleset: coinRules(0.35) }), args));
  // On the same dice, a better aim never loses a battle that a worse one wins.
  assert.equal(comparison.lost, 0);
  assert.equal(comparison.gained, comparison.candidate.outcomes.party - current.outcomes.party);
  const { difference } = comparison;
  assert.ok(covers(difference, coinOdds(0.35) - coinOdds(0.3)));
  assert.ok(difference.high - difference.low < (current.win_rate.high - current.win_rate.low) / 2);
});

test("a sweep varies a value of the rules or of a side, even one that was left out", () => {
  const sweep = (pointer, values) => simulate(coinBattle(), ["--runs", 300, "--sweep", pointer, "--values", values]);
  const alone = simulate(coinBattle({ ruleset: coinRules(0.6) }), ["--runs", 300]);
  for (const report of [
    sweep("/ruleset/attributes/odds/default", "0, 0.6, 1"),
    sweep("/ruleset/templates/hero/attributes/odds", "[0, 0.6, 1]"),
    sweep("/party/units/*/attributes/odds", "0, 0.6, 1"),
    sweep("/party/units/0/attributes", '{"odds": 0},{"odds": 0.6},{"odds": 1}'),
  ]) {
    assertSchema("SimulatedSweep", report);
    assert.deepEqual(report.sweep.results.map(({ outcomes }) => outcomes.party), [0, alone.outcomes.party, 300]);
  }
});

test("a sweep takes lists as its values, with or without brackets around them all", () => {
  const wins = (values) =>
    simulate(coinBattle({ ruleset: coinRules(1) }), ["--runs", 9, "--sweep", "/party/units/0/skills", "--values", values])
      .sweep.results.map(({ value, outcomes }) => [value, outcomes.party]);
  for (const values of ['["poke"],[]', '[["poke"], []]']) assert.deepEqual(wins(values), [[["poke"], 9], [[], 0]]);
  assert.deepEqual(wins('[["poke"]]'), [[["poke"], 9]]);
});

test("in a round robin each team meets each other on both sides", () => {
  const team = (id, speed) => ({ id, units: [{ id: "hero", template: "hero", attributes: { speed } }] });
  const battle = { ruleset: coinRules(1), teams: [team("slow", 1), team("fast", 9), team("also slow", 1)] };
  const report = simulate(battle, ["--runs", 5]);
  assertSchema("SimulatedRoundRobin", report);
  assert.deepEqual(
    report.round_robin.standings.map(({ team, wins, losses }) => [team, wins, losses]),
    [["fast", 20, 0], ["slow", 5, 15], ["also slow", 5, 15]],
  );
  assert.match(printed("simulate", battle, ["--text"]), /^fast v also slow +1000 +1000 +0 +0 +100\.0%/m);
});

test("a terminal gets a progress bar and tables, in which a name can't steer it", () => {
  const battle = coinBattle({ party: { units: [{ id: "\u001b[2J", template: "hero" }] } });
  const command = `'${binary}' simulate battle.json --runs 200`;
  const cwd = scratch({ "battle.json": battle });
  const { stdout, status } = spawnSync("script", ["-qec", command, "/dev/null"], { cwd, encoding: "utf8" });
  assert.equal(status, 0);
  assert.match(stdout, /\[#* *\] \d+%/);
  assert.match(stdout, /^Result +200 .*% to .*%/m);
  assert.ok(!stdout.includes("\u001b"));
});

test("bad input exits with 2 and names its cause", () => {
  const hero = { units: [{ id: "a", template: "hero" }] };
  const teams = (...list) => ({ ruleset: coinRules(), teams: list });
  const sweep = (pointer, values = "1") => ["--sweep", pointer, "--values", values];
  for (const [battle, args, cause] of [
    [coinBattle(), ["--runs", "0"], /--runs.*1/],
    [coinBattle(), ["--runs", "1,000"], /--runs must be a number/],
    [coinBattle(), ["--precision", "5"], /--precision.*below 1/],
    [coinBattle({ ruleset: "live" }), [], /--ruleset FILE/],
    [coinBattle(), ["--compare", "empty"], /\/party\/units\/0\/template: under the candidate: unknown/],
    [coinBattle(), ["--sweep", "/party/units/0/level"], /go together/],
    [coinBattle(), sweep("/ruleset/skils/poke/accuracy"), /did you mean 'skills'/],
    [coinBattle(), sweep("/ruleset/skills/pok/accuracy"), /did you mean 'poke'/],
    [coinBattle(), sweep("/party/units/0/atributes/odds"), /did you mean 'attributes'/],
    [coinBattle(), sweep("/party/units/0/levl"), /did you mean 'level'/],
    [coinBattle(), sweep("/party/units/3/level"), /has no item '3'/],
    [coinBattle(), sweep("/seed"), /starts with \/ruleset\//],
    [coinBattle(), sweep("/ruleset/skills/poke/accuracy", "self.odds"), /double quotes/],
    [coinBattle(), [...sweep("/party/units/0/level"), "--compare", "same"], /only one of them/],
    [teams({ id: "a", ...hero }), [], /2 to 16 teams/],
    [teams({ id: "a", ...hero }, { id: "a", ...hero }), [], /\/teams\/1\/id: another team/],
    [teams({ id: "a", ...hero }, hero), [], /\/teams\/1.*id/],
    [[], [], /must be an object/],
  ]) {
    const cwd = scratch({ empty: { format: 1 }, same: coinRules() });
    const run = riposte(["simulate", "-", ...args], { input: JSON.stringify(battle), cwd });
    assert.deepEqual([run.status, run.stdout], [2, ""], `${args}: ${run.stderr}`);
    assert.match(run.stderr, cause);
  }
});

test("named results are counted as the battles give them, on any number of threads", () => {
  const battle = starterBattle({ seed: 3 });
  battle.ruleset.battle = { ...battle.ruleset.battle, results: { stars: "won * (1 + (count(team.dead) < 2))", hp: "sum(all, each.hp)" } };
  const battles = Array.from({ length: 30 }, (_, run) => resolve(battle, runSeed(3, run)).results);
  const { results } = simulate(battle, ["--runs", 30, "--threads", 1]);

  assert.deepEqual(simulate(battle, ["--runs", 30, "--threads", 3]).results, results);
  near(results.hp.mean, sum(battles, ({ hp }) => hp) / 30, "hp");
  assert.deepEqual([results.hp.min, results.hp.max], [Math.min, Math.max].map((end) => end(...battles.map(({ hp }) => hp))));
  assert.equal(results.hp.distribution, undefined);
  const counts = [0, 1, 2].map((value) => ({ value, runs: sum(battles, ({ stars }) => Number(stars === value)) }));
  assert.deepEqual(results.stars.distribution, counts.filter(({ runs }) => runs > 0));
  assert.match(printed("simulate", battle, ["--runs", 30, "--text"]), /^stars +\d: \d+\.\d%/m);
});
