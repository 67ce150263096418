import assert from "node:assert/strict";
import { rules } from "./game.mjs";
import { startService } from "./service.mjs";

/** A giant beats a fighter, two fighters go by the dice, and two statues draw. */
export function arenaRules() {
  const base = rules();
  const giant = { attributes: { max_hp: 5000, speed: 20 }, skills: ["slash"] };
  return { ...base, templates: { ...base.templates, giant, statue: { attributes: { max_hp: 10, speed: 1 } } } };
}

export const team = (template = "fighter") => ({ units: [{ id: "knight", template }] });

export const near = (actual, expected, within = 1e-6) =>
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not within ${within} of ${expected}`);

/** Calls `look` until it gives something, and gives that. */
export async function eventually(look) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline;) {
    const found = await look();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  assert.fail(`still not so: ${look}`);
}

export { sql } from "./database.mjs";

/** Restarts the service with its queue worked or left alone. `meanwhile` runs while it is down. */
export async function workQueue(service, worked, meanwhile) {
  await service.stop();
  meanwhile?.();
  service.env.RIPOSTE_JOB_THREADS = worked ? "3" : "0";
  await service.start();
}

/** Starts a service with the arena `pit`. `players` maps ids to the template of their defense. */
export async function startArena(t, { settings, players = {}, ...options } = {}) {
  const service = await startService(t, options);
  await service.put("/v1/rulesets/game", arenaRules(), { expect: 201 });
  const path = "/v1/arenas/pit";
  const of = (id) => `${path}/players/${encodeURIComponent(id)}`;
  const body = async (answer) => (await answer).body;
  const arena = {
    service,
    path,
    of,
    configure: (changes, expect) => body(service.put(path, { ruleset: "game", ...changes }, { expect })),
    join: (id, template, more) => body(service.put(of(id), { defense: team(template), ...more })),
    player: (id) => body(service.get(of(id), { expect: 200 })),
    rate: (id, rating, more) => body(service.post(`${of(id)}/rating`, { rating, ...more }, { expect: 200 })),
    history: (id) => service.items(`${of(id)}/history?limit=7`),
    opponents: async (id, limit = 3) =>
      (await body(service.get(`${of(id)}/opponents?limit=${limit}`, { expect: 200 }))).items,
    board: (query = "limit=500") => service.items(`${path}/leaderboard?${query}`),
    send: (attacker, defender, more, expect = 202) =>
      body(service.post(`${path}/attacks`, { attacker, defender, ...more }, { expect })),
    result: (id, wait = 60) => body(service.get(`${path}/attacks/${id}?wait=${wait}`, { expect: 200 })),
    fight: (attacker, defender, more) =>
      body(service.post(`${path}/attacks?wait=60`, { attacker, defender, ...more }, { expect: 200 })),
  };
  await arena.configure(settings, 201);
  for (const [id, template] of Object.entries(players)) await arena.join(id, template);
  return arena;
}
