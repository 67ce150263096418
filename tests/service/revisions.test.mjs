// Battles under each revision of the engine, from their request to their replay.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { eventually, sql, startArena, workQueue } from "./support/arena.mjs";
import { riposte, scratch } from "./support/command.mjs";
import { begin, send } from "./support/played.mjs";
import { startService } from "./support/service.mjs";

// The bat is always missed. Revision 1 hurts it all the same, so the party wins there and draws under revision 2.
const ruleset = {
  format: 1,
  battle: { max_rounds: 2 },
  attributes: { max_hp: { default: 20 }, evade: {} },
  skills: {
    flurry: { target: "enemies", accuracy: "1 - target.evade", actions: [{ action: "damage", amount: 10, to: "enemies" }] },
  },
};
const OUTCOMES = { 1: "party", 2: "draw" };
const hero = { id: "hero", skills: ["flurry"] };
const beasts = [{ id: "bat", attributes: { evade: 1 } }, { id: "ogre" }];
const hunt = (control, more) => ({ ruleset, seed: 1, party: { control, units: [hero] }, enemy: { units: beasts }, ...more });
const flurry = (turn, more) => ({ turn, unit: "hero", skill: "flurry", ...more });
const commands = [flurry(1), flurry(2)];
const inputOf = async (service, { id }) => (await service.get(`/v1/battles/${id}/input`, { expect: 200 })).body;
const resolved = (request) => JSON.parse(riposte(["resolve", "-"], { input: JSON.stringify(request) }).stdout);

function claimUnder(engine, played = commands) {
  const { outcome, digest } = resolved(hunt("client", { engine, commands: played }));
  return { commands: played, claimed: { outcome, digest } };
}

test("a new battle gets the newest revision, unless it names one or brings commands alone", async (t) => {
  const service = await startService(t);
  for (const [more, engine] of [[{}, 2], [{ engine: 1 }, 1], [{ commands }, 1], [{ commands, engine: 2 }, 2]]) {
    const battle = await begin(service, hunt(more.commands ? "commands" : "auto", more));
    assert.deepEqual([battle.engine, battle.outcome], [engine, OUTCOMES[engine]]);
    const input = await inputOf(service, battle);
    assert.deepEqual([input.engine, resolved(input).digest], [engine, battle.digest]);
  }
  const { body } = await service.post("/v1/battles", hunt("auto", { engine: 3 }), { expect: 422 });
  assert.deepEqual(body.errors.map(({ pointer }) => pointer), ["/engine"]);
});

test("replays, what-ifs, states and impacts play each battle under its own revision", async (t) => {
  const service = await startService(t);
  await service.put("/v1/rulesets/game", ruleset, { expect: 201 });
  const renamed = { ...ruleset, name: "The same again" };
  for (const engine of [1, 2]) {
    const { id } = await begin(service, hunt("auto", { ruleset: "game", engine }));
    const replay = async (body) => (await service.post(`/v1/battles/${id}/replay`, body, { expect: 200 })).body;
    assert.equal((await replay({})).matches, true);
    const { matches, battle } = await replay({ ruleset: renamed });
    assert.deepEqual([matches, battle.engine], [true, engine]);
    const { units } = (await service.get(`/v1/battles/${id}/state`, { expect: 200 })).body;
    assert.equal(units.find((unit) => unit.id === "bat").hp, engine === 1 ? 0 : 20);
  }
  const { headers } = await service.post("/v1/impacts", { ruleset: renamed }, { expect: 202 });
  const { result } = await eventually(async () => {
    const { body } = await service.get(headers.location);
    return body.status === "finished" && body;
  });
  assert.deepEqual([result.compared, result.flipped], [2, 0]);
});

test("a waiting battle goes on under its revision after a restart, and takes only the player's choices", async (t) => {
  const service = await startService(t);
  for (const engine of [1, 2]) {
    const battle = await begin(service, hunt("commands", { engine }));
    assert.deepEqual(battle.waiting[0].options.map(({ targets, count }) => [targets, count]), [[[], 0]]);
    const refusal = await send(service, battle, flurry(1, { targets: ["ogre"] }), { expect: 422 });
    assert.equal(refusal.errors[0].pointer, "/targets");
    await send(service, battle, flurry(1));
    await service.restart("SIGKILL");
    const ended = await send(service, battle, flurry(2));
    assert.deepEqual([ended.engine, ended.outcome], [engine, OUTCOMES[engine]]);
  }
});

test("an issued battle's input under revision 1 has only keys that the first library knows", async (t) => {
  const service = await startService(t);
  assert.deepEqual(await inputOf(service, await begin(service, hunt("client"))), hunt("client", { engine: 2 }));

  const issued = await begin(service, hunt("client", { engine: 1 }));
  const input = await inputOf(service, issued);
  assert.deepEqual(input, hunt("client", { commands: [] }));
  assert.equal(resolved({ ...input, commands }).engine, 1);
  await service.post(`/v1/battles/${issued.id}/verify`, claimUnder(1), { expect: 200 });
  assert.equal((await inputOf(service, issued)).engine, 1);
});

test("a claim that holds only under another revision gets 409, and the battle stays open", async (t) => {
  const service = await startService(t);
  for (const [engine, other] of [[1, 2], [2, 1]]) {
    const { id } = await begin(service, hunt("client", { engine }));
    const verify = async (claim, expect) => (await service.post(`/v1/battles/${id}/verify`, claim, { expect })).body;
    assert.match((await verify(claimUnder(other), 409)).detail, new RegExp(`revision ${other} .* issued under ${engine}`));
    assert.equal((await service.get(`/v1/battles/${id}`)).body.status, "issued");
    const { valid, battle } = await verify(claimUnder(engine), 200);
    assert.deepEqual([valid, battle.engine, battle.outcome], [true, engine, OUTCOMES[engine]]);
  }
});

test("a claim that spares a target is false under either revision", async (t) => {
  const service = await startService(t);
  const claim = claimUnder(1, [flurry(1, { targets: ["ogre"] }), flurry(2)]);
  for (const engine of [1, 2]) {
    const { id } = await begin(service, hunt("client", { engine }));
    const { body } = await service.post(`/v1/battles/${id}/verify`, claim, { expect: 200 });
    assert.deepEqual([body.valid, body.first_difference.reason], [false, "illegal_target"]);
  }
});

test("a simulation plays under the revision that its battle or its round robin names", async (t) => {
  const service = await startService(t);
  const simulate = async (battle) => (await service.post("/v1/simulations", { battle, runs: 4 }, { expect: 200 })).body;
  const teams = [{ id: "heroes", units: [hero] }, { id: "beasts", units: beasts }];
  for (const [engine, wins] of [[undefined, 0], [1, 4]]) {
    assert.equal((await simulate(hunt("auto", { engine }))).outcomes.party, wins);
    assert.equal((await simulate({ ruleset, engine, teams })).round_robin.matches[0].outcomes.party, wins);
  }
});

test("statistics and simulations leave out harm to a unit's own side", async (t) => {
  const service = await startService(t);
  const blast = { target: "all", actions: [{ action: "damage", amount: 5 }] };
  const rules = { ...ruleset, battle: { max_rounds: 1 }, skills: { flurry: blast } };
  for (const [engine, dealt] of [[1, 15], [2, 10]]) {
    const request = hunt("auto", { ruleset: rules, engine, tags: { engine: `${engine}` } });
    await begin(service, request);
    const { items } = (await service.get(`/v1/stats?group_by=skill&tag=engine:${engine}`, { expect: 200 })).body;
    assert.equal(items[0].damage.mean, dealt);
    const { units } = (await service.post("/v1/simulations", { battle: request, runs: 2 }, { expect: 200 })).body;
    assert.deepEqual([units[0].damage_dealt, units[0].skills[0].damage_dealt], [dealt, dealt]);
  }
});

test("an attack is fought under the revision that it was queued under", async (t) => {
  const arena = await startArena(t, { players: { ann: "fighter", bob: "fighter" }, env: { RIPOSTE_JOB_THREADS: "0" } });
  const attacks = [await arena.send("ann", "bob"), await arena.send("ann", "bob")];
  await workQueue(arena.service, true, () => sql(arena.service, `UPDATE arena_attacks SET engine = 1 WHERE id = '${attacks[0].id}'`));
  for (const [index, { id }] of attacks.entries()) {
    assert.equal((await inputOf(arena.service, { id: (await arena.result(id)).battle })).engine, index + 1);
  }
});

test("a battle that is saved from the terminal names its revision", () => {
  for (const [more, engine] of [[{}, 2], [{ commands: [] }, 1]]) {
    const cwd = scratch({ "battle.json": hunt("commands", more) });
    riposte(["play", "battle.json", "--save", "saved.json"], { cwd, input: "flurry\nflurry\n" });
    const saved = JSON.parse(readFileSync(join(cwd, "saved.json"), "utf8"));
    assert.deepEqual([saved.engine, resolved(saved).outcome], [engine, OUTCOMES[engine]]);
  }
});
