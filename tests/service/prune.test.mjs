import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { eventually, startArena, workQueue } from "./support/arena.mjs";
import { riposte, scratch } from "./support/command.mjs";
import { dump, onPostgres } from "./support/database.mjs";
import { duel, rules } from "./support/game.mjs";
import { begin, match, playOut, sqlite } from "./support/played.mjs";
import { startService } from "./support/service.mjs";
import { assertSound, beside, count, inParallel, keepCalling, prune } from "./support/upkeep.mjs";

const HOUR = 3_600_000;
const OLD = Date.parse("2020-01-01T00:00:00Z");
const CUTOFF = OLD + HOUR;
const players = { ann: "fighter", bob: "fighter" };
const ids = (items) => items.map(({ id }) => id);

test("what ended before the cutoff goes, and everything that referred to it still answers", async (t) => {
  const arena = await startArena(t, { players, time: OLD });
  const { service, path } = arena;
  const retry = () => service.post("/v1/battles", duel({ ruleset: rules(11) }), { headers: { "Idempotency-Key": "k" } });
  const { body: old } = await retry();
  await playOut(service, await begin(service, match("commands")));
  const [endsLate, neverEnds] = [await begin(service, match("commands")), await begin(service, match("client"))];
  const oldAttack = await arena.fight("ann", "bob");
  const { body: impact } = await service.post("/v1/impacts", { ruleset: rules(12) }, { expect: 202 });
  await eventually(async () => (await service.get(`/v1/impacts/${impact.id}`)).body.status === "finished");
  const { body: study } = await service.post("/v1/studies", { tool: "weights", battle: duel({ ruleset: rules(13) }), runs: 100 });
  await eventually(async () => (await service.get(`/v1/studies/${study.id}`)).body.status === "finished");
  await arena.join("ann", "giant");
  const { resume } = (await service.get(`${path}/settlements`)).body;

  service.setTime(CUTOFF);
  await playOut(service, endsLate);
  const [young, youngAttack] = [await begin(service, duel()), await arena.fight("bob", "ann")];
  const board = await arena.board();

  const counts = { battles: 3, attacks: 1, history_entries: 4, impacts: 1, studies: 1, failed_deliveries: 0, defenses: 1 };
  const report = { before: new Date(CUTOFF).toISOString(), ...counts, undelivered_events: 0, snapshots: 0, results: 6, audit_entries: 0 };
  const untouched = dump(service);
  assert.deepEqual(await prune(service, CUTOFF, "--dry-run"), { ...report, dry_run: true, inline_rulesets: 0 });
  assert.equal(dump(service), untouched);
  assert.deepEqual(await prune(service, CUTOFF, "--batch", "1"), { ...report, dry_run: false, inline_rulesets: 3 });
  assertSound(service);

  assert.deepEqual(ids(await service.items("/v1/battles")), [youngAttack.battle, young.id, neverEnds.id, endsLate.id]);
  assert.deepEqual(ids(await service.items("/v1/battles?participant=player-17")), [young.id]);
  assert.deepEqual(ids(await service.items("/v1/battles/finished")), [endsLate.id]);
  for (const gone of [`/v1/battles/${old.id}`, `${path}/attacks/${oldAttack.id}`, `/v1/impacts/${impact.id}`, `/v1/studies/${study.id}`]) {
    await service.get(gone, { expect: 404 });
  }
  for (const query of ["", `?cursor=${resume}`]) {
    assert.deepEqual((await service.get(`${path}/settlements${query}`)).body.items, [youngAttack]);
  }
  assert.deepEqual((await arena.history("ann")).map((entry) => entry.attack), [youngAttack.id]);
  assert.deepEqual(await arena.board(), board);
  assert.equal((await retry()).status, 404, "a late retry makes no second battle");
  const again = await begin(service, duel({ ruleset: rules(11), seed: old.seed }));
  assert.equal(again.digest, old.digest);
  await service.get(`/v1/battles/${again.id}/input`, { expect: 200 });
});

test("an arena that is pruned bare goes on where it was", async (t) => {
  const { service, fight, history } = await startArena(t, { players, settings: { rematch: { limit: 9 } }, time: OLD });
  const first = await fight("ann", "bob");
  await prune(service, CUTOFF);
  assert.deepEqual(await history("ann"), []);
  const second = await fight("ann", "bob");
  assert.deepEqual([second.settlement, second.attacker.before], [2, first.attacker.after]);
  assert.equal((await history("ann")).length, 1);
});

test("queued attacks keep their defenses, and an attack that can be avenged stays", async (t) => {
  const arena = await startArena(t, { players, settings: { revenge: {} } });
  const suffered = await arena.fight("ann", "bob");
  await workQueue(arena.service, false);
  const queued = await arena.send("ann", "bob");
  await arena.join("bob", "giant");
  const { battles, attacks, defenses } = await prune(arena.service, Date.now());
  assert.deepEqual([battles, attacks, defenses], [1, 0, 0]);
  await workQueue(arena.service, true);
  assert.equal((await arena.result(queued.id)).status, "settled");
  assert.equal((await arena.fight("bob", "ann", { revenge_of: suffered.id })).status, "settled");
});

test("an undelivered event keeps its battle and attack, until it has failed for good", async (t) => {
  const { service, path, fight } = await startArena(t, { players, time: OLD, args: ["--webhook-host", "127.0.0.1"] });
  await service.put("/v1/webhooks/paused", { url: "http://127.0.0.1/", enabled: false }, { expect: 201 });
  const attack = await fight("ann", "bob");
  await playOut(service, await begin(service, match("commands")));
  const held = await prune(service, CUTOFF);
  assert.deepEqual([held.undelivered_events, held.battles, held.attacks], [2, 0, 0]);
  assert.deepEqual((await service.get(`${path}/attacks/${attack.id}`)).body, attack);

  sqlite(service, "UPDATE webhook_deliveries SET next_attempt_at = NULL");
  const freed = await prune(service, CUTOFF, "--batch", "1");
  assert.deepEqual([freed.failed_deliveries, freed.battles, freed.attacks], [2, 2, 1]);
  assert.equal(count(service, "webhook_deliveries"), 0);
});

test("under steady pruning beside a busy service, the file stops growing and search stays exact", async (t) => {
  const { service, send } = await startArena(t, { players, time: OLD });
  const [ROUNDS, BATTLES] = [9, 150];
  const pages = [];
  for (let round = 0; round < ROUNDS; round++) {
    service.setTime(OLD + round * HOUR);
    await inParallel(BATTLES, (n) => {
      if (n % 3 === 0) return send("ann", "bob");
      const request = duel({ ruleset: rules(10 + (round * BATTLES + n) / 10_000), tags: { match: `${round}.${n}` } });
      return service.post("/v1/battles?events=false", request, { expect: 201 });
    });
    await eventually(() => count(service, "jobs") === 0);
    // By now the index's first block is full.
    if (round === 3) await eventually(() => count(service, "battle_blocks") === 1);
    const stop = keepCalling(2, () => service.post("/v1/arenas/pit/players/ann/rating", { rating: 1500 }, { expect: 200 }));
    await prune(service, OLD + (round - 1) * HOUR, "--batch", "20");
    await stop();
    if (!onPostgres) pages.push(Number(sqlite(service, "PRAGMA page_count")));
  }
  const growthOfOneRound = pages[2] - pages[1];
  if (!onPostgres) assert.ok(pages.at(-1) - pages[3] < growthOfOneRound / 2, `pages: ${pages}`);
  assert.equal((await service.items("/v1/battles?arena=pit&template=fighter")).length, (2 * BATTLES) / 3);
  assert.equal((await service.items("/v1/battles?participant=player-17")).length, (4 * BATTLES) / 3);

  await beside(service, "prune", "--older-than", "30d");
  for (const table of ["battles", "battle_blobs", "battle_keys", "battle_terms", "battle_blocks", "arena_attacks"]) {
    assert.equal(count(service, table), 0, table);
  }
  assert.equal(count(service, "ruleset_texts"), 1);
});

test("an age counts back from now, and one that is unclear deletes nothing", async (t) => {
  const service = await startService(t, { time: Date.now() - 36 * HOUR });
  await begin(service, duel());
  const run = (...flags) => riposte(["prune", "--db", service.database, ...flags]);
  for (const [flags, message] of [
    [[], /either --older-than or --before/],
    [["--older-than", "1d", "--before", "2020-01-01T00:00:00Z"], /either/],
    ...["30", "0d", "1m", "1.5d", "d"].map((age) => [["--older-than", age], /such as 90d/]),
    [["--before", "yesterday"], /a time such as/],
    [["--before", "2999-01-01T00:00:00Z"], /in the future/],
  ]) {
    const { status, stderr } = run(...flags);
    assert.equal(status, 2, `${flags}`);
    assert.match(stderr, message);
  }
  const taken = ["1000000d", "2d", "37h", "35h"].map((age) => JSON.parse(run("--older-than", age).stdout).battles);
  assert.deepEqual(taken, [0, 0, 0, 1]);

  const missing = join(scratch(), "typo.db");
  assert.equal(riposte(["prune", "--older-than", "1d", "--db", missing]).status, 1);
  assert.ok(!existsSync(missing));
});
