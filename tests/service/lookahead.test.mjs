import assert from "node:assert/strict";
import test from "node:test";
import { startArena } from "./support/arena.mjs";
import { riposte, scratch } from "./support/command.mjs";
import { begin, choose, match, playOut, playRules, send } from "./support/played.mjs";
import { startService } from "./support/service.mjs";

const read = async (service, { id }, rest = "") => (await service.get(`/v1/battles/${id}${rest}`, { expect: 200 })).body;
const preview = async (service, { id }, command, expect = 200) => (await service.post(`/v1/battles/${id}/preview`, command, { expect })).body;

/** A duel in which the wolf acts first, and the search plays it. */
function againstSearch(control) {
  const request = match(control, "search");
  Object.assign(request.enemy, { playouts: 24 }).units[0].attributes = { speed: 20 };
  return request;
}

test("a preview gives the odds, refuses as a command does, and changes nothing", async (t) => {
  const service = await startService(t);
  const request = match("commands");
  request.enemy.units[0].hp = 27;
  const battle = await begin(service, request);
  const smash = { turn: 1, unit: "knight", skill: "smash" };
  assert.deepEqual(await preview(service, battle, smash), {
    exact: true,
    units: [{ id: "wolf", hit: 1, dies: 0.3, hp_change: { min: -27, mean: -24.2, max: -20 } }],
  });
  assert.equal((await preview(service, battle, { ...smash, skill: "kick" }, 422)).errors[0].pointer, "/skill");
  await preview(service, battle, { side: "party", surrender: true }, 422);
  await preview(service, battle, { ...smash, turn: 2 }, 409);
  await preview(service, { id: "nothing" }, smash, 404);
  await preview(service, await begin(service, match("client")), smash, 409);
  assert.deepEqual(await read(service, battle), battle);
  await playOut(service, battle);
  await preview(service, battle, smash, 409);
});

test("a sampled preview has intervals", async (t) => {
  const service = await startService(t);
  const ruleset = playRules({}, { actions: [{ action: "damage", amount: "random(1, 20)", hits: 4 }] });
  const battle = await begin(service, match("commands", "auto", { ruleset }));
  const { exact, samples, units: [{ intervals }] } = await preview(service, battle, { turn: 1, unit: "knight", skill: "smash" });
  assert.deepEqual([exact, samples], [false, 4096]);
  assert.ok(intervals.mean.low < -42 && intervals.mean.high > -42, JSON.stringify(intervals));
});

test("a posted battle stores the search's choices, and plays again from them", async (t) => {
  const service = await startService(t);
  const request = againstSearch("auto");
  const battle = await begin(service, request);
  assert.deepEqual([battle.status, battle.outcome], ["finished", "enemy"]);
  const input = await read(service, battle, "/input");
  assert.ok(input.commands.some(({ unit, skill }) => unit === "wolf" && skill === "smash"));
  assert.equal((await service.post(`/v1/battles/${battle.id}/replay`, {}, { expect: 200 })).body.matches, true);
  for (const posted of [request, input]) {
    assert.equal(JSON.parse(riposte(["resolve", "-"], { input: JSON.stringify(posted) }).stdout).digest, battle.digest);
  }
  const cut = await service.post("/v1/battles", { ...input, commands: input.commands.slice(0, 1) }, { expect: 422 });
  assert.match(cut.body.errors[0].detail, /too few/);
});

test("the search replies to a player in the same call, across restarts and retries", async (t) => {
  const service = await startService(t);
  const first = await begin(service, againstSearch("commands"));
  assert.deepEqual(first.waiting.map(({ turn, side }) => [turn, side]), [[2, "party"]]);
  await send(service, first, { side: "enemy", auto: true }, { expect: 422 });
  await service.restart();
  assert.deepEqual(await read(service, first), first);

  const headers = { "Idempotency-Key": "first" };
  const second = await send(service, first, choose(first.waiting[0]), { headers });
  assert.equal(second.waiting[0].turn, 4);
  await service.restart();
  const { battle } = await playOut(service, second);
  assert.deepEqual(await send(service, first, choose(first.waiting[0]), { headers }), second);
  assert.equal((await playOut(service, await begin(service, againstSearch("commands")))).battle.digest, battle.digest);
  assert.equal((await service.post(`/v1/battles/${battle.id}/replay`, {}, { expect: 200 })).body.matches, true);

  const handedOver = await send(service, await begin(service, againstSearch("commands")), { side: "party", auto: true });
  assert.equal(handedOver.status, "finished");
  assert.match((await service.post("/v1/battles", againstSearch("client"), { expect: 422 })).body.errors[0].detail, /client/);
});

test("a battle that the search wins before the player's first choice keeps its commands", async (t) => {
  const service = await startService(t);
  const request = againstSearch("commands");
  request.party.units[0].hp = 20;
  const battle = await begin(service, request);
  assert.deepEqual((await read(service, battle, "/input")).commands, [{ turn: 1, unit: "wolf", skill: "smash" }]);
});

test("an arena's defender may be played by the search", async (t) => {
  const arena = await startArena(t, { players: { ann: "fighter" } });
  const { service } = arena;
  const defense = { control: "search", playouts: 12, units: [{ id: "knight", template: "fighter" }] };
  await service.put("/v1/arenas/pit/players/bob", { defense }, { expect: 201 });
  await service.put("/v1/arenas/pit/players/cy", { defense: { ...defense, control: "commands", playouts: null } }, { expect: 422 });
  const { battle: id } = await arena.fight("ann", "bob");
  const { commands } = await read(service, { id }, "/input");
  assert.deepEqual([...new Set(commands.map(({ unit }) => unit))], ["defender.knight"]);
  assert.equal((await service.post(`/v1/battles/${id}/replay`, {}, { expect: 200 })).body.matches, true);
});

test("a simulation plays the search, and its examples resolve the same", () => {
  const simulate = (request, threads) =>
    JSON.parse(riposte(["simulate", "-", "--runs", "40", "--threads", threads], { input: JSON.stringify(request) }).stdout);
  const request = match("auto", "search");
  request.enemy.playouts = 12;
  const report = simulate(request, "1");
  assert.deepEqual(simulate(request, "2"), report);
  assert.ok(report.outcomes.enemy > simulate(match("auto"), "1").outcomes.enemy + 10, JSON.stringify(report.outcomes));
  const again = riposte(["resolve", "-"], { input: JSON.stringify({ ...request, seed: report.examples.loss.seed }) });
  assert.equal(JSON.parse(again.stdout).outcome, "enemy");
});

test("riposte play previews a choice, and undoes the search's reply with the player's step", () => {
  const cwd = scratch({ "battle.json": againstSearch("auto"), "plain.json": match("auto") });
  const play = (file, input) => riposte(["play", file, "--save", "save.json"], { cwd, input });
  assert.match(play("battle.json", "/undo\n").stderr, /nothing to undo/);
  const { stdout } = play("battle.json", "/preview smash\nslash\n/undo\nsmash\n");
  assert.match(stdout, /wolf +hit 100%, dies 0%, HP -29 to -20 \(mean -24\.5\)/);
  assert.match(stdout, /Stopped at turn 4/);
  assert.match(play("save.json", "/finish\n").stdout, /Turn 4: knight acts/);
  const chosen = riposte(["play", "plain.json", "--playouts", "12"], { cwd, input: "slash\n" });
  assert.match(chosen.stdout, /wolf casts smash/);
  assert.equal(riposte(["resolve", "save.json"], { cwd }).status, 0);
});
