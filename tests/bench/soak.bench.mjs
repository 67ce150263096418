// Mixed load with steady pruning, for RIPOSTE_SOAK_SECONDS (default 600). It samples the service's memory, file
// descriptors, WAL and database file, says whether each is flat, and exits with 1 if one is not.
import assert from "node:assert/strict";
import { randomInt, randomUUID } from "node:crypto";
import { once, setMaxListeners } from "node:events";
import { readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import http from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { arenaRules, team } from "../service/support/arena.mjs";
import { duel, rules } from "../service/support/game.mjs";
import { begin, match, playOut } from "../service/support/played.mjs";
import * as upkeep from "../service/support/upkeep.mjs";
import { beside, withSkirmishService } from "./skirmish.mjs";

const SECONDS = Number(process.env.RIPOSTE_SOAK_SECONDS ?? 600);
assert.ok(SECONDS >= 10 && SECONDS <= 80_000, "RIPOSTE_SOAK_SECONDS must be from 10 to 80000");
const PLAYERS = 200;
const MIB = 1 << 20;
const DAY = 86_400_000;
const KEPT_DAYS = 5;

// A day of the service's passes in four seconds, so that keys expire, deadlines fall and seasons end. Its clock stays
// in the past, since pruning takes no cutoff from the future.
const SPEED = DAY / 4_000;
const started = Date.now();
const serviceTime = () => started + (Date.now() - started - (SECONDS + 120) * 1000) * SPEED;

const skirmish = JSON.parse(readFileSync(beside("skirmish-battle.json"), "utf8"));
const arena = "/v1/arenas/pit";
const anyone = () => `player-${randomInt(PLAYERS)}`;
const keyed = (expect) => ({ headers: { "Idempotency-Key": randomUUID() }, expect });

/** Each kind of work: how often it starts in a second, how many may be under way, and what it does. */
function workOn(service) {
  const get = (path) => service.get(path, { expect: 200 });
  let latest;
  const post = async () => {
    const request = { ...skirmish, party: { ...skirmish.party, id: anyone() }, tags: { match: randomUUID() } };
    latest = (await service.post("/v1/battles?events=false", request, keyed(201))).body.id;
  };
  const attack = () => {
    const n = randomInt(PLAYERS);
    const sides = { attacker: `player-${n}`, defender: `player-${(n + randomInt(1, PLAYERS)) % PLAYERS}` };
    return service.post(`${arena}/attacks?wait=60`, sides, keyed(200));
  };
  const backUp = async () => {
    await upkeep.beside(service, "backup", "copy.db");
    rmSync(join(service.folder, "copy.db"));
  };
  const erase = async () => {
    await begin(service, duel({ tags: { guest: "leaver" } }));
    await service.call("DELETE", "/v1/players/leaver", { expect: 200 });
  };
  const play = async () => playOut(service, await begin(service, match("commands", "auto", { timeout_seconds: 2_592_000 })));
  const impact = { ruleset: "skirmish", battles: { ruleset: "skirmish" }, limit: 50 };
  return {
    battles: [150, 8, post],
    attacks: [60, 8, attack],
    "played battles": [4, 2, play],
    "abandoned battles": [4, 1, () => begin(service, match("commands"))],
    "inline rulesets": [4, 1, () => begin(service, duel({ ruleset: rules(10 + randomInt(1e6) / 1e6) }))],
    defenses: [4, 1, () => service.put(`${arena}/players/${anyone()}`, { defense: team(["fighter", "giant"][randomInt(2)]) })],
    logs: [20, 2, () => latest && get(`/v1/battles/${latest}/${["text", "state", "events"][randomInt(3)]}`)],
    searches: [20, 2, () => get(`/v1/battles?participant=${anyone()}`)],
    "arena reads": [30, 2, () => get(`${arena}/players/${anyone()}${["", "/opponents", "/history"][randomInt(3)]}`)],
    statistics: [0.5, 1, () => get("/v1/stats?ruleset=skirmish")],
    "new connections": [20, 2, () => service.get("/readyz", { headers: { Connection: "close" }, expect: 200 })],
    refusals: [5, 1, () => service.post("/v1/battles", "{", { expect: 400 })],
    impacts: [0.1, 1, () => service.post("/v1/impacts", impact, { expect: 202 })],
    erasures: [0.2, 1, erase],
    prunes: [0.5, 1, () => upkeep.prune(service, serviceTime() - KEPT_DAYS * DAY)],
    backups: [1 / 30, 1, backUp],
  };
}

function sample({ process: { pid }, database }) {
  return {
    "memory MiB": Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024,
    descriptors: readdirSync(`/proc/${pid}/fd`).length,
    "WAL MiB": statSync(`${database}-wal`).size / MIB,
    "file MiB": statSync(database).size / MIB,
  };
}

/** Beyond a tenth. The WAL may gain one checkpoint's worth, and descriptors come and go with connections. */
const SLACK = { "memory MiB": 0, descriptors: 8, "WAL MiB": 16, "file MiB": 0 };

/** The first 40% is for caches and the file to fill. Peaks are compared, since pruning makes a sawtooth. */
function judge(samples) {
  const verdicts = Object.entries(SLACK).map(([name, slack]) => {
    const peak = (from, to) => {
      const span = samples.slice(samples.length * from, samples.length * to);
      return Number(span.reduce((most, each) => Math.max(most, each[name]), 0).toFixed(1));
    };
    const [middle, end] = [peak(0.4, 0.7), peak(0.7, 1)];
    return [name, { "peak, 0-40%": peak(0, 0.4), "40-70%": middle, "70-100%": end, flat: end <= middle * 1.1 + slack }];
  });
  return Object.fromEntries(verdicts);
}

async function soak(service, receiverUrl) {
  await service.put("/v1/rulesets/game", arenaRules(), { expect: 201 });
  await service.put(arena, { ruleset: "game", seasons: { length_days: 20 } }, { expect: 201 });
  await upkeep.inParallel(PLAYERS, (n) => service.put(`${arena}/players/player-${n}`, { defense: team() }, { expect: 201 }));
  await service.put("/v1/webhooks/backend", { url: receiverUrl }, { expect: 201 });

  const over = new AbortController();
  const done = {};
  const keepUp = async (name, pause, step) => {
    for (done[name] = 0; !over.signal.aborted; done[name]++) {
      await Promise.all([step(), sleep(pause, null, { signal: over.signal }).catch(() => {})]);
    }
  };
  const loops = Object.entries(workOn(service)).flatMap(([name, [perSecond, clients, step]]) =>
    Array.from({ length: clients }, () => keepUp(name, (1000 * clients) / perSecond, step)),
  );
  const samples = [];
  const end = Date.now() + SECONDS * 1000;
  const watch = () => {
    service.setTime(serviceTime());
    samples.push(sample(service));
    service.log = service.log.slice(-4_000);
    if (Date.now() >= end) over.abort();
  };
  await Promise.all([...loops, keepUp("samples", 250, watch)]).finally(() => over.abort());

  const verdicts = judge(samples);
  console.log(`In ${SECONDS} s:`, done);
  console.table(verdicts);
  if (!Object.values(verdicts).every(({ flat }) => flat)) process.exitCode = 1;
}

setMaxListeners(100);
const receiver = http.createServer((request, response) => request.resume().on("end", () => response.end()));
await once(receiver.listen(0, "127.0.0.1"), "listening");
const host = `127.0.0.1:${receiver.address().port}`;
try {
  await withSkirmishService(["--webhook-host", host], (service) => soak(service, `http://${host}/`), {
    time: serviceTime(),
  });
} finally {
  receiver.close();
  receiver.closeAllConnections();
}
