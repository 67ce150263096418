// The tools as jobs of the service: the command's answer, with progress, cancellation and limits.
import assert from "node:assert/strict";
import test from "node:test";
import { eventually } from "./support/arena.mjs";
import { sql } from "./support/database.mjs";
import { printed, rangeBattle, rangeRules } from "./support/planted.mjs";
import { startService } from "./support/service.mjs";
import { coinBattle, coinRules } from "./support/wagers.mjs";

const battle = rangeBattle({ a: 0.1, b: 0.2, c: 0.3 }, ["spotter", "sniper"]);
const pointer = "/ruleset/skills/shoot/accuracy";

/** Nobody has any odds, so each battle goes on for `rounds` rounds. */
function stalemate(rounds) {
  const slow = coinBattle({ ruleset: { ...coinRules(0), battle: { max_rounds: rounds } } });
  slow.enemy.units[0].template = "hero";
  return slow;
}
const endless = { tool: "weights", battle: stalemate(5000), runs: 100_000 };

const start = async (service, body, options) => (await service.post("/v1/studies", body, { expect: 202, ...options })).body;
async function until(service, { id }, holds) {
  let study;
  await eventually(async () => holds((study = (await service.get(`/v1/studies/${id}`, { expect: 200 })).body)));
  return study;
}
const ended = (service, study) => until(service, study, ({ status }) => status !== "queued" && status !== "running");

test("each tool gives what its command prints, and a retry starts nothing", async (t) => {
  const service = await startService(t);
  for (const [tool, options, flags] of [
    ["tune", { vary: [{ pointer, low: 0, high: 100, formula: "{}%" }], win_rate: 0.8 }, ["--vary", `${pointer}=0..100%`, "--win-rate", 0.8]],
    ["weights", { units: ["a"], attributes: ["aim"] }, ["--unit", "a", "--attribute", "aim"]],
    ["teams", { size: 2 }, ["--size", 2]],
  ]) {
    const [body, headers] = [{ tool, battle, runs: 200, seed: 4, ...options }, { "Idempotency-Key": tool }];
    const queued = await start(service, body, { headers });
    const { status, result, progress } = await ended(service, queued);
    assert.deepEqual([status, result], ["finished", JSON.parse(printed(tool, battle, ...flags, "--runs", 200, "--seed", 4))]);
    assert.deepEqual(progress, { done: result.battles, total: result.battles });
    assert.deepEqual(await start(service, body, { headers }), queued);
    await service.post(`/v1/studies/${queued.id}/cancel`, undefined, { expect: 409 });
  }
  const listed = await service.items("/v1/studies?limit=2");
  assert.deepEqual(listed.map(({ tool, result }) => [tool, result]), ["teams", "weights", "tune"].map((tool) => [tool, undefined]));
  assert.deepEqual(await service.items("/v1/battles"), []);
  assert.equal(sql(service, "SELECT count(*) FROM open_studies"), "0");
});

test("a study keeps its version of the rules and its drawn seed across a crash, and comes to the command's answer", async (t) => {
  const service = await startService(t, { env: { RIPOSTE_JOB_THREADS: "0" } });
  await service.put("/v1/rulesets/range", rangeRules(), { expect: 201 });
  const study = await start(service, { tool: "teams", battle: { ...battle, ruleset: "range", seed: undefined }, size: 2, runs: 200 });
  await service.put("/v1/rulesets/range", rangeRules(0), { expect: 201 });
  delete service.env.RIPOSTE_JOB_THREADS;
  await service.restart("SIGKILL");
  const { result } = await ended(service, study);
  const expected = JSON.parse(printed("teams", battle, "--size", 2, "--runs", 200, "--seed", result.seed));
  assert.deepEqual(result, { ...expected, ruleset: { ...expected.ruleset, name: "range", version: 1 } });
});

test("a study that is cut into slices and killed among them goes on where it was", async (t) => {
  const service = await startService(t);
  const slow = stalemate(300);
  slow.party.units[0].attributes = { odds: 0.002 };
  // It grows until this build needs several slices for it.
  for (let runs = 100; ; runs *= 4) {
    const study = await start(service, { tool: "weights", battle: slow, attributes: ["odds"], runs });
    const { status, progress } = await until(service, study, (each) => each.status !== "queued");
    if (status === "finished") continue;
    await service.restart("SIGKILL");
    const { result } = await until(service, study, (each) => {
      assert.ok(each.progress.done >= progress.done && each.progress.done <= each.progress.total);
      return each.status === "finished";
    });
    return assert.deepEqual(result, JSON.parse(printed("weights", slow, "--attribute", "odds", "--runs", runs)));
  }
});

test("a study can be cancelled, which frees one of the 8 places", async (t) => {
  const service = await startService(t);
  const first = await start(service, endless);
  const { progress } = await until(service, first, ({ status }) => status === "running");
  assert.ok(progress.done > 0 && progress.done < progress.total);
  for (let i = 1; i < 8; i++) await start(service, endless);
  await service.post("/v1/studies", endless, { expect: 429 });

  const cancel = async () => (await service.post(`/v1/studies/${first.id}/cancel`, undefined, { expect: 200 })).body;
  const cancelled = await cancel();
  await until(service, await start(service, endless), ({ status }) => status === "running");
  assert.deepEqual([cancelled.status, await cancel()], ["cancelled", cancelled]);
  assert.equal(await service.stop(), 0);
});

test("a study fails, with the cause, at its time limit or on a value that is refused", async (t) => {
  const service = await startService(t, { args: ["--study-seconds", "1"] });
  assert.match((await ended(service, await start(service, endless))).failure, /the limit of 1 s/);

  const vary = [{ pointer: "/party/units/0/level", low: 1, high: 2, step: 0.5 }];
  const { status, failure } = await ended(service, await start(service, { tool: "tune", battle: coinBattle(), vary, win_rate: 0.5, runs: 100 }));
  assert.equal(status, "failed");
  assert.match(failure, /^with 1\.5, \/party\/units\/0\/level: /);
});

test("a wrong request lists its faults", async (t) => {
  const service = await startService(t);
  const vary = [{ pointer, low: 0, high: 1 }];
  for (const [body, pointers] of [
    [[], [""]],
    [{ tool: "tun", battle }, ["/tool"]],
    [{ tool: "teams", battle: { ...battle, ruleset: "nothing" }, size: 2 }, ["/battle/ruleset"]],
    [{ tool: "teams", battle, size: 5, vary, seed: -1 }, ["/seed", "/size", "/vary"]],
    [{ tool: "tune", battle, vary: [{ pointer, low: "0", formula: "1" }, 3], win_rate: 1 }, ["/vary/0/formula", "/vary/0/high", "/vary/0/low", "/vary/1", "/win_rate"]],
    [{ tool: "tune", battle, vary, win_rate: 0.5, runs: 100_000 }, ["/runs"]],
    [{ tool: "weights", battle: { ...battle, enemy: { units: [] } } }, ["/battle/enemy/units"]],
    [{ tool: "weights", battle, units: [], attributes: "aim" }, ["/attributes", "/units"]],
  ]) {
    const { errors } = (await service.post("/v1/studies", body, { expect: 422 })).body;
    assert.deepEqual(errors.map((fault) => fault.pointer).sort(), pointers);
  }
  await service.get("/v1/studies/none", { expect: 404 });
});
