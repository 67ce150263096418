import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import test from "node:test";
import { riposte } from "./support/command.mjs";
import { onPostgres, sqliteOnly } from "./support/database.mjs";
import { duel } from "./support/game.mjs";
import { startService } from "./support/service.mjs";

// Places in a SQLite file's header.
const USER_VERSION = 60;
const APPLICATION_ID = 68;

/** Posts from 16 clients, and sends `signal` after `count` answers. Gives the answers by key, null where none came. */
async function postUntilStopped(service, signal, count) {
  const answers = new Map();
  const client = async () => {
    for (;;) {
      const key = `${count}-${answers.size}`;
      answers.set(key, null);
      if (answers.size === count) service.process.kill(signal);
      try {
        answers.set(key, await service.post("/v1/battles", duel(), { headers: { "Idempotency-Key": key }, expect: 201 }));
      } catch (error) {
        if (error instanceof assert.AssertionError) throw error;
        return;
      }
    }
  };
  await Promise.all(Array.from({ length: 16 }, client));
  return answers;
}

test("every acknowledged battle, with its key, outlives SIGKILL under load", async (t) => {
  const service = await startService(t);
  for (const count of [40, 90, 150]) {
    const answers = await postUntilStopped(service, "SIGKILL", count);
    await service.restart("SIGKILL");
    assert.ok([...answers.values()].filter(Boolean).length >= count - 16);

    for (const [key, answer] of answers) {
      const retry = await service.post("/v1/battles", duel(), { headers: { "Idempotency-Key": key }, expect: 201 });
      assert.deepEqual((await service.get(retry.headers.location)).bytes, (answer ?? retry).bytes);
    }
  }
});

test("SIGTERM under load exits cleanly and leaves one whole file", async (t) => {
  const service = await startService(t);
  const answers = await postUntilStopped(service, "SIGTERM", 60);
  assert.equal(await service.stop(), 0);
  assert.deepEqual(readdirSync(service.folder), onPostgres ? [] : ["riposte.db"]);

  await service.start();
  for (const answer of answers.values()) if (answer) await service.get(answer.headers.location, { expect: 200 });
});

for (const [whose, offset, message] of [
  ["a newer release's", USER_VERSION, /newer release of Riposte \(format 999;/],
  ["another program's", APPLICATION_ID, /another program/],
  ["a damaged", 0, /not a database/],
]) {
  test(`${whose} database is refused, untouched`, sqliteOnly, async (t) => {
    const service = await startService(t);
    await service.stop();
    const bytes = readFileSync(service.database);
    bytes.writeUInt32BE(999, offset);
    writeFileSync(service.database, bytes);

    const { status, stderr } = riposte(["serve", "--port", "0", "--db", service.database]);
    assert.equal(status, 1);
    assert.match(stderr, message);
    assert.ok(readFileSync(service.database).equals(bytes));
  });
}

test("a damaged battle says so, and the others are served", sqliteOnly, async (t) => {
  const service = await startService(t);
  const posted = [await service.post("/v1/battles", duel()), await service.post("/v1/battles", duel())];
  await service.stop();
  const bytes = readFileSync(service.database);
  // SQLite fills a page from its end, so the last zstd frame is the first battle's.
  bytes[bytes.lastIndexOf("28b52ffd", undefined, "hex") + 60] ^= 0xff;
  writeFileSync(service.database, bytes);
  await service.start();

  assert.match((await service.get(posted[0].headers.location, { expect: 500 })).body.detail, /damaged/);
  assert.deepEqual((await service.get(posted[1].headers.location)).bytes, posted[1].bytes);
});
