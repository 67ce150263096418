// POST /v1/simulations: the same report as the command's, within limits.
import assert from "node:assert/strict";
import test from "node:test";
import { riposte } from "./support/command.mjs";
import { duel } from "./support/game.mjs";
import { startService } from "./support/service.mjs";
import { coinBattle, coinRules } from "./support/wagers.mjs";

/** Nobody ever hits, so a million runs would take hours. */
const endless = { battle: coinBattle({ ruleset: { ...coinRules(0), battle: { max_rounds: 2000 } } }), runs: 1e6 };
endless.battle.enemy.units[0].template = "hero";

test("the service gives the bytes that the command prints, and stores nothing", async (t) => {
  const service = await startService(t);
  const { bytes } = await service.post("/v1/simulations", { battle: coinBattle(), runs: 300 }, { expect: 200 });
  assert.equal(`${bytes}\n`, riposte(["simulate", "-", "--runs", "300"], { input: JSON.stringify(coinBattle()) }).stdout);
  assert.deepEqual(await service.items("/v1/battles"), []);
});

test("stored rulesets can be compared, swept and played in a round robin", async (t) => {
  const service = await startService(t);
  for (const odds of [0, 1]) await service.put("/v1/rulesets/coin", coinRules(odds), { expect: 201 });
  const simulate = async (body) => (await service.post("/v1/simulations", { runs: 20, ...body }, { expect: 200 })).body;
  const battle = coinBattle({ ruleset: "coin@1" });

  const { ruleset, seed, comparison } = await simulate({ battle, compare: "coin", seed: 8 });
  assert.deepEqual([ruleset.version, comparison.candidate.ruleset.version, seed], [1, 2, 8]);
  assert.deepEqual([comparison.gained, comparison.lost, comparison.difference.value], [20, 0, 1]);

  const { sweep } = await simulate({ battle, sweep: { pointer: "/ruleset/skills/poke/accuracy", values: ["100%"] } });
  assert.deepEqual([sweep.results[0].value, sweep.results[0].outcomes.party], ["100%", 20]);

  const teams = [{ id: "heroes", ...battle.party }, { id: "rats", ...battle.enemy }];
  const { round_robin } = await simulate({ battle: { ruleset: "coin", teams } });
  assert.deepEqual(round_robin.standings.map(({ wins }) => wins), [40, 0]);
  assert.equal((await simulate({ battle, runs: undefined, precision: 0.05 })).stopped_by, "precision");
});

test("a wrong request lists its faults", async (t) => {
  const service = await startService(t);
  const battle = coinBattle();
  for (const [body, pointers] of [
    [{ battle, runs: 0, precision: 2, swep: {} }, ["/precision", "/runs", "/swep"]],
    [{ battle, runs: 1_000_001 }, ["/runs"]],
    [{ battle, runs: 600_000, compare: coinRules() }, ["/runs"]],
    [{ battle, runs: 1, compare: "nothing" }, ["/compare"]],
    [{ battle, runs: 1, sweep: { pointer: "/party/units/0/level", values: [1, "x"] } }, ["/sweep/values/1"]],
    [{ battle: coinBattle({ party: { units: [] } }), runs: 1 }, ["/battle/party/units"]],
    [{ battle: 3, runs: 1 }, ["/battle"]],
  ]) {
    const { errors } = (await service.post("/v1/simulations", body, { expect: 422 })).body;
    assert.deepEqual(errors.map(({ pointer }) => pointer).sort(), pointers);
  }
});

test("at its time limit a simulation gives the runs that it has, which fewer runs reproduce", async (t) => {
  const service = await startService(t, { args: ["--simulation-seconds", "1"] });
  const { body } = await service.post("/v1/simulations", endless, { expect: 200 });
  assert.equal(body.stopped_by, "time_limit");
  assert.ok(body.runs > 0 && body.runs < endless.runs);
  const again = riposte(["simulate", "-", "--runs", `${body.runs}`], { input: JSON.stringify(endless.battle) });
  assert.deepEqual(JSON.parse(again.stdout), { ...body, stopped_by: "runs" });
});

test("simulations never take all of the service's threads", async (t) => {
  const service = await startService(t, { args: ["--threads", "2", "--simulation-seconds", "600"] });
  const both = [1, 2].map(() => service.post("/v1/simulations", endless).catch(() => "cut off as the test ends"));
  const refused = await Promise.race(both);
  assert.equal(refused.status, 503);
  assert.match(refused.body.detail, /the limit is 1 at once/);
  await service.post("/v1/battles", duel(), { expect: 201 });
});
