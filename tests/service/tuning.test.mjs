// `riposte tune`, `weights` and `teams` find what was planted, and their intervals can be trusted.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import test from "node:test";
import { binary, riposte, scratch } from "./support/command.mjs";
import { assertSchema } from "./support/contract.mjs";
import { killChance, printed, rangeBattle } from "./support/planted.mjs";
import { coinBattle, coinOdds, coinRules } from "./support/wagers.mjs";

const tool = (name, schema) => (battle, ...flags) => {
  const answer = JSON.parse(printed(name, battle, ...flags));
  assertSchema(schema, answer);
  return answer;
};
const [tune, weights, teams] = [tool("tune", "TuneResult"), tool("weights", "WeightsResult"), tool("teams", "TeamsResult")];
const near = (actual, expected, within) => assert.ok(Math.abs(actual - expected) <= within, `${actual} is not ${expected} ± ${within}`);
/** With half as much again to spare, since some of many 95% intervals must miss. */
const assertCovers = ({ value, low, high }, truth) => near(value, truth, 0.75 * (high - low));
const byId = (items) => Object.fromEntries(items.map((item) => [item.id, item]));

const ODDS = "/party/units/0/attributes/odds";
const SPEED = "/party/units/0/attributes/speed";

/** The hero wins 8 times in 9 when it pokes first, as it does from speed 12 up, and half as often otherwise. */
function footrace() {
  const battle = coinBattle({ ruleset: coinRules(0.8) });
  battle.party.units[0].attributes = { speed: 10 };
  battle.enemy.units[0].attributes = { speed: 12 };
  return battle;
}

test("tune finds the known best value, through an object that the request left out", () => {
  const { verdict, values, win_rate, runs, battles, tried } = tune(coinBattle(), "--vary", `${ODDS}=0..1`, "--win-rate", 0.6);
  assert.equal(verdict, "reached");
  near(values[ODDS], 3 / 7, 0.01);
  near(coinOdds(values[ODDS]), 0.6, 0.01);
  assertCovers(win_rate, coinOdds(values[ODDS]));
  assert.equal(tried[0].runs, 200, "a value far from the target is dropped early");
  assert.equal(battles, tried.reduce((sum, point) => sum + point.runs, runs));
});

test("tune's interval is of fresh seeds, so it covers the truth as often as it says", () => {
  let [covered, asSearched] = [0, 0];
  for (let seed = 0; seed < 40; seed++) {
    const { values, win_rate, tried } = tune(coinBattle(), "--vary", `${ODDS}=0..1`, "--win-rate", 0.5, "--runs", 200, "--seed", seed);
    const truth = coinOdds(values[ODDS]);
    covered += win_rate.low <= truth && truth <= win_rate.high;
    asSearched += tried.find((point) => point.number === values[ODDS]).win_rate.value === win_rate.value;
  }
  assert.ok(covered >= 34, `${covered} of 40`);
  assert.ok(asSearched <= 10, `${asSearched} of 40`);
});

test("a star takes a whole list, several pointers move together, and a range may run backwards or stand in a formula", () => {
  const battle = rangeBattle({ a: 0, b: 0, c: 0 });
  const all = tune(battle, "--vary", "/party/units/*/attributes/aim=1..0", "--win-rate", 0.5, "--runs", 2000);
  const [aim] = Object.values(all.values);
  near(killChance([aim, aim, aim]), 0.5, 0.035);
  assert.deepEqual(all.changes, Object.fromEntries([0, 1, 2].map((i) => [`/party/units/${i}/attributes/aim`, aim])));

  const [first, second] = [0, 1].map((i) => `/party/units/${i}/attributes/aim`);
  const { values } = tune(battle, "--vary", `${first}=0..1`, "--vary", `${second}=0..0.5`, "--win-rate", 0.7, "--runs", 2000);
  near(values[second], values[first] / 2, 0.006);
  near(killChance(Object.values(values)), 0.7, 0.035);

  const accuracy = "/ruleset/skills/shoot/accuracy";
  for (const range of ["self.aim + 0..100%", "self.aim + 0%..100%", "self.aim + -50..100:1%", "1-0..100%"]) {
    const formula = tune(battle, "--vary", `${accuracy}=${range}`, "--win-rate", 0.5, "--runs", 1000).values[accuracy];
    const [, head, percent] = /^(self\.aim \+ |1-)([\d.]+)%$/.exec(formula);
    near(head === "1-" ? 100 - percent : percent, 20.6, 2.5);
  }
});

test("tune says when the target lies outside the range, and gives the nearer end", () => {
  for (const [target, end] of [[0.9, 0.2], [0.05, 0.1]]) {
    const { verdict, values, win_rate } = tune(coinBattle(), "--vary", `${ODDS}=0.1..0.2`, "--win-rate", target, "--runs", 1000);
    assert.deepEqual([verdict, values[ODDS]], ["outside_range", end]);
    assertCovers(win_rate, coinOdds(end));
  }
});

test("tune finds a target that neither end is beyond, on a curve that turns", () => {
  const accuracy = "/ruleset/skills/shoot/accuracy";
  const { verdict, values } = tune(rangeBattle({ a: 0 }), "--vary", `${accuracy}=1 - abs(-1..1)`, "--win-rate", 0.6, "--runs", 1000);
  assert.equal(verdict, "reached");
  near(Number(/\((.*)\)/.exec(values[accuracy])[1]), -0.4, 0.05);
});

test("tune says when the target lies inside a jump, and gives its two sides in round numbers", () => {
  const flags = ["--vary", `${SPEED}=1..40`, "--win-rate", 0.8, "--runs", 1000];
  const { verdict, values, jump } = tune(footrace(), ...flags);
  assert.deepEqual([verdict, values[SPEED], jump.map(({ number }) => number)], ["inside_jump", 12, [11, 12]]);
  assertCovers(jump[0].win_rate, 4 / 9);
  assertCovers(jump[1].win_rate, 8 / 9);
  assert.match(printed("tune", footrace(), ...flags, "--text"), /inside a jump, from 4\d\.\d% at 11 to [89]\d\.\d% at 12/);
});

test("tune keeps to whole numbers where the place demands them, and to a step that is given, and else takes fractions", () => {
  const battle = rangeBattle({ a: 0 });
  const at = (accuracy, range) => {
    battle.ruleset.skills.shoot.accuracy = accuracy;
    const { verdict, values } = tune(battle, "--vary", `/party/units/0/${range}`, "--win-rate", 0.5, "--runs", 1000);
    return [verdict, Object.values(values)[0]];
  };
  assert.deepEqual(at("self.level * 0.22", "level=1..4"), ["inside_jump", 2]);
  assert.deepEqual(at("self.charm * 0.22", "attributes/charm=0.5..20:2"), ["inside_jump", 2.5]);
  const [verdict, charm] = at("self.charm * 0.22", "attributes/charm=0..20");
  assert.equal(verdict, "reached");
  near(charm, 0.5 / 0.22, 0.25);
});

test("weights gives a known slope, and nothing for a useless attribute", () => {
  const { attributes, win_rate, units } = weights(rangeBattle({ a: 0.3, b: 0.3 }));
  const { aim, charm } = byId(attributes);
  assert.deepEqual([units, attributes[0].id, aim.step, aim.cliff], [["a", "b"], "aim", 0.02, null]);
  assertCovers(win_rate, 0.51);
  assertCovers(aim.weight, 2 * 0.7);
  assert.ok(aim.weight.low > 1);
  assert.deepEqual([charm.weight.value, charm.cliff, charm.curve.length], [0, null, 2]);

  const alone = weights(rangeBattle({ a: 0.3, b: 0.3 }), "--unit", "b", "--attribute", "aim");
  assert.equal(alone.attributes.length, 1);
  assertCovers(alone.attributes[0].weight, 0.7);
});

test("weights flags a speed breakpoint, and not a steep slope", () => {
  const { speed, odds } = byId(weights(footrace(), "--runs", 1000).attributes);
  assert.deepEqual([speed.cliff.from, speed.cliff.to, odds.cliff], [1.9, 2, null]);
  assertCovers(speed.cliff.change, 4 / 9);

  const steep = rangeBattle({ a: 0 });
  steep.ruleset.skills.shoot.accuracy = "self.charm - 10";
  assert.equal(weights(steep, "--attribute", "charm", "--runs", 1000).attributes[0].cliff, null);
});

test("a bonus reaches what is derived from it, outlasts a change of form, and starts from nothing if it must", () => {
  const battle = rangeBattle({ a: 0 });
  const { ruleset } = battle;
  ruleset.battle.max_rounds = 2;
  ruleset.attributes = { aim: { derived: "self.focus * 0.1" }, focus: {} };
  ruleset.skills.molt = { actions: [{ action: "transform", to: "self", template: "archer" }] };
  ruleset.templates.larva = { attributes: { max_hp: 1 }, skills: ["molt"] };
  battle.party.units = [{ id: "a", template: "larva" }];
  const [{ weight, curve }] = weights(battle, "--attribute", "focus", "--runs", 1000).attributes;
  assertCovers(weight, 0.1);
  assert.equal(curve[0].bonus, 0);
});

test("teams finds an overpowered hero, with the lifts that arithmetic gives", () => {
  const aims = { a: 0.1, b: 0.1, champion: 0.6, c: 0.1, d: 0.25 };
  const answer = teams(rangeBattle(aims), "--size", 2, "--runs", 1000);
  assert.deepEqual([answer.sampled, answer.teams.length, answer.teams[0].units, answer.pairs], [false, 10, ["champion", "d"], []]);
  const rateOf = ({ units }) => killChance(units.map((id) => aims[id]));
  for (const team of answer.teams) assertCovers(team.win_rate, rateOf(team));
  const mean = (list) => list.reduce((sum, team) => sum + rateOf(team), 0) / list.length;
  for (const { id, lift } of answer.units) {
    const those = (has) => answer.teams.filter(({ units }) => units.includes(id) === has);
    assertCovers(lift, mean(those(true)) - mean(those(false)));
  }
  assert.deepEqual(answer.units.slice(0, 2).map(({ id }) => id), ["champion", "d"]);
});

test("teams samples a large pool, and finds the pair that is worth nothing apart", () => {
  const crowd = Object.fromEntries(Array.from({ length: 14 }, (_, i) => [`archer${i}`, 0.05]));
  const battle = rangeBattle({ ...crowd, champion: 0.4, runner_up: 0.3 }, ["spotter", "sniper"]);
  const { sampled, teams: [best], units, pairs, battles } = teams(battle, "--size", 4, "--runs", 1000, "--seed", 2);
  assert.deepEqual([sampled, best.units, units[0].id], [true, ["champion", "runner_up", "spotter", "sniper"], "champion"]);
  assertCovers(best.win_rate, killChance([0.4, 0.3, 0.6]));
  assert.deepEqual(pairs.map((pair) => pair.units), [["spotter", "sniper"]]);
  assert.ok(pairs[0].synergy.low > 0.4);
  assert.ok(battles < 3060 * 30, `${battles} battles for 3,060 teams`);
});

test("in a small pool, one good pair does not make a pair of the others", () => {
  const { pairs } = teams(rangeBattle({ a: 0.1, b: 0.1, c: 0.1 }, ["spotter", "sniper"]), "--size", 2, "--runs", 1000);
  assert.deepEqual(pairs.map(({ units }) => units), [["spotter", "sniper"]]);
  assertCovers(pairs[0].synergy, 0.6 - 0.1 - 0.1 + killChance([0.1, 0.1]));
});

test("without an enemy, teams meet each other on both sides, and the bench and cells don't get in the way", () => {
  const odds = { sure: 1, never: 0, coin: 0.5 };
  const units = Object.entries(odds).map(([id, value], i) => ({ id, template: "hero", attributes: { odds: value }, bench: i === 2, at: [0, i] }));
  const battle = coinBattle({ party: { units }, enemy: undefined, encounter: { grid: ["P.E", "P.E", "P.E"] } });
  battle.ruleset.battle = { max_rounds: 12 };
  const answer = teams(battle, "--size", 1, "--runs", 1000);
  assert.equal(answer.against, "teams");
  // Against sure, never and coin, and going first half of the time. A draw is not a win.
  const truths = { sure: (1 / 2 + 1 + 3 / 4) / 3, coin: (1 / 4 + 1 + 1 / 2) / 3, never: 0 };
  assert.deepEqual(answer.teams.map((team) => team.units[0]), Object.keys(truths));
  for (const team of answer.teams) assertCovers(team.win_rate, truths[team.units[0]]);
  assert.deepEqual(teams({ ...battle, enemy: coinBattle().enemy }, "--size", 1, "--runs", 1000, "--against", "teams"), answer);
});

test("a pet comes with its owner, whoever the opponent is", () => {
  const battle = rangeBattle({ hawk: 0.5, falconer: 0, loner: 0.2 });
  battle.party.units[0].owner = "falconer";
  const { teams: ranked } = teams(battle, "--size", 1, "--runs", 400);
  assert.deepEqual(ranked.map(({ units }) => units), [["falconer"], ["loner"]]);
  assertCovers(ranked[0].win_rate, 0.5);
  assert.equal(teams(battle, "--size", 1, "--runs", 100, "--against", "teams").units.length, 2);
});

test("teams picks a deck from a template's cards, and tells kinds apart but not copies", () => {
  const battle = rangeBattle({ a: 0 });
  const { ruleset } = battle;
  ruleset.piles = { hand: { visible_to: "all", playable: true }, spare: { visible_to: "all" } };
  ruleset.skills.dart = { ends_turn: false, fields: { edge: 0 }, accuracy: "skill.rank * 0.1 + card.edge", actions: [{ action: "damage", amount: 1 }] };
  ruleset.skills.dud = { ends_turn: false, actions: [] };
  const hand = ["dud", { skill: "dart", count: 2 }, "dud", { skill: "dart", rank: 3 }, { skill: "dart", fields: { edge: 0.4 } }];
  ruleset.templates.archer = { attributes: { max_hp: 1 }, cards: { hand, spare: ["dud"] } };
  const flags = ["--cards", "a", "--size", 2, "--runs", 1000];
  assert.match(riposte(["teams", "-", ...flags.map(String)], { input: JSON.stringify(battle) }).stderr, /several piles/);

  const chances = { "dart edge=0.4": 0.5, "dart rank=3": 0.3, dart: 0.1, dud: 0 };
  const answer = teams(battle, ...flags, "--pile", "hand");
  assert.deepEqual(answer.units.map(({ id }) => id), Object.keys(chances));
  assert.deepEqual([answer.teams.length, answer.teams[0].units, answer.teams.at(-1).units], [8, ["dart rank=3", "dart edge=0.4"], ["dud", "dud"]]);
  for (const { units, win_rate } of answer.teams) assertCovers(win_rate, killChance(units.map((id) => chances[id])));
});

const EACH_TOOL = [["tune", "--vary", "/party/units/*/attributes/aim=0..1", "--win-rate", 0.5], ["weights"], ["teams", "--size", 2]];

test("each tool gives the same bytes on any number of threads", () => {
  const battle = rangeBattle({ a: 0.1, b: 0.2, c: 0.3, d: 0.1 }, ["spotter", "sniper"]);
  for (const [name, ...flags] of EACH_TOOL) {
    const on = (threads, seed) => printed(name, battle, ...flags, "--runs", 300, "--threads", threads, "--seed", seed);
    assert.equal(on(5, 7), on(1, 7));
    assert.notEqual(on(2, 8).replace('"seed":8', '"seed":7'), on(2, 7));
  }
});

test("a terminal gets a progress bar and tables, in which a name can't steer it", () => {
  const cwd = scratch({ "battle.json": rangeBattle({ "\u001b[2J": 0.2, b: 0.2, c: 0.1 }) });
  for (const words of EACH_TOOL) {
    const command = [binary, ...words, "battle.json", "--runs", 200].map((word) => `'${word}'`).join(" ");
    const { stdout, status } = spawnSync("script", ["-qec", command, "/dev/null"], { cwd, encoding: "utf8" });
    assert.equal(status, 0, stdout);
    assert.match(stdout, /\[#* *\] \d+%[^]*95% interval/);
    assert.ok(!stdout.includes("\u001b"));
  }
});

test("bad input exits with 2 and names its cause", () => {
  const vary = (...ranges) => ["tune", ...ranges.flatMap((range) => ["--vary", range]), "--win-rate", "0.5"];
  for (const [[name, ...flags], cause, battle = coinBattle()] of [
    [["tune"], /--vary is required\n.*--win-rate is required/],
    [["tune", "--vary", `${ODDS}=0..1`, "--win-rate", "60"], /--win-rate: must be above 0 and below 1/],
    [vary(ODDS), /--vary takes POINTER=LOW\.\.HIGH/],
    [vary(`${ODDS}=a..b`), /--vary takes/],
    [vary(`${ODDS}=..`), /--vary takes/],
    [vary(`${ODDS}=1..1`), /the two ends must differ/],
    [vary(`${ODDS}=0..1:0`), /must be above 0/],
    [vary(`${ODDS}=0..9999999999`), /within ±1000000000/],
    [vary("/party/units/0/attributes/ods=0..1"), /did you mean 'odds'/],
    [vary("/ruleset/templates/heor/level=1..9"), /did you mean 'hero'/],
    [vary("/party/units/0/skills/0/weight=1..9"), /skills' is not written there/],
    [vary("/party/units/0/level=0..9"), /with 0, \/party\/units\/0\/level: /],
    [vary("/party/units/0/level=1..9:0.5"), /with \d\.5, \/party\/units\/0\/level: /, coinBattle({ ruleset: { ...coinRules(), attributes: { odds: { derived: "self.level / 10" } } } })],
    [vary("/party/units/*/level=1..9", "/party/units/0=1..9"), /an earlier pointer already varies/],
    [vary(...Array(17).fill(`${ODDS}=0..1`)), /1 to 16 pointers/],
    [["weights", "--unit", "heor"], /--unit: unknown unit 'heor'; did you mean 'hero'/],
    [["weights", "--attribute", "sped"], /did you mean 'speed'/],
    [["weights", "--runs", "5"], /--runs: must be a whole number from 100 to 100000/],
    [["weights"], /--attribute: name up to 64 of the 73/, coinBattle({ ruleset: { ...coinRules(), attributes: Object.fromEntries(["odds", ...Array(70).keys()].map((key) => [key === "odds" ? key : `a${key}`, {}])) } })],
    [["weights"], /\/commands: a simulation plays on auto/, coinBattle({ commands: [] })],
    [["teams", "--size", "1", "--cards", "rat"], /--cards: unknown unit of the party 'rat'/],
    [["teams", "--size", "1", "--cards", "hero"], /--cards: this unit starts with no cards/],
    [["teams", "--size", "1", "--pile", "deck"], /--pile: needs 'cards'/],
    [["teams"], /--size is required/],
    [["teams", "--size", "1"], /--size: must be fewer than the 1 to pick from/],
    [["teams", "--size", "1", "--against", "team"], /did you mean 'teams'/],
    [["teams", "--size", "1"], /:1:\d+: error: \/party\/units\/0\/template/, coinBattle({ enemy: undefined, party: { units: [{ id: "a", template: "x" }] } })],
  ]) {
    const { status, stdout, stderr } = riposte([name, "-", ...flags], { input: JSON.stringify(battle) });
    assert.match(stderr, cause);
    assert.deepEqual([status, stdout], [2, ""], stderr);
  }
});
