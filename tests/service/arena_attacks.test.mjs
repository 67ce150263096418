import assert from "node:assert/strict";
import test from "node:test";
import { arenaRules, eventually, sql, startArena, team, workQueue } from "./support/arena.mjs";
import { connect, rawRequest, readAnswers } from "./support/socket.mjs";

const players = { ann: "giant", bob: "fighter" };
const idle = { RIPOSTE_JOB_THREADS: "0" };

test("an attack settles into a battle that search finds by arena and by either player", async (t) => {
  const { service, path, send, result, player } = await startArena(t, { players });
  const queued = await send("ann", "bob", { defense_version: 1 });
  assert.deepEqual([queued.status, queued.season, queued.ruleset], ["queued", 1, { name: "game", version: 1 }]);
  const settled = await result(queued.id);
  assert.deepEqual(settled.attacker, { id: "ann", before: 1500, after: 1516 });
  assert.deepEqual(settled.defender, { id: "bob", before: 1500, after: 1484 });
  const { rank, wins, losses } = await player("bob");
  assert.deepEqual([rank, wins, losses], [2, 0, 1]);

  const { body: battle } = await service.get(`/v1/battles/${settled.battle}`, { expect: 200 });
  assert.deepEqual(
    battle.units.map((unit) => unit.id),
    ["attacker.knight", "defender.knight"],
  );
  const { body: input } = await service.get(`/v1/battles/${settled.battle}/input`);
  assert.equal(
    (
      await service.post("/v1/battles", {
        ...input,
        party: { units: input.party.units },
        enemy: { units: input.enemy.units },
      })
    ).body.digest,
    battle.digest,
  );
  for (const filter of ["arena=pit", "participant=ann", "participant=bob"]) {
    assert.deepEqual(
      (await service.items(`/v1/battles?${filter}`)).map((item) => item.id),
      [settled.battle],
    );
  }
  assert.deepEqual(await service.items(`${path}/settlements`), [settled]);
});

test("an attack keeps the rules, the defense and the party that it was accepted with", async (t) => {
  const { service, configure, join, send, result } = await startArena(t, {
    players: { ann: "statue", bob: "fighter" },
    env: idle,
  });
  const { id } = await send("ann", "bob", { party: team("giant") });
  await join("bob", "giant");
  await service.put("/v1/rulesets/game", { ...arenaRules(), templates: {} }, { expect: 201 });
  await configure({}, 200);
  await workQueue(service, true);
  const settled = await result(id);
  assert.deepEqual([settled.outcome, settled.defense_version], ["party", 1]);
  const { body } = await service.get(`/v1/battles/${settled.battle}/input`);
  assert.deepEqual([body.party.units[0].template, body.enemy.units[0].template], ["giant", "fighter"]);
});

test("a refused attack names its cause and spends neither a ticket nor its key", async (t) => {
  const { service, path, join, player } = await startArena(t, { players, settings: { tickets: { per_day: 1 } } });
  await join("bob", "statue");
  const post = (changes, expect) =>
    service.post(
      `${path}/attacks`,
      { attacker: "ann", defender: "bob", ...changes },
      { expect, headers: { "Idempotency-Key": "k" } },
    );
  for (const [changes, status, detail] of [
    [{ defender: "ann" }, 422, /cannot attack themselves/],
    [{ defender: "cat" }, 422, /\/defender: .* no player 'cat'/],
    [{ attacker: "cat\0" }, 422, /\/attacker: .* no player/],
    [{ defense_version: 1 }, 409, /at version 2, not 1/],
    [{ seed: 7 }, 422, /unknown key 'seed'/],
    [{ party: team("gaint") }, 422, /\/party\/units\/0\/template: .*'giant'/],
    [{ party: { units: [{ id: `attacker.${"x".repeat(128)}`, template: "giant" }] } }, 422, /128 characters/],
    [{ party: [] }, 422, /must be a side/],
  ]) {
    assert.match((await post(changes, status)).body.detail, detail);
  }
  assert.match((await service.get("/v1/arenas/pti/attacks/1", { expect: 404 })).body.detail, /'pit'/);
  assert.equal((await player("ann")).tickets.left, 1);
  await post({ party: { units: [{ id: "x".repeat(128), template: "giant" }] } }, 202);
  await eventually(async () => (await player("ann")).wins === 1);
});

test("a retry gets the first answer, even after the attack has settled", async (t) => {
  const { service, path, result } = await startArena(t, { players });
  const post = (query = "") =>
    service.post(
      `${path}/attacks${query}`,
      { attacker: "ann", defender: "bob" },
      { headers: { "Idempotency-Key": "k" } },
    );
  const first = await post();
  const settled = await result(first.body.id);
  const again = await post();
  assert.deepEqual([again.status, again.body, again.headers.location], [202, first.body, first.headers.location]);
  assert.deepEqual((await post("?wait=5")).body, settled);
});

test("a full queue answers 503, and takes attacks again once it is worked", async (t) => {
  const { service, send, result } = await startArena(t, { players, env: idle, args: ["--max-queued", "2"] });
  const accepted = [await send("ann", "bob"), await send("ann", "bob")];
  assert.match((await send("ann", "bob", {}, 503)).detail, /queue .* is full/);
  await workQueue(service, true);
  for (const { id } of accepted) assert.equal((await result(id)).status, "settled");
  await send("ann", "bob");
});

test("an attack that keeps failing ends as failed, gives its ticket back and blocks nothing", async (t) => {
  let time = Date.parse("2030-01-01T00:00:00Z");
  const settings = { tickets: { per_day: 2 } };
  const { service, path, send, result, player } = await startArena(t, {
    players: { ...players, cat: "fighter" },
    settings,
    env: idle,
    time,
  });
  const [doomed, behind] = [await send("ann", "cat"), await send("ann", "bob")];
  await workQueue(service, true, () =>
    sql(service, `UPDATE arena_defenses SET side = '{"units": [{"id": "a", "template": "lost"}]}' WHERE player_id = 3`),
  );
  assert.equal((await result(behind.id)).status, "settled");
  assert.equal((await result(doomed.id, 0)).status, "queued");
  assert.equal((await player("ann")).tickets.left, 0);

  const failed = await eventually(async () => {
    service.setTime((time += 5_000));
    const attack = await result(doomed.id, 0);
    return attack.status === "failed" && attack;
  });
  assert.match(failed.cause, /'lost'/);
  await eventually(() => service.log.match(/failed on attempt/g)?.length === 5);
  assert.deepEqual([failed.ticket_returned, (await player("ann")).tickets.daily], [true, 1]);
  assert.equal((await service.items(`${path}/settlements`)).length, 1);
});

test("waiters hold no thread, and all hear of a settlement", async (t) => {
  const { service, path, fight } = await startArena(t, { players, args: ["--threads", "1"] });
  const sockets = await Promise.all(Array.from({ length: 50 }, () => connect(service)));
  // The second request is sent at once, and must be answered after the first.
  const requests = [
    rawRequest("GET", `${path}/settlements?wait=60`),
    rawRequest("GET", `${path}/settlements`, ["Connection: close"]),
  ];
  for (const socket of sockets) socket.write(Buffer.concat(requests));
  await service.get("/healthz", { expect: 200 });
  const settled = await fight("ann", "bob");
  for (const socket of sockets) {
    const answers = await readAnswers(socket, "GET", `${path}/settlements`);
    assert.deepEqual(
      answers.map((answer) => answer.body.items),
      [[settled], [settled]],
    );
  }
});

test("a wait that runs out, or that a stop cuts short, tells how things stand", async (t) => {
  const { service, path, of } = await startArena(t, { players, env: idle, settings: { tickets: { per_day: 2 } } });
  const post = (wait) =>
    service.post(`${path}/attacks?wait=${wait}`, { attacker: "ann", defender: "bob" }, { expect: 202 });
  const { body, headers } = await post(1);
  assert.deepEqual([body.status, headers.location], ["queued", `${path}/attacks/${body.id}`]);

  const waiting = post(60);
  await eventually(async () => (await service.get(of("ann"))).body.tickets.left === 0);
  service.process.kill();
  assert.equal((await waiting).body.status, "queued");
  assert.deepEqual(await service.ended, [0, null]);
});

test("the feed's resume cursor goes on from an empty page, a full one and the last", async (t) => {
  const { service, path, fight } = await startArena(t, { players });
  const page = async (cursor) =>
    (await service.get(`${path}/settlements?limit=2&cursor=${cursor}`, { expect: 200 })).body;
  let { resume } = await page("");
  for (let i = 0; i < 3; ++i) await fight("ann", "bob");
  for (const expected of [[1, 2], [3], [], []]) {
    const body = await page(resume);
    assert.deepEqual(
      body.items.map((item) => item.settlement),
      expected,
    );
    resume = body.resume;
  }
});
