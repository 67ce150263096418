// What a database can suffer under a running service. Power cuts are in tests/store/power_loss_test.cpp.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, near, startArena } from "./support/arena.mjs";
import { binary, environment, riposte, scratch } from "./support/command.mjs";
import { sqliteOnly } from "./support/database.mjs";
import { duel } from "./support/game.mjs";
import { begin, choose, match, playOut, send, sqlite } from "./support/played.mjs";
import { startService } from "./support/service.mjs";
import { assertSound, beside, count, inParallel, prune } from "./support/upkeep.mjs";

const players = { ann: "fighter", bob: "fighter" };
const withKey = (key, expect) => ({ headers: { "Idempotency-Key": key }, expect });

/** Between `begins` and `ends` no write can succeed. Nothing may be lost, half done or left stuck. */
async function outlastFault({ service, path, fight, board }, begins, ends) {
  const [kept, waiting] = [await begin(service, duel()), await begin(service, match("commands"))];
  await fight("ann", "bob");
  const standings = await board();

  await begins();
  const refusals = await Promise.all([
    service.post("/v1/battles", duel(), withKey("k", 503)),
    service.post(`/v1/battles/${waiting.id}/commands`, choose(waiting.waiting[0]), { expect: 503 }),
    service.post(`${path}/attacks`, { attacker: "ann", defender: "bob" }, { expect: 503 }),
  ]);
  for (const { body, headers } of refusals) {
    assert.match(body.detail, /database is unavailable/);
    assert.ok(headers["retry-after"]);
  }
  assert.deepEqual((await service.get(`/v1/battles/${kept.id}`)).body, kept);
  assert.deepEqual((await service.get(`/v1/battles/${waiting.id}`)).body.waiting, waiting.waiting);
  assert.deepEqual(await board(), standings);
  assert.equal((await service.items("/v1/battles")).length, 3);

  await ends();
  const retried = await service.post("/v1/battles", duel(), withKey("k", 201));
  assert.equal(retried.headers["idempotent-replayed"], undefined);
  await playOut(service, waiting);
  assert.equal((await fight("ann", "bob")).settlement, 2);
  assert.match(await beside(service, "replay"), /^5 the same/);
  assertSound(service);
}

test("while files cannot grow, writes get 503 and reads go on, and it recovers by itself", sqliteOnly, async (t) => {
  const arena = await startArena(t, { players });
  const limit = (bytes) => execFileSync("prlimit", [`--pid=${arena.service.process.pid}`, `--fsize=${bytes}:`]);
  await outlastFault(
    arena,
    () => limit(1),
    () => limit("unlimited"),
  );
});

const mountSmallDisk = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=8m disk . && cd "$PWD" && exec "$@"', "-"];
const canMount = spawnSync(mountSmallDisk[0], [...mountSmallDisk.slice(1), "true"], { cwd: scratch() }).status === 0;

test("the same on a file system that is really full", { skip: sqliteOnly.skip || (!canMount && "no user namespaces") }, async (t) => {
  const { service, fight } = await startArena(t, { players, launcher: mountSmallDisk });
  const ballast = `/proc/${service.process.pid}/cwd/ballast`;
  assert.throws(() => writeFileSync(ballast, Buffer.alloc(8 << 20)), { code: "ENOSPC" });

  // A checkpoint may still find room in the pages that the files already have.
  const stored = [];
  const refusal = await eventually(async () => {
    const answer = await service.post("/v1/battles", duel());
    if (answer.status === 201) stored.push(answer.body.id);
    return answer.status === 503 && answer;
  });
  assert.match(refusal.body.detail, /disk is full/);
  await service.get("/v1/arenas/pit/leaderboard", { expect: 200 });

  rmSync(ballast);
  stored.push((await fight("ann", "bob")).battle);
  assert.deepEqual((await service.items("/v1/battles")).map(({ id }) => id).reverse(), stored);
});

test("while another process holds the write lock, writes get 503 and reads go on", sqliteOnly, async (t) => {
  const arena = await startArena(t, { players });
  const holder = spawn("sqlite3", ["-cmd", ".timeout 60000", arena.service.database]);
  t.after(() => holder.kill());
  const lock = async () => {
    holder.stdin.write("BEGIN IMMEDIATE; SELECT 'locked';\n");
    await once(holder.stdout, "data");
  };
  const unlock = async () => {
    holder.stdin.end();
    await once(holder, "close");
  };
  await outlastFault(arena, lock, unlock);
});

test("a second service on the file is refused under any name, until the first has died", sqliteOnly, async (t) => {
  const service = await startService(t);
  const link = join(scratch(), "link.db");
  symlinkSync(service.database, link);
  for (const name of [service.database, link]) {
    const { status, stdout, stderr } = riposte(["serve", "--port", "0", "--db", name]);
    assert.deepEqual([status, stdout], [1, ""]);
    assert.match(stderr, /cannot use the database .*: another `riposte serve` is running on it/);
  }
  const { id } = await begin(service, duel());
  await service.restart("SIGKILL");
  await service.get(`/v1/battles/${id}`, { expect: 200 });
});

test("every question about a damaged battle says so, and all else goes on", async (t) => {
  const service = await startService(t);
  const { battle: damaged } = await playOut(service, await begin(service, match("commands")));
  const sound = await begin(service, duel());
  const whole = sqlite(service, "SELECT hex(data) FROM battle_blobs WHERE battle_seq = 1");
  const flipped = Buffer.from(whole, "hex").map((byte, at, all) => (at === all.length - 9 ? byte ^ 1 : byte));
  for (const hex of [flipped.toString("hex"), whole.slice(0, 100), ""]) {
    sqlite(service, `UPDATE battle_blobs SET data = x'${hex}' WHERE battle_seq = 1`);
    for (const rest of ["", "/input", "/events", "/text", "/state", "/replay"]) {
      const { body } = await service.call(rest === "/replay" ? "POST" : "GET", `/v1/battles/${damaged.id}${rest}`, { expect: 500 });
      assert.match(body.detail, /the stored battle is damaged/);
    }
    assert.deepEqual((await service.get(`/v1/battles/${sound.id}`)).body, sound);
    assert.equal((await service.items("/v1/battles")).length, 2);
    assert.equal((await service.items("/v1/battles/finished"))[0].damaged, true);
    assert.match(riposte(["export", "--db", service.database]).stderr, /damaged/);
    const { status, stdout } = riposte(["replay", "--db", service.database]);
    assert.equal(status, 1);
    assert.match(stdout, new RegExp(`^${damaged.id} is damaged.*\n1 the same`));
  }
  assert.equal((await prune(service, Date.now())).battles, 2);
});

test("SIGKILL at random moments, of the service and of a prune beside it, loses nothing acknowledged", async (t) => {
  const arena = await startArena(t, { players, time: "2020-01-01T00:00:00Z" });
  const { service } = arena;
  await inParallel(200, (n) => (n % 2 ? arena.fight("ann", "bob") : begin(service, duel())));
  service.setTime("2020-02-01T00:00:00Z");
  const cutoff = "2020-01-15T00:00:00Z";

  const [battles, attacks, played] = [[], [], new Map()];
  const loads = [
    async () => battles.push(await begin(service, duel())),
    async () => attacks.push(await arena.send("bob", "ann")),
    async () => {
      let battle = await begin(service, match("commands"));
      for (played.set(battle.id, battle); battle.status === "waiting"; played.set(battle.id, battle)) {
        battle = await send(service, battle, choose(battle.waiting[0]));
      }
    },
  ];
  const untilKilled = async (load) => {
    for (;;) await load();
  };
  for (let kills = 0; kills < 8; kills++) {
    const pruning = spawn(binary, ["prune", "--before", cutoff, "--batch", "3"], { env: environment({ RIPOSTE_DB: service.database }) });
    const pruned = once(pruning, "close");
    const clients = Promise.allSettled([...loads, ...loads, ...loads].map(untilKilled));
    const posted = battles.length;
    await eventually(() => battles.length > posted);
    await sleep(randomInt(100));
    pruning.kill("SIGKILL");
    await sleep(randomInt(100));
    await service.stop("SIGKILL");
    for (const { reason } of await clients) assert.match(`${reason.code}`, /^(ECONN|EPIPE)/, reason);
    await pruned;
    await service.start();
    await arena.history("ann");
  }

  for (const battle of battles) assert.deepEqual((await service.get(`/v1/battles/${battle.id}`)).body, battle);
  for (const { id } of attacks) assert.equal((await arena.result(id)).status, "settled");
  for (const { id, events } of played.values()) {
    const { body } = await service.get(`/v1/battles/${id}`, { expect: 200 });
    assert.deepEqual(body.events.slice(0, events.length), events);
  }
  await eventually(() => count(service, "jobs") === 0);
  const [first, second] = await arena.board();
  near(first.rating + second.rating, 3000);
  await prune(service, cutoff);
  assert.deepEqual(await service.items(`/v1/battles?until=${cutoff}`), []);
  assert.equal(first.wins + first.losses, 100 + count(service, "arena_attacks"));
  await beside(service, "replay");
  assertSound(service);
});
