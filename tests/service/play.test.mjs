import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import test from "node:test";
import { binary, environment, riposte, scratch } from "./support/command.mjs";
import { starterPath } from "./support/starter.mjs";

const damage = (amount) => [{ action: "damage", amount }];
const unit = (id, max_hp, more) => ({ id, attributes: { max_hp, speed: 1 }, skills: ["hit"], ...more });
const battle = (changes) => ({
  seed: 1,
  ruleset: {
    format: 1,
    skills: {
      hit: { basic: true, actions: damage(10) },
      bash: { cooldown: 2, actions: damage("20 * self.level") },
      nova: { cut_in: true, charges: 1, actions: damage(1) },
    },
    buffs: { stun: { states: ["stun"] }, poison: { reapply: "stack", max_stacks: 9 } },
  },
  party: { units: [unit("hero", 100, { skills: ["hit", "bash"] })] },
  enemy: { units: [unit("rat", 30), unit("dire rat", 60)] },
  ...changes,
});

const folderOf = (changes) => scratch({ "battle.json": battle(changes) });
const attempt = (input, { args = [], changes, cwd = folderOf(changes) } = {}) => riposte(["play", "battle.json", ...args], { input, cwd });

function play(input, options) {
  const { status, stdout, stderr } = attempt(input, options);
  assert.equal(status, 0, stderr);
  return stdout;
}

const digestIn = (output) => output.match(/digest ([0-9a-f]{64})\n$/)[1];

test("it shows the units, and each choice with its targets or why it can't be used", () => {
  const output = play('bash "dire rat"\n');
  assert.match(output, /^party {2}hero +100\/100 HP$/m);
  assert.match(output, /^Turn 1: hero acts\n {2}1 {2}hit {3}rat, dire rat\n {2}2 {2}bash {2}rat, dire rat$/m);
  assert.match(output, /^enemy {2}dire rat {2}40\/60 HP$/m);
  assert.match(output, /^ {2}2 {2}bash {2}can't: cooldown/m);
  assert.match(output, /Stopped at turn 2\.\n$/);
});

test("a name, a number and JSON are the same command, however the script was saved", () => {
  const scripts = [
    "bash rat\n/finish\n",
    "2 rat\n/finish",
    '{"turn": 1, "unit": "hero", "skill": "bash"}\n/finish\n',
    "\uFEFF# from Notepad\r\n\r\n\tbash   rat, \r\n/finish\r\n",
    "hit\n/undo\nbash\n/finish\n",
  ];
  assert.equal(new Set(scripts.map((script) => digestIn(play(script)))).size, 1);
  assert.notEqual(digestIn(play("hit\n/finish\n")), digestIn(play(scripts[0])));
});

test("left to itself, the example game ends as it does when resolved", () => {
  const files = [starterPath("battle.json"), "--ruleset", starterPath("rules.json")];
  const played = riposte(["play", ...files, "--side", "both"], { input: "/auto\n".repeat(2000) });
  assert.equal(digestIn(played.stdout), JSON.parse(riposte(["resolve", ...files]).stdout).digest);
});

test("the side is the option's, or else the request's", () => {
  assert.match(play("/surrender\n", { args: ["--side", "enemy"] }), /Turn 1: rat acts[^]*surrender\n[^]*party/);
  assert.match(play("", { changes: { enemy: { ...battle().enemy, control: "commands" } } }), /Turn 1: rat acts/);
});

test("a cut-in may pass, and a replacement is named", () => {
  const reserves = [unit("squire", 50, { bench: true }), unit("page", 50, { bench: true })];
  const output = play("pass\n/hp hero 0\nreplace page\n/status\n", {
    changes: { party: { units: [unit("hero", 100, { skills: ["nova", "hit"] }), ...reserves] } },
  });
  assert.match(output, /hero may cut in\n.*nova.*\n {2}2 {2}pass\n/);
  assert.match(output, /hero must be replaced\n {2}1 {2}replace {2}squire, page\n/);
  assert.match(output, /Turn \d+: page acts/);
});

test("the game master sets HP, level and buffs, and can take it back", () => {
  const last = (script) => play(`${script}\n/status\n`).split("> /status").at(-1);
  assert.match(last("/hp hero 7"), /hero +7\/100 HP/);
  assert.match(last("/hp rat 0"), /rat +dead[^]*hit +dire rat\n/);
  assert.match(last("/hp rat 0\n/hp rat 5"), /rat +5\/30 HP/);
  assert.match(last('/level hero 2\nbash "dire rat"'), /dire rat +20\/60 HP/);
  assert.match(last("/buff rat poison 3"), /30\/30 HP {2}\[poison x3\]/);
  assert.match(last("/buff rat stun\nhit"), /hero +90\/100 HP/);
  assert.match(last("/buff rat stun\n/unbuff rat stun\nhit"), /hero +80\/100 HP/);
  assert.match(last("/hp hero 7\n/hp hero 9\n/undo"), /hero +7\/100 HP/);
  assert.match(play('/hp rat 0\n/hp "dire rat" 0\n'), /digest/);
});

test("a save resumes, and resolves to the same digest", () => {
  const cwd = folderOf({ seed: undefined });
  play("bash\n", { cwd, args: ["--save", "saved.json"] });
  const resumed = riposte(["play", "saved.json", "--save", "saved.json"], { cwd, input: "hit\n/finish\n" });
  assert.doesNotMatch(resumed.stdout, /Turn 1:/);
  assert.equal(JSON.parse(riposte(["resolve", join(cwd, "saved.json")]).stdout).digest, digestIn(resumed.stdout));
});

test("a script's first wrong line ends it, with the line and the cause", () => {
  for (const [script, cause, args] of [
    ["bsah", /:1: error: unknown choice 'bsah'; did you mean 'bash'/],
    ["bash\n\nbash", /:3: error: .*cooldown/],
    ["3", /from 1 to 2/],
    ["hit hero", /not a legal target/],
    ['hit "dire rat', /quote is not closed/],
    ["/hp hero", /usage: \/hp UNIT N/],
    ["/hp hero lots", /'lots' is not a whole number/],
    ["/hp hero -1", /must be from 0/],
    ["/buff hero posion", /did you mean 'poison'/],
    ["/fnish", /did you mean '\/finish'/],
    ["/undo", /nothing to undo/],
    ['{"turn": 1}', /unit/],
    ["{", /:1: error: /],
    [Buffer.from("hit\n", "utf16le"), /not UTF-8/],
    ["/hp hero 1", /can't be saved/, ["--save", "saved.json"]],
    ["", /unknown side 'us'/, ["--side", "us"]],
    ["", /--seed: must be a whole number/, ["--seed", "-1"]],
    ["", /must be files/, ["--ruleset", "-"]],
  ]) {
    const { status, stderr } = attempt(script, { args });
    assert.match(stderr, cause);
    assert.equal(status, 2);
  }
});

test("a name can't steer the terminal", () => {
  assert.ok(!play("", { changes: { enemy: { units: [unit("\u001b[2Jrat", 30)] } } }).includes("\u001b"));
});

test("on a terminal, a wrong line is asked again", () => {
  const { status, stdout } = spawnSync("script", ["-qec", '"$PLAYED" play battle.json', "/dev/null"], {
    cwd: folderOf(),
    env: environment({ PLAYED: binary }),
    input: "bsah\n/help\n/finish\n",
    encoding: "utf8",
    timeout: 60_000,
  });
  assert.match(stdout, /did you mean 'bash'[^]*\/buff UNIT BUFF[^]*digest/);
  assert.equal(status, 0);
});

test("it draws the grid with its terrain, its units and where the next can walk, and ends with the named results", () => {
  const { ruleset } = battle();
  const terrains = { wood: { symbol: "f", cost: 2 }, water: { symbol: "~", passable: false } };
  const changes = { ruleset: { ...ruleset, terrains, battle: { move: 2, results: { stars: "3 * won" } } }, encounter: { grid: ["Pf.#E", "..~.E"] } };
  const output = play("move 1,0\n/grid rat\nbash rat\n/hp \"dire rat\" 0\n/hp rat 0\n", { changes });
  const first = [
    "     0  1  2  3  4",
    "  0 (A) f* .  # <a>",
    "  1  .* .* ~  . <b>",
    "   f wood   ~ water",
    "   (A) hero 0,0",
    "   <a> rat 4,0   <b> dire rat 4,1",
    "   * hero can walk there",
  ];
  assert.ok(output.includes(`\n${first.join("\n")}\n\nTurn 1`), output);
  assert.match(output, /^> \/grid rat\n.*\n {2}0 {2}\. \(A\) \. {2}# <a>\n.*\n.*\n {3}\(A\) hero 1,0 on wood$/m);
  assert.match(output, /^stars: 3\nSeed 1/m);
  assert.match(attempt("/grid rta\n", { changes }).stderr, /unknown unit 'rta'/);
  assert.match(attempt("/grid\n").stderr, /no grid/);
});

test("in a side's phase any unit acts, by its name or an option's number, until the phase is ended", () => {
  const { ruleset } = battle();
  const changes = {
    ruleset: { ...ruleset, battle: { order: { mode: "sides" } } },
    encounter: { grid: ["P..E", "P..E", "P..."] },
    party: { units: ["ann", "bo", "cy"].map((id) => unit(id, 100)) },
  };
  const output = play("/grid bo\nbo move 1,1\nbo hit rat\n3\n/end\n", { changes });
  assert.match(output, /^Turn 1: the party acts\n {2}1 {2}ann hit +rat, dire rat\n {2}2 {2}ann move {2}see \/grid ann$/m);
  assert.match(output, /^ {3}\* bo can walk there$/m);
  assert.deepEqual([...output.matchAll(/ (\w+) casts hit/g)].map(([, id]) => id), ["bo", "cy", "rat", "rat"]);
  assert.match(output, /Stopped at turn 5\.\n$/);
});

test("cards are played by name or by an option's number, and inputs are typed as NAME=VALUE", () => {
  const { ruleset } = battle();
  const inputs = {
    boost: { kind: "number", max: 3 },
    foes: { kind: "units", min: 0, units: { from: "enemies", count: 2 } },
    way: { kind: "mode", modes: ["soft", "hard"] },
  };
  const toss = { action: "ask", inputs: { junk: { kind: "cards", cards: { from: "hand" } } }, then: [{ action: "move_card", cards: "input.junk" }] };
  const skills = {
    ...ruleset.skills,
    cut: { ends_turn: false, fields: { cost: 1 }, cost: { hp: "card.cost" }, actions: damage("card.cost") },
    surge: { ends_turn: false, inputs, actions: [{ action: "damage", to: "input.foes", amount: "input.boost + (input.way == 'hard') * 10" }, toss] },
  };
  const hand = [{ skill: "cut", fields: { cost: 500 } }, "cut", { skill: "cut", fields: { cost: 4 } }, "surge", "hit"];
  const changes = {
    ruleset: { ...ruleset, skills, piles: { hand: { visible_to: "side", playable: true } } },
    party: { units: [unit("hero", 100, { skills: [], cards: { hand } })] },
  };
  const output = play('3\ncut\nsurge boost=2 way=hard "foes=dire rat,rat"\nchoose junk=5\n', { changes });
  assert.match(output, /^party {2}hero +100\/100 HP, 5 in hand$/m);
  assert.match(output, /^ {2}1 {2}cut +can't: cost \(500 hp\)$/m);
  assert.match(output, /^ {2}4 {2}surge +rat, dire rat boost=0\.\.3 foes=0\.\.2 of rat\|dire rat way=soft\|hard$/m);
  assert.match(output, /^Turn 4: hero chooses\n {2}1 {2}choose {2}junk=1 \(cut\)\|5 \(hit\)$/m);
  assert.deepEqual([...output.matchAll(/rat loses (\d+)/g)].map(([, amount]) => Number(amount)), [4, 1, 12, 12]);
  assert.match(output, /hero's hit goes from hand\n\nTurn 5/);
  assert.match(attempt("surge boost=lots\n", { changes }).stderr, /<stdin>:1: error: .*whole number/);
});
