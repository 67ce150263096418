// Patch impact: stored battles resolved again under a candidate, by a job.
import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { startService } from "./support/service.mjs";
import { coinBattle, coinRules } from "./support/wagers.mjs";

async function waitFor(service, id, holds) {
  for (;;) {
    const { body } = await service.get(`/v1/impacts/${id}`, { expect: 200 });
    assert.notEqual(body.status, "failed", body.failure);
    if (holds(body)) return body;
    assert.notEqual(body.status, "finished");
    await pause(20);
  }
}
const start = async (service, body) => (await service.post("/v1/impacts", body, { expect: 202 })).body;
const finished = (service, id) => waitFor(service, id, ({ status }) => status === "finished");
const run = async (service, body) => finished(service, (await start(service, body)).id);

/** Oldest first. */
async function post(service, requests) {
  const battles = [];
  for (const request of requests) {
    battles.push((await service.post("/v1/battles?events=false", request, { expect: 201 })).body);
  }
  return battles;
}
const seeds = (count, changes) => Array.from({ length: count }, (_, seed) => coinBattle({ seed, ...changes }));

/** Under these, each battle is a draw that runs into the limit on work. */
function slowRules() {
  const rules = { ...coinRules(), battle: { max_rounds: 10_000 } };
  rules.skills.poke = { actions: [{ action: "damage", amount: 0, hits: 1000 }] };
  return rules;
}

test("the result equals posting the same battles again under the candidate", async (t) => {
  const service = await startService(t);
  const candidate = { ...coinRules(0.6), battle: { max_rounds: 2 } };
  await service.put("/v1/rulesets/next", candidate, { expect: 201 });
  const tags = { mode: "ranked" };
  const mirror = { units: [{ id: "twin", template: "hero" }] };
  const requests = [...seeds(60, { tags }), ...seeds(10, { tags, enemy: mirror })];
  const before = await post(service, requests);
  const after = await post(service, requests.map((request) => ({ ...request, ruleset: "next", tags: {} })));
  const pairs = before.map(({ id, outcome }, i) => ({ id, from: outcome, to: after[i].outcome }));
  const some = (list) => ({ count: list.length, examples: list.map(({ id }) => id).reverse().slice(0, 5) });

  const { result, progress, ruleset } = await run(service, { ruleset: "next", battles: { tag: "mode:ranked" } });
  assert.deepEqual([progress, result.compared, ruleset.version], [{ done: 70, total: 70 }, 70, 1]);
  assert.equal(result.flipped, pairs.filter(({ from, to }) => from !== to).length);
  assert.ok(result.flips.length > 1);
  for (const { from, to, ...battles } of result.flips) {
    assert.deepEqual(battles, some(pairs.filter((pair) => pair.from === from && pair.to === to)));
  }
  assert.deepEqual(result.templates.map(({ template }) => template), ["hero", "rat"]);
  for (const [record, side, counted] of [
    [result.party, "party", pairs],
    [result.templates[0], "party", pairs.slice(0, 60)],
    [result.templates[1], "enemy", pairs.slice(0, 60)],
  ]) {
    const rate = (key) => counted.filter((pair) => pair[key] === side).length / counted.length;
    assert.deepEqual([record.before.win_rate.value, record.after.win_rate.value], [rate("from"), rate("to")]);
    assert.deepEqual(record.gained, some(counted.filter(({ from, to }) => from !== side && to === side)));
    assert.deepEqual(record.lost, some(counted.filter(({ from, to }) => from === side && to !== side)));
    assert.ok(Math.abs(record.difference.value - (rate("to") - rate("from"))) < 1e-9);
  }

  const same = await run(service, { ruleset: coinRules(), battles: { tag: "mode:ranked" }, limit: 33 });
  assert.deepEqual([same.result.compared, same.result.flipped], [33, 0]);
  const none = await run(service, { ruleset: "next", battles: { participant: "nobody" } });
  assert.deepEqual([none.progress.total, none.result.party.difference.value], [0, null]);
  assert.deepEqual((await service.items("/v1/impacts?limit=2")).map((job) => job.progress.total), [0, 33, 70]);
});

test("battles that the candidate cannot load are counted by cause, and the rest go on", async (t) => {
  const service = await startService(t);
  const enemy = { units: [{ id: "twin", template: "hero" }] };
  const [, first, second] = await post(service, [coinBattle({ enemy }), ...seeds(2)]);
  const ruleset = coinRules();
  delete ruleset.templates.rat;
  const { result } = await run(service, { ruleset });
  assert.deepEqual([result.compared, result.unloadable.count], [1, 2]);
  const cause = result.unloadable.causes.find(({ detail }) => /unknown template 'rat'/.test(detail));
  assert.deepEqual(cause.examples, [second.id, first.id]);
});

test("a job outlives a crash, counts each battle once and leaves out later ones", async (t) => {
  const service = await startService(t);
  const newestFirst = (await post(service, seeds(300))).reverse();
  const { id } = await start(service, { ruleset: slowRules() });
  await post(service, seeds(3));
  await waitFor(service, id, ({ progress }) => progress.done > 0);
  await service.restart("SIGKILL");
  const resumed = await waitFor(service, id, () => true);
  const { result, progress } = await waitFor(service, id, (job) => job.progress.done > resumed.progress.done);

  const done = newestFirst.slice(0, progress.done);
  assert.deepEqual([progress.total, result.compared, result.flipped], [300, done.length, done.length]);
  for (const { from, count, examples } of result.flips) {
    const ids = done.filter(({ outcome }) => outcome === from).map((battle) => battle.id);
    assert.deepEqual([count, examples], [ids.length, ids.slice(0, 5)]);
  }
});

test("only 8 jobs are under way at once, and cancelling one stops it and frees its place", async (t) => {
  const service = await startService(t);
  await Promise.all(seeds(300).map((request) => post(service, [request])));
  const body = { ruleset: slowRules() };
  const jobs = await Promise.all(Array.from({ length: 8 }, () => start(service, body)));
  assert.match((await service.post("/v1/impacts", body, { expect: 429 })).body.detail, /limit is 8/);

  const cancel = async ({ id }, expect = 200) => (await service.post(`/v1/impacts/${id}/cancel`, "", { expect })).body;
  const stopped = await Promise.all(jobs.map((job) => cancel(job)));
  // One thread takes the jobs in turn, so by the end of this one each of the others has had its last slice.
  await cancel(await run(service, { ruleset: coinRules(), limit: 1 }), 409);
  for (const job of stopped) {
    assert.equal(job.status, "cancelled");
    assert.deepEqual(await cancel(job), job);
  }
});

test("a retry starts no second job, and a wrong request lists its faults", async (t) => {
  const service = await startService(t);
  await post(service, seeds(1));
  const send = () => service.post("/v1/impacts", { ruleset: coinRules() }, { headers: { "Idempotency-Key": "k" } });
  const first = await send();
  assert.equal(first.headers.location, `/v1/impacts/${first.body.id}`);
  await finished(service, first.body.id);
  assert.deepEqual((await send()).body, first.body);

  const wrong = { ruleset: "nothing", battles: { templat: "rat", status: "waiting" }, limit: 0 };
  const { errors } = (await service.post("/v1/impacts", wrong, { expect: 422 })).body;
  assert.deepEqual(errors.map(({ pointer }) => pointer).sort(), ["/battles/status", "/battles/templat", "/limit", "/ruleset"]);
  assert.equal((await service.items("/v1/impacts")).length, 1);
  await service.get("/v1/impacts/nothing", { expect: 404 });
});
