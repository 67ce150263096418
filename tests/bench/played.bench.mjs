// A command's latency and the service's memory, with many battles waiting. BATTLES and COMMANDS shrink it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import http from "node:http";
import { json } from "node:stream/consumers";
import { choose } from "../service/support/played.mjs";
import { beside, withSkirmishService } from "./skirmish.mjs";

const battleCount = Number(process.env.BATTLES ?? 10_000);
const commandCount = Number(process.env.COMMANDS ?? 30_000);
const request = JSON.parse(readFileSync(beside("skirmish-battle.json"), "utf8"));
delete request.seed;
request.party.control = "commands";

/** Without the harness's check against the OpenAPI document, which would take longer than the call. */
async function post({ url, agent }, path, body) {
  const response = await new Promise((resolve, reject) => {
    http.request(url, { method: "POST", path, agent }, resolve).on("error", reject).end(JSON.stringify(body));
  });
  const answer = await json(response);
  assert.ok(response.statusCode < 300, answer.detail);
  return answer;
}

const standing = ({ id, waiting, events }, after) => ({
  id,
  command: choose(waiting[0]),
  after: events.at(-1)?.seq ?? after,
});
const open = async (service) => standing(await post(service, "/v1/battles", request));

/** Calls `work` with each number below `count`, from this many callers. */
async function inParallel(callers, count, work) {
  let next = 0;
  const call = async () => {
    while (next < count) await work(next++);
  };
  await Promise.all(Array.from({ length: callers }, call));
}

/** Each command goes to a battle drawn at random, and a battle that ends is replaced. */
async function measure(service, battles, callers, count) {
  const times = [];
  const began = performance.now();
  await inParallel(callers, count, async () => {
    const [{ id, command, after }] = battles.splice(Math.floor(Math.random() * battles.length), 1);
    const sent = performance.now();
    const battle = await post(service, `/v1/battles/${id}/commands?after=${after}`, command);
    times.push(performance.now() - sent);
    battles.push(battle.status === "waiting" ? standing(battle, after) : await open(service));
  });
  const seconds = (performance.now() - began) / 1000;
  times.sort((a, b) => a - b);
  const at = (share) => Number(times[Math.floor(times.length * share)].toFixed(2));
  const peak = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${service.process.pid}/status`, "utf8"))[1];
  return { "commands/s": Math.round(count / seconds), "p50 ms": at(0.5), "p99 ms": at(0.99), "peak MiB": peak >> 10 };
}

const rows = {};
for (const cache of ["256", "16"]) {
  await withSkirmishService(["--game-cache", cache], async (service) => {
    const battles = [];
    await inParallel(16, battleCount, async () => battles.push(await open(service)));
    rows[`${cache} MiB cache, 4 callers`] = await measure(service, battles, 4, commandCount);
    await service.restart("SIGKILL");
    rows[`${cache} MiB cache, just restarted`] = await measure(service, battles, 4, Math.ceil(battleCount / 5));
  });
}
console.log(`${battleCount} battles waiting; the aim is a p99 under 10 ms`);
console.table(rows);
