// Every build must open each database in databases/, read it whole, replay it, and carry on its unfinished work.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import test from "node:test";
import { gunzipSync } from "node:zlib";
import { newDatabase } from "../cluster/support.mjs";
import { eventually, workQueue } from "../service/support/arena.mjs";
import { scratch } from "../service/support/command.mjs";
import { playOut, sqlite } from "../service/support/played.mjs";
import { pgDump, psql } from "../service/support/postgres.mjs";
import { startService } from "../service/support/service.mjs";
import { assertSound, beside } from "../service/support/upkeep.mjs";

const archive = new URL("databases/", import.meta.url);
const unzip = (name) => gunzipSync(readFileSync(new URL(name, archive)));
const formats = readdirSync(archive).flatMap((name) => /^(.*)\.db\.gz$/.exec(name)?.[1] ?? []);
const folderWith = (format) => scratch({ "riposte.db": unzip(`${format}.db.gz`) });

function postgresWith(format) {
  const database = newDatabase();
  psql(database, unzip(`${format}.sql.gz`));
  return database;
}

/** `actual` without the keys that `archived` lacks, since a later release may add to an answer. */
function asArchived(actual, archived) {
  if (Array.isArray(actual)) return actual.map((item, i) => asArchived(item, archived?.[i]));
  if (actual?.constructor !== Object || archived?.constructor !== Object) return actual;
  return Object.fromEntries(Object.keys(archived).map((key) => [key, asArchived(actual[key], archived[key])]));
}

test("the format that this build writes is archived, and its tables have not changed since", async (t) => {
  const fresh = await startService(t);
  const format = `format-${sqlite(fresh, "PRAGMA user_version")}`;
  assert.ok(formats.includes(format), `run tests/archive/make_database.mjs to archive ${format}`);
  const schema = (service) => sqlite(service, "SELECT sql FROM sqlite_schema ORDER BY name");
  assert.equal(schema(fresh), schema({ database: `${folderWith(format)}/riposte.db` }));

  const { database } = await startService(t, { database: newDatabase() });
  assert.equal(pgDump(database, "--schema-only"), pgDump(postgresWith(format), "--schema-only"));
});

const stores = {
  SQLite: (format) => ({ folder: folderWith(format) }),
  PostgreSQL: (format) => ({ database: postgresWith(format) }),
};

for (const [format, store] of formats.flatMap((each) => Object.keys(stores).map((name) => [each, name]))) {
  test(`${format} on ${store} gives its answers, replays, and goes on`, async (t) => {
    const { time, keys, answers, retries, unfinished, queued } = JSON.parse(unzip(`${format}.json.gz`));
    const service = await startService(t, { ...stores[store](format), time, env: { RIPOSTE_JOB_THREADS: "0" } });
    service.key = keys.revoked;
    await service.get("/v1/battles", { expect: 401 });
    service.key = keys.live;
    const read = async (path) => (await service.get(path, { expect: 200 })).body;

    for (const [path, answer] of Object.entries(answers)) {
      assert.deepEqual({ [path]: asArchived(await read(path), answer) }, { [path]: answer });
    }
    for (const { path, body, headers, status, answer } of retries) {
      const again = await service.post(path, body, { headers, expect: status });
      assert.equal(again.headers["idempotent-replayed"], "true");
      assert.deepEqual(asArchived(again.body, answer), answer);
    }
    const finished = answers["/v1/battles?limit=100"].items.filter(({ status }) => status === "finished");
    assert.match(await beside(service, "replay"), new RegExp(`^${finished.length} the same, 0 different, 0 not`));

    await workQueue(service, true);
    for (const path of queued) assert.equal((await read(`${path}?wait=60`)).status, "settled");
    await eventually(async () => (await service.items("/v1/impacts")).every(({ status }) => status === "finished"));
    const { battle } = await playOut(service, await read(`/v1/battles/${unfinished.waiting}`));
    assert.equal(battle.digest, unfinished.claim.claimed.digest);
    assert.equal((await service.post(`/v1/battles/${unfinished.issued}/verify`, unfinished.claim)).body.valid, true);
    if (store === "SQLite") assertSound(service);
  });
}
