// One node under callers who ask for too much: its peak memory, and what they cost everyone else.
import assert from "node:assert/strict";
import { once, setMaxListeners } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { makeKey } from "../service/support/access.mjs";
import { duel, rules } from "../service/support/game.mjs";
import { heavyBattle } from "../service/support/heavy.mjs";
import { untilMetric } from "../service/support/monitoring.mjs";
import { startService } from "../service/support/service.mjs";
import { cpu, proc } from "./processes.mjs";
import { beside } from "./skirmish.mjs";

const MOST_MEGABYTES = 300;
const times = (count, work) => Promise.all(Array.from({ length: count }, (_, n) => work(n)));

/** Reads an answer to its end without keeping it, at no more than `rate` bytes a second. */
async function drain(service, path, { body, headers, rate = Infinity, signal } = {}) {
  const request = http.request(service.url + path, { method: body ? "POST" : "GET", headers, signal, agent: false });
  const [response] = await once(request.end(body && JSON.stringify(body)), "response");
  let bytes = 0;
  for await (const chunk of response) {
    bytes += chunk.length;
    if (rate < Infinity) await sleep((1000 * chunk.length) / rate);
  }
  assert.ok(response.statusCode < 300, `${path} gave ${response.statusCode}`);
  return { bytes, location: response.headers.location };
}

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function publishLargeRules(service, versions) {
  const large = rules();
  for (let n = 0; n < 9000; n++) large.skills[`skill-${n}`] = { cooldown: 1, actions: [{ action: "damage", amount: `self.speed * ${n} + random(0, 5)`, to: "enemies" }] };
  for (let n = 0; n < versions; n++) await service.put("/v1/rulesets/large", { ...large, description: `${n}` }, { expect: 201 });
}

const fightUnder = (service, version) => drain(service, "/v1/battles", { body: duel({ ruleset: `large@${version}` }) });

/** Its memory is that of the rules, which `--ruleset-cache` bounds. */
const MANY_VERSIONS = "18 versions of those rules, in turn";

const cases = {
  async "the largest answer: posted, then read by 6 at once"(service) {
    const { bytes, location } = await drain(service, "/v1/battles", { body: heavyBattle(256) });
    await times(6, () => drain(service, location));
    return `${Math.round(bytes / 1e6)} MB each`;
  },
  async "32 post and read long answers at once"(service) {
    const [{ bytes }] = await times(32, () => drain(service, "/v1/battles", { body: heavyBattle(25) }));
    return `${(bytes / 1e6).toFixed(1)} MB each, none cut off`;
  },
  async "a reader at the least rate"(service) {
    const { location } = await drain(service, "/v1/battles?events=false", { body: heavyBattle(7) });
    return `whole after ${Math.round((await timed(() => drain(service, location, { rate: 32_000 }))) / 1000)} s`;
  },
  async "64 slow battles of one key"(service) {
    const [greedy, other] = ["greedy", "other"].map((name) => makeKey(service, name, "admin"));
    service.key = other.key;
    await service.restart();
    const hangUp = new AbortController();
    setMaxListeners(64, hangUp.signal);
    const slow = { body: heavyBattle(128), headers: greedy.headers, signal: hangUp.signal };
    const posts = times(64, () => drain(service, "/v1/battles?events=false", slow).catch(() => {}));
    const waits = [];
    for (const start = performance.now(); performance.now() - start < 4000; ) waits.push(await timed(() => service.post("/v1/battles", duel(), { expect: 201 })));
    hangUp.abort();
    await posts;
    const idle = await timed(() => untilMetric(service, "riposte_http_requests_running", (running) => running === 1));
    waits.sort((a, b) => a - b);
    return `another key's 1 v 1: p50 ${waits[waits.length >> 1].toFixed(1)} ms, slowest ${Math.round(waits.at(-1))} ms; idle ${Math.round(idle)} ms after the hang-up`;
  },
  async "48 callers of 1 MB of rules, after a restart"(service) {
    await publishLargeRules(service, 1);
    await service.restart();
    return `all answered in ${Math.round(await timed(() => times(48, () => fightUnder(service, 1))))} ms`;
  },
  async [MANY_VERSIONS](service) {
    await publishLargeRules(service, 18);
    const each = async (versions) => (await timed(async () => {
      for (let n = 0; n < 180; n++) await fightUnder(service, 1 + (n % versions));
    })) / 180;
    return `a battle takes ${(await each(18)).toFixed(1)} ms; with one version, ${(await each(1)).toFixed(1)} ms`;
  },
  async "gzip"(service) {
    await service.put("/v1/rulesets/skirmish", readFileSync(beside("skirmish-rules.json")), { expect: 201 });
    const { location } = await drain(service, "/v1/battles", { body: JSON.parse(readFileSync(beside("skirmish-battle.json"))) });
    const figures = [];
    for (const coding of ["identity", "gzip"]) {
      const [before, read] = [cpu(service.process.pid), () => drain(service, location, { headers: { "Accept-Encoding": coding } })];
      for (let n = 1; n < 1000; n++) await read();
      figures.push(`${coding} ${(await read()).bytes} bytes, ${Math.round((cpu(service.process.pid) - before) / 1000)} µs of CPU`);
    }
    return figures.join("; ");
  },
};

const table = {};
for (const [name, run] of Object.entries(cases)) {
  const service = await startService({ after: (cleanup) => process.on("exit", cleanup) });
  const seen = await run(service);
  table[name] = { "peak MB": Math.round(/VmHWM:\s*(\d+)/.exec(proc(service.process.pid, "status"))[1] * 1.024e-3), seen };
  await service.stop();
}
console.table(table);
for (const [name, figures] of Object.entries(table)) assert.ok(name === MANY_VERSIONS || figures["peak MB"] < MOST_MEGABYTES, name);
