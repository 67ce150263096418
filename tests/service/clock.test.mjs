// Downtime, and a clock that steps back.
import assert from "node:assert/strict";
import test from "node:test";
import { eventually, startArena, workQueue } from "./support/arena.mjs";
import { holdWriteLock, sql } from "./support/database.mjs";
import { scrape } from "./support/monitoring.mjs";
import { begin, choose, match, send } from "./support/played.mjs";
import { startReceiver } from "./support/receiver.mjs";
import { startService } from "./support/service.mjs";
import { keepCalling } from "./support/upkeep.mjs";

const MIDNIGHT = Date.parse("2030-01-01T00:00:00Z");
const MINUTE = 60_000;
const players = { ann: "giant", bob: "fighter" };
const read = async (service, { id }, query = "") => (await service.get(`/v1/battles/${id}${query}`, { expect: 200 })).body;

for (const signal of ["SIGTERM", "SIGKILL"]) {
  test(`the time from a ${signal} to the next start is not the player's, and the time before it is`, async (t) => {
    const service = await startService(t, { time: MIDNIGHT });
    const open = (control) => begin(service, match(control, "auto", { timeout_seconds: 300 }));
    const [prompt, idle, issued] = [await open("commands"), await open("commands"), await open("client")];
    service.setTime(MIDNIGHT + 2 * MINUTE);
    await eventually(() => Number(sql(service, "SELECT served_until FROM uptime")) === MIDNIGHT + 2 * MINUTE);
    await service.stop(signal);
    service.setTime(MIDNIGHT + 8 * MINUTE);
    await service.start();

    for (const battle of [prompt, idle, issued]) assert.equal((await read(service, battle)).expires_at, "2030-01-01T00:11:00.000Z");
    assert.equal((await send(service, prompt, choose(prompt.waiting[0]))).expires_at, "2030-01-01T00:13:00.000Z");
    service.setTime(MIDNIGHT + 11 * MINUTE);
    for (const battle of [idle, issued]) assert.equal((await read(service, battle, "?wait=60")).reason, "timeout");
    assert.equal((await read(service, prompt)).status, "waiting");
  });
}

test("nor is the time in which the service was frozen", async (t) => {
  const service = await startService(t);
  const battle = await begin(service, match("commands", "auto", { timeout_seconds: 6 }));
  await service.freeze();
  await new Promise((resolve) => setTimeout(resolve, Date.parse(battle.expires_at) - Date.now() + 500));
  service.thaw();
  assert.equal((await send(service, battle, choose(battle.waiting[0]))).status, "waiting");
});

test("nor is the time in which no write could be made, though new battles are the first to be written after it", async (t) => {
  const service = await startService(t);
  const battle = await begin(service, match("commands", "auto", { timeout_seconds: 8 }));
  const release = await holdWriteLock(t, service);
  const stop = keepCalling(4, () => service.post("/v1/battles?events=false", match("commands")));
  await new Promise((resolve) => setTimeout(resolve, Date.parse(battle.expires_at) - Date.now() + 500));
  await release();
  await eventually(async () => (await read(service, battle)).expires_at !== battle.expires_at);
  await stop();
  assert.equal((await send(service, battle, choose(battle.waiting[0]))).status, "waiting");
});

test("a clock that steps back over midnight refills no ticket, and the next day still does", async (t) => {
  const { service, fight, send: attack, player } = await startArena(t, { players, settings: { tickets: { per_day: 1 } }, time: MIDNIGHT - 1000 });
  await fight("ann", "bob");
  service.setTime(MIDNIGHT + 1000);
  await fight("ann", "bob");
  for (const time of [MIDNIGHT - 1000, MIDNIGHT + 2000]) {
    service.setTime(time);
    await attack("ann", "bob", {}, 409);
    assert.deepEqual((await player("ann")).tickets, { left: 0, daily: 0, extra: 0, resets_at: "2030-01-02T00:00:00.000Z" });
  }
  service.setTime(MIDNIGHT + 24 * 60 * MINUTE);
  await fight("ann", "bob");
});

test("a clock that steps back an hour stalls neither the queue nor webhooks, and ends no season early", async (t) => {
  const receiver = await startReceiver(t);
  const settings = { seasons: { ends_at: "2030-01-01T00:10:00Z" } };
  const arena = await startArena(t, { players, settings, time: MIDNIGHT, args: ["--webhook-host", receiver.host] });
  const { service, path } = arena;
  const hook = (enabled) => service.put("/v1/webhooks/backend", { url: receiver.url, enabled });
  await hook(false);
  await arena.fight("ann", "bob");
  await workQueue(service, false);
  const queued = await arena.send("ann", "bob");

  service.setTime(MIDNIGHT - 60 * MINUTE);
  const metrics = await scrape(service);
  assert.deepEqual([metrics['riposte_queue_depth{kind="attack"}'], metrics['riposte_queue_depth{kind="season date"}']], [1, 0]);
  await workQueue(service, true);
  assert.equal((await arena.result(queued.id)).status, "settled");
  await hook(true);
  await eventually(() => receiver.got.length === 2);

  assert.equal((await service.get(`${path}/seasons/1`)).body.status, "open");
  service.setTime(MIDNIGHT + 10 * MINUTE);
  assert.equal((await service.get(`${path}/seasons/1?wait=60`)).body.status, "ended");
});
