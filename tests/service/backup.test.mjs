// SQLite only.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { keys, makeKey } from "./support/access.mjs";
import { eventually, near, startArena, team } from "./support/arena.mjs";
import { binary, environment, riposte, scratch } from "./support/command.mjs";
import { dump } from "./support/database.mjs";
import { duel } from "./support/game.mjs";
import { begin, match, playOut } from "./support/played.mjs";
import { startService } from "./support/service.mjs";
import { assertSound, beside, keepCalling, prune } from "./support/upkeep.mjs";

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

  // The crash leaves a WAL, which belongs to the old file alone.
  await service.stop("SIGKILL");
  const old = /The old file is now (.*)/.exec(await beside(service, "restore", copy))[1];
  assert.match(riposte(["export", "--db", old]).stdout, new RegExp(after.id));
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

test("a restore carries over later keys, revocations and erasures, and so does the next", async (t) => {
  const { service, fight, of } = await startArena(t, { players: { ann: "fighter", "bob b": "fighter", back: "fighter" } });
  await beside(service, "erase", "back");
  await service.put(of("back"), { defense: team() }, { expect: 201 });
  await fight("ann", "bob b");
  await begin(service, duel({ tags: { helper: "with:cat c", friend: "17", stage: "17" } }));
  const leaked = makeKey(service, "leaked", "admin");
  const copy = join(scratch(), "monday.db");
  await beside(service, "backup", copy);
  const bytes = readFileSync(copy);

  service.key = makeKey(service, "fresh", "admin").key;
  keys(service, "revoke", "leaked");
  // So that nothing but the record of the erasures is left to go by.
  await prune(service, Date.now());
  for (const words of [["bob b"], ["cat c"], ["17", "--also", "/tags/friend"]]) await beside(service, "erase", ...words);
  chmodSync(service.database, 0o640);

  for (let times = 0; times < 2; times++) {
    await service.stop("SIGKILL");
    assert.match(await beside(service, "restore", copy), /1 new key\(s\), 1 revocation\(s\), 3 erased player\(s\)/);
    await service.start();
    assert.equal((await fetch(`${service.url}/v1/battles`, leaked)).status, 401);
    await service.get(of("bob b"), { expect: 404 });
    await service.get(of("back"), { expect: 200 });
    const [tagged, attack] = await service.items("/v1/battles");
    assert.deepEqual([tagged.tags, attack.enemy.id], [{ helper: "[erased]", friend: "[erased]", stage: "17" }, "[erased]"]);
    assert.doesNotMatch(dump(service), /bob b|cat c/);
  }
  assert.deepEqual([readFileSync(copy), statSync(service.database).mode & 0o777], [bytes, 0o640]);
  assertSound(service);
});

test("a restore that can't be done changes nothing, and one over a ruined file says what it lost", async (t) => {
  const service = await startService(t);
  const { id } = await begin(service, duel());
  const vault = scratch({ "text.db": "not a database", "empty.db": "" });
  const at = (name) => join(vault, name);
  await beside(service, "backup", at("good.db"));
  writeFileSync(at("torn.db"), readFileSync(at("good.db")).fill(7, 8192, 20_000));
  const restore = (backup) => riposte(["restore", backup], { cwd: service.folder });
  assert.match(restore(at("good.db")).stderr, /`riposte serve` is running/);
  assert.match(riposte(["restore", "good.db"], { cwd: vault }).stderr, /no riposte.db here/);

  await service.stop();
  const before = readFileSync(service.database);
  for (const [backup, cause] of [
    [at("missing.db"), /no such file/],
    [at("text.db"), /not a database/],
    [at("empty.db"), /is empty/],
    [at("torn.db"), /damaged|malformed/],
    [service.database, /the database itself/],
  ]) {
    const { status, stderr } = restore(backup);
    assert.equal(status, 1);
    assert.match(stderr, cause);
  }
  assert.deepEqual([readdirSync(service.folder), readFileSync(service.database)], [["riposte.db"], before]);

  writeFileSync(service.database, "ruined");
  const { status, stdout, stderr } = restore(at("good.db"));
  assert.deepEqual([status, readFileSync(/now (.*)/.exec(stdout)[1], "utf8")], [0, "ruined"]);
  assert.match(stderr, /could not be read.*revoke keys and erase players again/);
  await service.start();
  await service.get(`/v1/battles/${id}`, { expect: 200 });
});
