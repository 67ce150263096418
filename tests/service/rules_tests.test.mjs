// `riposte test`.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { riposte, scratch } from "./support/command.mjs";

const damage = (amount, more) => ({ action: "damage", amount, ...more });
const rules = {
  format: 1,
  attributes: { max_hp: { default: 100 }, speed: { default: 10 } },
  skills: {
    hit: { actions: [damage(10)] },
    wild: { accuracy: "50%", target: { from: "enemies", random: true }, actions: [damage("random(1, 6) + (chance(10%) ? 20 : 0)")] },
    slam: { cooldown: 2, actions: [damage(30)] },
    burst: { cut_in: true, charges: 1, actions: [damage(7)] },
    call: { actions: [{ action: "summon", template: "imp" }] },
  },
  buffs: { counter: { triggers: [{ on: "damage", target: "self", actions: [damage(1, { to: "event.source" })] }] } },
  templates: { imp: { attributes: { max_hp: 5 } } },
};
const side = (...units) => ({ units });
const duel = { party: side({ id: "a", skills: ["hit", "slam", "call"] }), enemy: side({ id: "b", skills: ["hit", "slam"] }) };
const cast = (skill, more) => ({ unit: "a", skill, ...more });

function run(tests, ...options) {
  const cwd = scratch({ "rules.json": rules, "t.json": typeof tests === "string" ? tests : { ...duel, ...tests } });
  return { cwd, ...riposte(["test", "rules.json", "t.json", ...options], { cwd }) };
}

function passes(given) {
  const { status, stdout, stderr } = run(given);
  assert.equal(status, 0, stdout + stderr);
}

function fails(given, ...messages) {
  const { status, stdout, stderr } = run(given);
  assert.equal(status, 1, stdout + stderr);
  assert.deepEqual([...stdout.matchAll(/^t\.json:\d+:\d+: (.*)$/gm)].map((line) => line[1]), messages);
}

for (const game of readdirSync("examples").filter((name) => existsSync(`examples/${name}/rules.json`) && existsSync(`examples/${name}/battle.json`))) {
  test(`the tests of examples/${game} pass`, () => {
    const { status, stdout, stderr } = riposte(["test", `examples/${game}/rules.json`, `examples/${game}/tests.json`]);
    assert.equal(status, 0, stdout + stderr);
  });
}

test("the tests on the manual's page pass, and its page on writing has sound rulesets", () => {
  const blocks = (page) => [...readFileSync(`docs/design/${page}`, "utf8").matchAll(/^```json\n(.*?)^```/gms)].map((block) => block[1]);
  assert.match(riposte(["test", "examples/starter/rules.json", "-"], { input: blocks("testing.md")[0] }).stdout, /2 tests passed/);
  for (const input of blocks("writing.md").slice(1)) assert.match(riposte(["check", "-"], { input }).stdout, /ok, 0 warnings/);
});

test("a failure shows its line, what was expected, what was got and the log", () => {
  const { status, stdout, stderr } = run(`{${JSON.stringify(duel).slice(1, -1)}, "until": {"turns": 1}, "tests": [
    {"name": "right", "expect": {"values": {"b.hp": 90}}},
    {"name": "wrong", "expect": {"values": {
      "b.hp": 80}}}]}`);
  assert.equal(status, 1);
  assert.match(stdout, /^ok {3}right\nFAIL wrong\nt.json:4:7: b.hp: expected 80, got 90\n\nThe battle, on seed 1:\n.*b loses 10 HP to a: 90 left\n\n$/s);
  assert.equal(stderr, "riposte: 1 of 2 tests failed\n");
});

test("values are numbers, ranges, truths or formulas, of units by their ids", () => {
  const commands = [cast("slam"), cast("call")];
  passes({ commands, expect: { values: { "b.hp": { min: 70, max: 70 }, "a.hp": "b.hp + 20", "cooldown(a, 'slam')": 1, "unit('imp#1').owner == self": true, "count(enemies)": true } } });
  fails({ commands, expect: { values: { "a.hp": { min: 95 }, "a.hp > 95": true, "b.hp": "a.hp", "unit('imp#2').hp": 5 } } },
    "a.hp: expected at least 95, got 90", "a.hp > 95: expected true, got false", "b.hp: expected 90, got 70",
    "unit('imp#2').hp: no unit 'imp#2' has joined the battle");
  passes({ enemy: side({ id: 7 }, { id: "狼" }), until: { turns: 1 }, expect: { values: { "狼.hp - unit(7).hp": 10 } } });
});

test("events must come in order, and counts must hold", () => {
  const [byA, byB] = ["a", "b"].map((source) => ({ type: "damage", source }));
  const until = { rounds: 1 };
  passes({ until, expect: { events: [{ type: "cast", targets: ["b"] }, { ...byA, amount: { min: 5 }, depth: 0 }, byB], counts: [{ type: "miss", times: 0 }] } });
  fails({ until, expect: { events: [byB, byA] } }, 'expected {"source":"a","type":"damage"} after event 8, got none of that type');
  fails({ until, expect: { events: [{ ...byA, amount: 11 }], counts: [{ type: "damage", times: { max: 1 } }] } },
    'expected {"amount":11,"source":"a","type":"damage"}, got {"amount":10,"source":"a","type":"damage"} at 4, {"amount":10,"source":"b","type":"damage"} at 8',
    'expected at most 1 of {"type":"damage"}, got 2');
});

test("an outcome or a result plays the battle to its end", () => {
  passes({ commands: [cast("slam")], expect: { outcome: "party", result: { rounds: 8, units: [{ hp: 30 }, { hp: 0 }] } } });
  fails({ expect: { outcome: "enemy", result: { rounds: { max: 3 } } } }, 'expected {"outcome":"enemy"}, got {"outcome":"party"}', 'expected {"rounds":{"max":3}}, got {"rounds":10}');
  fails({ until: { rounds: 1 }, expect: { outcome: "party" } }, 'expected {"outcome":"party"}, got {"outcome":""}, since the battle is not over');
});

test("it stops where it says", () => {
  const stopsAt = (given, a, b) => passes({ ...given, expect: { values: { "a.hp": a, "b.hp": b } } });
  stopsAt({ until: { rounds: 0 } }, 100, 100);
  stopsAt({ until: { rounds: 2 } }, 80, 80);
  stopsAt({ until: { turns: 3 } }, 90, 80);
  stopsAt({ commands: [cast("slam")] }, 100, 70);
  stopsAt({ commands: [{ unit: "b", skill: "slam" }, cast("slam")] }, 70, 70);
  stopsAt({ commands: [cast("slam")], until: "end" }, 30, 0);
  stopsAt({ commands: [cast("slam")], ruleset: { battle: { choices: "round_start" } } }, 90, 70);
  stopsAt({ enemy: side({ id: "b", skills: ["hit"], passives: ["counter"] }), until: { event: { type: "damage", hp: 80 } } }, 88, 80);
  const expect = { values: { round: 10 } };
  passes({ until: { rounds: 10 }, expect });
  fails({ until: { rounds: 11 }, expect }, "expected 11 rounds, but the battle ended after 10");
  fails({ until: { event: { type: "heal" } }, expect }, 'expected {"type":"heal"}, but the battle ended first');
});

test("a command must be taken, or refused for the reason that it gives", () => {
  const expect = { values: { "b.hp": 60 } };
  passes({ commands: [cast("slam"), cast("slam", { refused: "cooldown" }), cast("hit")], expect });
  assert.match(run({ commands: [cast("slam"), cast("slam")], expect }).stdout, /expected it to be taken, got a refusal for 'cooldown'/);
  fails({ commands: [cast("hit", { refused: "cost" })], expect }, "expected a refusal for 'cost', but it was taken");
  fails({ commands: [cast("hit"), cast("hit")], until: { turns: 1 }, expect }, "the battle stopped before 'a' had this choice");
});

test("commands serve cut-ins, replacements, summons and walks", () => {
  const party = side({ id: "a", skills: ["burst", "hit", "slam"] });
  passes({ party, commands: [cast("slam")], expect: { values: { "b.hp": 63 } } });
  passes({ party, commands: [{ unit: "a" }, cast("slam")], until: { event: { type: "damage" } }, expect: { values: { "b.hp": { max: 93 } }, counts: [{ type: "cut_in", seq: { max: 2 }, times: 0 }] } });
  passes({ party: side({ id: "a", hp: 1 }, { id: "c", bench: true }, { id: "d", bench: true }), commands: [{ unit: "a", targets: ["d"] }], expect: { values: { "d.on_field": true, "c.on_field": false } } });
  passes({ ruleset: { templates: { imp: { skills: ["hit", "slam"] } } }, commands: [cast("call"), { unit: "imp#1", skill: "slam" }], expect: { events: [{ type: "cast", source: "imp#1", skill: "slam" }] } });
  passes({ encounter: { grid: ["P...E"] }, commands: [{ unit: "a", cell: [1, 0] }, cast("slam")], expect: { values: { "a.x": 1, "b.hp": 70 } } });
});

test("each kind of roll can be forced, always or by a list", () => {
  const wild = { party: side({ id: "a", skills: ["wild"] }), enemy: side({ id: "b" }, { id: "c" }, { id: "d" }), until: { rounds: 2 }, runs: 20 };
  const leaves = (dice, b, c, d) => passes({ ...wild, dice, expect: { values: { "b.hp": b, "c.hp": c, "d.hp": d } } });
  leaves({ chance: true, random: "highest", pick: "last" }, 100, 100, 48);
  leaves({ chance: false }, 100, 100, 100);
  leaves({ chance: [true, false, true, true], random: [4, "lowest"], pick: ["first", 0.5] }, 96, 79, 100);
  const expect = { counts: [{ type: "miss", times: 0 }] };
  assert.match(run({ ...wild, dice: { chance: [true, true] }, expect }).stdout, /expected 0 of .*got 1\n\nThe battle, on seed \d{9}/);
  fails({ ...wild, dice: { chance: true, random: 7 }, expect }, "random(1, 6) can't give 7");
  fails({ ...wild, dice: { chance: [false, false, true] }, expect }, "expected at least 3 such rolls, got 2");
});

test("the engine's look ahead at a push uses up no forced roll", () => {
  const ruleset = { skills: { hit: { target: "enemies", actions: [{ action: "push", cells: "random(1, 3)" }] } } };
  passes({
    ruleset, encounter: { grid: ["PE....", ".E....", "......", "......"] }, enemy: side({ id: "b" }, { id: "c" }), until: { turns: 1 }, dice: { random: [2, 2] },
    runs: 20, expect: { values: { "b.x": 3, "c.x": 3 } },
  });
});

test("a win rate is that of a simulation on the same seeds", () => {
  const battle = { seed: 5, party: side({ id: "a", skills: ["wild"] }), enemy: side({ id: "b", skills: ["wild"] }) };
  const input = JSON.stringify({ ...battle, ruleset: rules });
  const wins = JSON.parse(riposte(["simulate", "-", "--runs", "200", "--json"], { input }).stdout).outcomes.party;
  passes({ ...battle, runs: 200, expect: { win_rate: wins / 200 } });
  const tooFew = { ...battle, runs: 200, expect: { win_rate: { min: 0.9 } } };
  fails(tooFew, `expected a win rate of at least 0.9, got ${wins / 200} (${wins} of 200 runs)`);
  const { stdout } = run(tooFew);
  const replayed = riposte(["resolve", "-", "--text"], { input: JSON.stringify({ ...battle, ruleset: rules, seed: Number(/seed (\d+)/.exec(stdout)[1]) }) });
  assert.ok(stdout.includes(replayed.stdout));
  assert.match(stdout, /Outcome: enemy/);
});

test("a test that could not fail, or that names what does not exist, is refused before any runs", () => {
  for (const [given, message] of [
    [{ expect: { events: [] } }, /\/expect: expect something/],
    [{ expct: {} }, /did you mean 'expect'/],
    [{ expect: { counts: [{ type: "damage", target: "bb", times: 0 }] } }, /\/counts\/0\/target: unknown unit 'bb'/],
    [{ expect: { counts: [{ type: "buff_added", buff: "countr", times: 0 }] } }, /did you mean 'counter'/],
    [{ expect: { counts: [{ type: "cast", target: "b", times: 0 }] } }, /did you mean 'targets'/],
    [{ expect: { counts: [{ type: "hit", times: 0 }] } }, /never logged/],
    [{ expect: { values: { "z.hp": 1, "unit('z').hp": 1, "chance(0.5)": true } } }, /rolls dice.*unknown unit 'z'.*unknown name 'z'|unknown name 'z'.*unknown unit 'z'.*rolls dice/s],
    [{ expect: { win_rate: { min: 45 } } }, /from 0 to 1/],
    [{ expect: { win_rate: {} } }, /give 'min', 'max' or both/],
    [{ commands: [cast("slma")], expect: { outcome: "party" } }, /\/commands\/0\/skill: .*did you mean 'slam'/],
    [{ dice: [true], expect: { outcome: "party" } }, /\/dice: must be an object, such as/],
    [{ ruleset: { skills: { hit: { cooldwn: 1 } } }, expect: { outcome: "party" } }, /\/ruleset\/skills\/hit\/cooldwn/],
    [{ enemy: side({ id: "b", template: "im" }), tests: [{ name: "x", expect: { outcome: "party" } }] }, /error: \/enemy\/units\/0\/template/],
    [{ tests: [] }, /at least one test/],
  ]) {
    const { status, stdout, stderr } = run(given);
    assert.deepEqual([status, stdout], [2, ""], stderr);
    assert.match(stderr, message);
  }
});

test("it takes folders, picks tests by name, and writes JUnit XML", () => {
  const tests = [{ name: "wins <&>", expect: { outcome: "party" } }, { name: 'loses "\u0001\uFFFF', expect: { outcome: "enemy" } }];
  const { cwd, status } = run({ tests }, "--junit", "report.xml");
  assert.equal(status, 1);
  const xml = readFileSync(join(cwd, "report.xml"), "utf8");
  assert.match(xml, /<testsuites tests="2" failures="1">\s*<testsuite name="t.json" tests="2" failures="1">\s*<testcase name="wins &lt;&amp;(>|&gt;)"[^\n]*\/>/);
  assert.match(xml, /<testcase name="loses &quot;\\u0001\uFFFD".*<failure message="expected .*b dies.*<\/failure>/s);

  mkdirSync(join(cwd, "all/deep"), { recursive: true });
  for (const name of ["all/deep/one.json", "all/two.json", "all/notes.txt"]) writeFileSync(join(cwd, name), JSON.stringify({ ...duel, expect: tests[0].expect }));
  const all = (...args) => riposte(["test", "rules.json", ...args], { cwd });
  assert.equal(all("all").stdout, "ok   all/deep/one.json\nok   all/two.json\n2 tests passed\n");
  assert.match(all("t.json", "--only", "wins", "--log").stdout, /^ok {3}wins.*b dies.*\n1 test passed\n$/s);
  assert.equal(all("t.json", "--only", "draws").status, 2);
  assert.match(all("all", "--junit", "nowhere/report.xml").stderr, /cannot write 'nowhere\/report.xml'/);
});

test("a battle that the work limit cuts off fails, unless the test expects that", () => {
  const repeat = (...actions) => ({ action: "repeat", times: 1000, actions });
  const ruleset = { skills: { hit: { actions: [repeat(repeat(repeat(repeat())))] } } };
  const cutOff = "the work limit cut the battle off";
  fails({ ruleset, commands: [cast("hit")], expect: { counts: [{ type: "damage", times: 0 }] } }, cutOff);
  fails({ ruleset, runs: 2, expect: { win_rate: { max: 0.5 } } }, cutOff);
  passes({ ruleset, expect: { result: { reason: "work_limit" } } });
});

test("a value that divides by zero fails", () => {
  const because = "it can't be worked out, because of 'division_by_zero'";
  const values = { "a.hp / a.shield": { max: 1 }, "b.hp": 100, "b.shield": "1 / a.shield" };
  fails({ until: { rounds: 0 }, expect: { values } }, `a.hp / a.shield: ${because}`, `b.shield: ${because}`);
});

test("a round in which the battle ends counts, and its end can be asked for", () => {
  const short = { enemy: side({ id: "b", hp: 5 }), until: { rounds: 1 } };
  passes({ ...short, expect: { values: { "b.hp": 0 } } });
  assert.equal(run({ ...short, expect: { events: [{ type: "round_end" }] } }).status, 1);
});

test("the names inside a pattern's breakdown, duration and units are checked", () => {
  const never = (pattern) => ({ ruleset: { damage_types: { cut: [{ name: "crit", amount: "amount * 2" }] } }, expect: { counts: [{ ...pattern, times: 0 }] } });
  passes(never({ type: "damage", breakdown: [{ name: "base" }, { name: "crit", amount: { min: 1 } }, { name: "counter" }] }));
  passes(never({ type: "summon", units: [{ id: "imp#1", max_hp: 6, level: 1, side: "party", template: "imp", attributes: { max_hp: 6 } }] }));
  for (const [pattern, message] of [
    [{ type: "damage", breakdown: [{ name: "crti" }] }, /breakdown\/0\/name: unknown stage or buff 'crti'/],
    [{ type: "damage", breakdown: [{ nmae: "crit" }] }, /unknown key 'nmae'/],
    [{ type: "buff_added", duration: { turn: 2 } }, /did you mean 'turns'/],
    [{ type: "summon", units: [{ maxhp: 5 }] }, /did you mean 'max_hp'/],
    [{ type: "summon", units: [{ attributes: { sped: 5 } }] }, /unknown attribute 'sped'/],
    [{ type: "summon", units: [{ template: "ipm" }] }, /unknown template 'ipm'/],
    [{ type: "summon", units: [{ buffs: [{ buff: "posion" }] }] }, /unknown buff 'posion'/],
    [{ type: "summon", units: [{ skills: ["hti"] }] }, /unknown skill 'hti'/],
  ]) {
    const { status, stderr } = run(never(pattern));
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});
