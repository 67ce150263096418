// Neither a restore nor pruning may make a feed's reader miss an item in silence, or a receiver pay twice.
import assert from "node:assert/strict";
import test from "node:test";
import { eventually, startArena, workQueue } from "./support/arena.mjs";
import { snapshot } from "./support/database.mjs";
import { begin, match, send } from "./support/played.mjs";
import { startReceiver } from "./support/receiver.mjs";
import { prune } from "./support/upkeep.mjs";

const START = Date.parse("2024-01-01T00:00:00Z");
const DAY = 86_400_000;
const players = { ann: "giant", bob: "fighter" };
const surrender = (service, battle) => send(service, battle, { side: "party", surrender: true });

const feeds = {
  settlements: { path: "/v1/arenas/pit/settlements", addOne: (arena) => arena.fight("ann", "bob") },
  "finished battles": {
    path: "/v1/battles/finished",
    addOne: async ({ service }) => surrender(service, await begin(service, match("commands"))),
  },
};

for (const [name, { path, addOne }] of Object.entries(feeds)) {
  async function startFeed(t, options) {
    const arena = await startArena(t, { players, time: START, ...options });
    async function add(count) {
      const ids = [];
      while (ids.length < count) ids.push((await addOne(arena)).id);
      return ids;
    }
    async function read(cursor = "", { expect = 200, limit = 500 } = {}) {
      const { body } = await arena.service.get(`${path}?limit=${limit}&cursor=${cursor}`, { expect });
      return { ...body, ids: body.items?.map((item) => item.id) };
    }
    return { service: arena.service, add, read };
  }

  test(`${name}: a cursor from after a backup is refused once that is restored, however far the feed has come`, async (t) => {
    const { service, add, read } = await startFeed(t);
    const kept = await add(2);
    const before = (await read()).resume;
    const restore = snapshot(service);
    await add(3);
    const after = (await read(before)).resume;
    await restore();

    const fresh = [];
    for (const count of [0, 3, 2]) {
      fresh.push(...(await add(count)));
      assert.match((await read(after, { expect: 409 })).detail, /never had.*no cursor/);
    }
    assert.deepEqual((await read(before)).ids, fresh);
    assert.deepEqual((await read()).ids, [...kept, ...fresh]);
  });

  test(`${name}: a cursor is refused if unread items were pruned, and never if it had kept up`, async (t) => {
    const { service, add, read } = await startFeed(t);
    const first = (await read()).resume;
    await add(4);
    const [behind, current] = [(await read("", { limit: 3 })).resume, (await read()).resume];
    service.setTime(START + DAY);
    await prune(service, START + 1);

    for (const cursor of [first, behind]) assert.match((await read(cursor, { expect: 410 })).detail, /pruned.*no cursor/);
    assert.equal((await read(current)).resume, current);
    const newcomer = (await read()).resume;
    const fresh = await add(2);
    for (const cursor of [current, newcomer]) assert.deepEqual((await read(cursor)).ids, fresh);

    await prune(service, START + 2 * DAY);
    for (const cursor of [current, newcomer]) await read(cursor, { expect: 410 });
  });

  test(`${name}: an item that outlived a pruning can be read past, and is missed when it goes too`, async (t) => {
    const { service, add, read } = await startFeed(t, { args: ["--webhook-host", "127.0.0.1"] });
    const hook = (events) => service.put("/v1/webhooks/paused", { url: "http://127.0.0.1/", enabled: false, events });
    await hook(null);
    const held = await add(2);
    await hook(["season.ended"]);
    await add(2);
    service.setTime(START + DAY);
    const fresh = await add(1);
    await prune(service, START + 1);

    assert.deepEqual((await service.items(`${path}?limit=1`)).map((item) => item.id), [...held, ...fresh]);
    const { resume } = await read("", { limit: 1 });
    await service.call("DELETE", "/v1/webhooks/paused", { expect: 204 });
    await prune(service, START + 1);
    await read(resume, { expect: 410 });
  });
}

test("a cursor is refused when the same attack has its place again, after other items than before", async (t) => {
  const { service, path, send: attack, result, fight } = await startArena(t, { players, env: { RIPOSTE_JOB_THREADS: "0" } });
  const queued = await attack("ann", "bob");
  const restore = snapshot(service);
  await workQueue(service, true);
  await result(queued.id);
  const { resume } = (await service.get(`${path}/settlements`)).body;
  await restore();
  await result(queued.id);
  await fight("bob", "ann");
  await service.get(`${path}/settlements?cursor=${resume}`, { expect: 409 });
});

test("work that was open in a backup ends again under the same webhook-id, and new work never does", async (t) => {
  const receiver = await startReceiver(t);
  const options = { players, time: START, args: ["--webhook-host", receiver.host], env: { RIPOSTE_JOB_THREADS: "0" } };
  const { service, path, send: attack, result, fight } = await startArena(t, options);
  await service.put("/v1/webhooks/backend", { url: receiver.url }, { expect: 201 });
  const [queued, waiting] = [await attack("ann", "bob"), await begin(service, match("commands"))];
  const restore = snapshot(service);
  await workQueue(service, true);

  async function idsOf(count, work) {
    receiver.got.length = 0;
    await work();
    await eventually(async () => (await service.items("/v1/webhooks/backend/deliveries")).length === 0 && receiver.got.length >= count);
    return receiver.got.map(({ headers }) => headers["webhook-id"]).sort();
  }
  const endSeason = (number) => service.post(`${path}/seasons/${number}/end?wait=60`, undefined, { expect: 200 });
  async function live() {
    await result(queued.id);
    const early = await eventually(() => receiver.got.find(({ text }) => text.includes(queued.id)));
    const open = await idsOf(2, () => surrender(service, waiting).then(() => endSeason(1)));
    const later = await idsOf(2, () => fight("bob", "ann").then(() => endSeason(2)));
    receiver.got.length = 0;
    return { open: [early.headers["webhook-id"], ...open], later };
  }

  const first = await live();
  await restore();
  const second = await live();
  assert.deepEqual(second.open, first.open);
  assert.equal(new Set([...first.open, ...first.later, ...second.later]).size, 7);
  for (const id of first.open) assert.match(id, /^msg_\w+$/);
});
