// The dungeon example: what it shows, what it is worth, and that the service treats it like any other battle.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { riposte } from "./support/command.mjs";
import { begin, send } from "./support/played.mjs";
import { startService } from "./support/service.mjs";

const root = fileURLToPath(new URL("../..", import.meta.url));
const read = (path) => readFileSync(root + path, "utf8");
const rules = () => JSON.parse(read("examples/dungeon/rules.json"));
const posted = JSON.parse(read("examples/dungeon/battle.json"));
const controlled = (control, more) => ({ ...posted, party: { ...posted.party, control }, ...more });

function run(args, request) {
  const { status, stdout, stderr } = riposte(args, { cwd: root, input: JSON.stringify(request) });
  assert.equal(status, 0, stderr);
  return stdout;
}

const resolve = (changes) => JSON.parse(run(["resolve", "-"], { ...posted, ruleset: rules(), ...changes }));
const battles = Array.from({ length: 20 }, (_, i) => resolve({ seed: i + 1 }));
const [first] = battles;

const having = (facts) => (event) => Object.entries(facts).every(([key, value]) => event[key] === value);
const all = (facts, battle = first) => battle.events.filter(having(facts));
const resultOf = ({ outcome, digest, units, score, rewards, survivors }) => ({ outcome, digest, units, score, rewards, survivors });

function shown(facts, battle = first) {
  const [event] = all(facts, battle);
  assert.ok(event, `no event has ${JSON.stringify(facts)}`);
  return event;
}

test("the files resolve as they are, with no warnings", () => {
  assert.match(run(["check", "examples/dungeon/rules.json"]), /ok, 0 warnings/);
  const battle = JSON.parse(run(["resolve", "examples/dungeon/battle.json", "--ruleset", "examples/dungeon/rules.json"]));
  assert.equal(battle.digest, first.digest);
  for (const each of battles) assert.deepEqual(all({ type: "warning" }, each), []);
});

test("over seeds 1 to 20 each side wins", () => {
  assert.deepEqual(new Set(battles.map(({ outcome }) => outcome)), new Set(["party", "enemy"]));
});

test("a monster patrols, and then chases", () => {
  const decided = (node) => shown({ type: "decision", source: "nave-verger", node }).seq;
  assert.ok(decided("patrol") < decided("chase") && decided("chase") < decided("attack"));
});

test("the duelist dodges, and then waits out the cooldown", () => {
  shown({ type: "miss", target: "wren" });
  const rounds = all({ type: "cast", skill: "dodge" }).map(({ round }) => round);
  assert.ok(rounds.length > 1 && rounds.slice(1).every((round, i) => round - rounds[i] >= 4), `${rounds}`);
});

test("after a hit, nothing hurts the duelist for the rest of the round", () => {
  const hurt = all({ type: "damage", target: "wren" }).map(({ round }) => round);
  assert.equal(new Set(hurt).size, hurt.length);
  const shots = all({ type: "impact", target: "wren" });
  assert.ok(shots.some(({ seq }) => all({ type: "damage", cause: seq }).length === 0));
  assert.ok(shots.some(({ seq }) => all({ type: "damage", cause: seq }).length === 1));
});

test("the archer's arrows fly and hit", () => {
  const { projectile } = shown({ type: "impact", source: "fletch" });
  shown({ type: "projectile", projectile, flight: "straight" });
});

test("the tower stands still, its shots slow, and only the strongest slow counts", () => {
  for (const battle of battles) assert.deepEqual(all({ type: "move", target: "tower", reason: "walk" }, battle), []);
  for (const buff of ["chilled", "frozen"]) shown({ type: "buff_added", source: "tower", buff });
  const slowed = (...buffs) => {
    const { stride, speed } = resolve({ party: { units: [{ id: "wren", template: "duelist", buffs }] } }).events[0].units[0].attributes;
    return [stride, speed];
  };
  assert.deepEqual([slowed(), slowed("chilled"), slowed("frozen"), slowed("chilled", "frozen")], [[3, 10], [2, 8], [1, 5], [1, 5]]);
});

test("the hexer's wind-up is interrupted", () => {
  assert.ok(shown({ type: "windup", source: "hexer" }).seq < shown({ type: "interrupt", target: "hexer", skill: "undertow" }).seq);
});

test("the second wave brings a boss, which enrages, and whose death wins", () => {
  const boss = "bell_warden#1";
  assert.ok(shown({ type: "wave_start", wave: 2 }).seq < shown({ type: "spawn", target: boss }).seq);
  assert.ok(shown({ type: "buff_added", target: boss, buff: "enraged" }).seq < shown({ type: "windup", skill: "toll" }).seq);
  for (const battle of battles)
    assert.equal(battle.outcome === "party", all({ type: "death", target: boss }, battle).length === 1);
  assert.equal(first.reason, "objective");
});

test("strength, intellect and dexterity grow by level, and feed attack, defence and speed", () => {
  const { strength, intellect, dexterity, attack, defence, speed } = first.events[0].units[0].attributes;
  assert.deepEqual([strength, intellect, dexterity], [12 + 2 * 2, 2 + 2 * 0.5, 10 + 2 * 1]);
  assert.deepEqual([attack, defence, speed], [16 + 3 + 12 / 2, 16 / 2 + 12 / 4, 12]);
});

test("the score is 1 for a hit and 2 for a kill", () => {
  for (const battle of battles) {
    const sideOf = Object.fromEntries(battle.units.map(({ id, side }) => [id, side]));
    const score = { party: 0, enemy: 0 };
    for (const { type, source, target } of battle.events)
      if (sideOf[source] !== sideOf[target] && source) score[sideOf[source]] += { damage: 1, death: 2 }[type] ?? 0;
    assert.deepEqual(battle.score, score);
  }
});

test("winners share the experience of the dead and climb the curve, and losers get nothing", () => {
  const { templates } = rules();
  const curve = (level) => 10 * level ** 3 + 40 * level + 50;
  for (const { outcome, units, rewards, survivors } of battles) {
    if (outcome !== "party") {
      assert.deepEqual([rewards.xp, rewards.loot], [0, []]);
      continue;
    }
    const dead = units.filter(having({ side: "enemy", hp: 0 }));
    const living = units.filter(({ side, hp }) => side === "party" && hp > 0);
    assert.equal(rewards.xp, dead.reduce((sum, { template }) => sum + templates[template].xp_reward, 0));
    const share = Math.floor(rewards.xp / living.length);
    let [level, xp] = [3, share];
    while (xp >= curve(level)) xp -= curve(level++);
    assert.deepEqual(rewards.units, living.map(({ id }) => ({ id, xp_gained: share, level, levels_gained: level - 3 })));
    assert.deepEqual(survivors.map((unit) => [unit.id, unit.hp, unit.level, unit.xp]), living.map(({ id, hp }) => [id, hp, level, xp]));
    assert.notEqual(rewards.loot.length, 0);
  }
});

test("the cookbook's worked example gives the result that it prints", () => {
  const blocks = (page) => [...read(page).matchAll(/^```jsonc?\n(.*?)^```/gms)].map((match) => JSON.parse(match[1]));
  const [base] = blocks("docs/design/cookbook.md");
  const [recipe, printed] = blocks("docs/design/cookbook/dungeons.md").slice(-2);
  const request = { ...base, ...recipe, ruleset: { ...base.ruleset, ...recipe.ruleset } };
  const { score, rewards, survivors } = JSON.parse(run(["resolve", "-"], request));
  assert.deepEqual({ score, rewards, survivors }, printed);
});

test("changing a loot table changes the loot, and no event and no digest", () => {
  const ruleset = rules();
  ruleset.loot.pockets = { rolls: 50, entries: [{ item: "button", count: "random(1, 9)" }, { item: "thread" }] };
  const changed = resolve({ ruleset });
  assert.ok(changed.rewards.loot.some(having({ item: "button" })));
  assert.deepEqual([changed.digest, changed.events], [first.digest, first.events]);
});

test("survivors are the next battle's party, as they were left", () => {
  const won = battles.filter(having({ outcome: "party" }));
  assert.ok(won.some(({ survivors }) => survivors.some(({ buffs }) => buffs.some(having({ buff: "lantern_oil" })))));
  const stateOf = ({ id, level, hp, resources, buffs }) => [id, level, hp, resources, buffs.filter((b) => !b.passive).map((b) => b.buff)];
  for (const { survivors } of won) {
    const { units } = resolve({ party: { units: survivors } }).events[0];
    assert.deepEqual(units.filter(having({ side: "party" })).map(stateOf), survivors.map(stateOf));
  }
});

test("through the service", async (t) => {
  const service = await startService(t);
  await service.put("/v1/rulesets/dungeon", rules(), { expect: 201 });
  const get = async (path) => (await service.get(`/v1/battles/${path}`, { expect: 200 })).body;
  const post = async (path, body) => (await service.post(path, body, { expect: 200 })).body;
  const assertReplays = async ({ id }) =>
    assert.deepEqual(await post(`/v1/battles/${id}/replay`), { matches: true, first_difference: null });
  const stored = await begin(service, posted);

  await t.test("it is stored, reads back the same after a crash, and replays", async () => {
    assert.deepEqual([resultOf(stored), stored.events], [resultOf(first), first.events]);
    await service.restart("SIGKILL");
    assert.deepEqual(await get(stored.id), stored);
    await assertReplays(stored);
  });

  await t.test("it exports", () => {
    const exported = (...flags) => run(["export", "--db", service.database, ...flags]).trimEnd().split("\n").map(JSON.parse);
    assert.deepEqual(exported().map(({ digest, units }) => [digest, units]), [[first.digest, first.units]]);
    assert.deepEqual(exported("--events"), first.events.map((event) => ({ battle_id: stored.id, ...event })));
  });

  await t.test("it simulates as the command does", async () => {
    const battle = { ...posted, ruleset: rules() };
    const report = await post("/v1/simulations", { battle, runs: 40 });
    assert.deepEqual(report, JSON.parse(run(["simulate", "-", "--runs", "40"], battle)));
    assert.ok(report.outcomes.party > 0 && report.outcomes.enemy > 0);
  });

  await t.test("it is played with walks, waits and a skill aimed at a cell, and a client's copy verifies", async () => {
    let battle = await begin(service, controlled("commands", { reward_seed: 5 }));
    const commands = [];
    const option = (skill) => battle.waiting[0].options.find(having({ skill }));
    const commandOf = (choice) => ({ turn: battle.waiting[0].turn, unit: battle.waiting[0].unit, ...choice });
    /** Gives the events that follow the command. */
    async function play(choice) {
      const seen = battle.events.length;
      commands.push(commandOf(choice));
      battle = await send(service, battle, commands.at(-1));
      return { events: battle.events.slice(seen) };
    }

    for (const cell of [[3, 0], [0, 0], [2, 3], [99, 0]]) await send(service, battle, commandOf({ cell }), { expect: 422 });
    assert.deepEqual(shown({ type: "move", target: "fletch" }, await play({ cell: [2, 2] })).path, [[2, 0], [2, 1], [2, 2]]);
    shown({ type: "skip", source: "wren", reason: "waiting" }, await play({}));

    await play({ cell: [0, 2] });
    assert.deepEqual([battle.waiting[0].unit, option(null).cells ?? []], ["tallow", []]);
    await send(service, battle, commandOf({ cell: [0, 3] }), { expect: 422 });
    assert.ok(option("flare").cells.some(([x, y]) => x === 0 && y === 4));
    await send(service, battle, commandOf({ skill: "flare", cell: [10, 6] }), { expect: 422 });
    assert.deepEqual(shown({ type: "cast", skill: "flare" }, await play({ skill: "flare", cell: [0, 4] })).cell, [0, 4]);

    await service.restart("SIGKILL");
    while (battle.status === "waiting") await play({ auto: true });
    assert.notEqual(battle.digest, first.digest);
    assert.deepEqual(resultOf(await get(battle.id)), resultOf(battle));
    assert.deepEqual(resultOf(JSON.parse(run(["resolve", "-"], await get(`${battle.id}/input`)))), resultOf(battle));
    assert.ok(battle.score.party > 0);
    await assertReplays(battle);

    const issued = await begin(service, controlled("client", { reward_seed: 5 }));
    const claimed = { outcome: battle.outcome, digest: battle.digest };
    const verdict = await post(`/v1/battles/${issued.id}/verify`, { commands, claimed });
    assert.deepEqual([verdict.valid, resultOf(verdict.battle)], [true, resultOf(battle)]);
  });

  await t.test("auto on every turn gives the battle that is resolved at once", async () => {
    let battle = await begin(service, controlled("commands"));
    while (battle.status === "waiting") {
      const [{ turn, unit }] = battle.waiting;
      battle = await send(service, battle, { turn, unit, auto: true }, { query: "?events=false" });
    }
    assert.deepEqual(resultOf(battle), resultOf(first));
  });
});
