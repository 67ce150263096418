// A posted battle's latency, alone and with a simulation, a statistics query and an impact job running.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { beside, postSkirmishes, withSkirmishService } from "./skirmish.mjs";

const battle = JSON.parse(readFileSync(beside("skirmish-battle.json"), "utf8"));
const median = (numbers) => [...numbers].sort((a, b) => a - b)[numbers.length >> 1];

async function simulate(service) {
  await service.post("/v1/simulations", { battle, runs: 1_000_000 }, { expect: 200 });
}

async function count(service) {
  await service.get("/v1/stats?group_by=template", { expect: 200 });
}

async function tryPatch(service, stop) {
  let { body: job } = await service.post("/v1/impacts", { ruleset: "skirmish" }, { expect: 202 });
  while (job.status !== "finished" && !stop.aborted) {
    await pause(100);
    job = (await service.get(`/v1/impacts/${job.id}`, { expect: 200 })).body;
    assert.notEqual(job.status, "failed");
  }
  await service.post(`/v1/impacts/${job.id}/cancel`);
}

/** Each kind of work starts again as soon as it ends. */
async function measure(service, kinds) {
  const stop = new AbortController();
  const loops = kinds.map(async (work) => {
    while (!stop.signal.aborted) await work(service, stop.signal);
  });
  const run = await postSkirmishes(service.url, 1, 4);
  stop.abort();
  await Promise.all(loops);
  await pause(500);
  return run;
}

await withSkirmishService(["--simulation-seconds", "2"], async (service) => {
  await postSkirmishes(service.url, 32, 5);
  const runs = { alone: [], "with all three": [] };
  for (let i = 0; i < 3; i++) {
    runs.alone.push(await measure(service, []));
    runs["with all three"].push(await measure(service, [simulate, count, tryPatch]));
  }
  const row = (list) => Object.fromEntries(Object.keys(list[0]).map((key) => [key, median(list.map((run) => run[key]))]));
  const [alone, loaded] = Object.values(runs).map(row);
  console.table({ alone, "with all three": loaded });
  console.log(`p99 is ${(loaded["p99 ms"] / alone["p99 ms"]).toFixed(2)} times its usual value; the aim is at most 3`);
});
