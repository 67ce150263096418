// SQLite only.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, readFileSync, readdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { eventually, near, startArena } from "./support/arena.mjs";
import { binary, environment, riposte, scratch } from "./support/command.mjs";
import { duel } from "./support/game.mjs";
import { begin, match, playOut } from "./support/played.mjs";
import { startService } from "./support/service.mjs";
import { assertSound, beside, keepCalling } from "./support/upkeep.mjs";

test("a backup taken under load restores all that was acknowledged before it, and work goes on", async (t) => {
  const { service, send, result, board } = await startArena(t, { players: { ann: "fighter", bob: "fighter" } });
  const waiting = await begin(service, match("commands"));
  const [battles, attacks] = [[], []];
  const post = (key) => service.post("/v1/battles", duel(), { headers: { "Idempotency-Key": key }, expect: 201 });
  let keys = 0;
  const stop = keepCalling(4, async () => {
    const key = `${keys++}`;
    battles.push([key, await post(key)]);
    attacks.push(await send("ann", "bob"));
  });
  await eventually(() => attacks.length >= 30);
  const before = { battles: [...battles], attacks: [...attacks] };
  const vault = scratch();
  const copy = join(vault, "monday.db");
  assert.match(await beside(service, "backup", copy), /^Backed up \d+ bytes/);
  await stop();
  const after = await begin(service, duel());
  assert.deepEqual(readdirSync(vault), ["monday.db"]);
  assert.equal(statSync(copy).mode & 0o777, 0o600);

  // The steps of docs/operations.md, after a crash that has left a WAL.
  await service.stop("SIGKILL");
  const aside = scratch();
  for (const name of readdirSync(service.folder)) renameSync(join(service.folder, name), join(aside, name));
  copyFileSync(copy, service.database);
  await service.start();

  for (const [key, answer] of before.battles) assert.deepEqual((await post(key)).bytes, answer.bytes);
  for (const { id } of before.attacks) assert.equal((await result(id)).status, "settled");
  const [first, second] = await board();
  near(first.rating + second.rating, 3000);
  await service.get(`/v1/battles/${after.id}`, { expect: 404 });
  await playOut(service, waiting);
  assertSound(service);
});

test("a backup that cannot be made says why, replaces nothing and leaves nothing", async (t) => {
  const service = await startService(t);
  const vault = scratch({ "monday.db": "precious", "stale.db-wal": "" });
  const backup = (target, database = service.database) => riposte(["backup", target, "--db", database], { cwd: vault });
  const withoutRoom = ["--fsize=20000", binary, "backup", "big.db", "--db", service.database];
  for (const [{ status, stderr }, expected, message] of [
    [backup("monday.db"), 2, /'monday.db' exists/],
    [backup(service.database), 2, /exists/],
    [backup("stale.db"), 2, /'stale.db-wal' exists/],
    [backup("."), 2, /name a new file/],
    [backup("nowhere/a.db"), 1, /cannot back up to 'nowhere\/a.db': No such file/],
    [backup("a.db", "typo.db"), 1, /cannot read the database 'typo.db'/],
    [backup("a.db", "postgres://user:hunter2@127.0.0.1/game"), 2, /^(?!.*hunter2).*use pg_dump/],
    [spawnSync("prlimit", withoutRoom, { cwd: vault, env: environment(), encoding: "utf8" }), 1, /cannot back up/],
  ]) {
    assert.match(stderr, message);
    assert.equal(status, expected, stderr);
  }
  assert.deepEqual(readdirSync(vault), ["monday.db", "stale.db-wal"]);
  assert.equal(readFileSync(join(vault, "monday.db"), "utf8"), "precious");
});
