// Every build must open each database in databases/, read it whole, replay it, and carry on its unfinished work.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import test from "node:test";
import { gunzipSync } from "node:zlib";
import { newDatabase } from "../cluster/support.mjs";
import { eventually, workQueue } from "../service/support/arena.mjs";
import { riposte, scratch } from "../service/support/command.mjs";
import { editBlob, playOut, sqlite } from "../service/support/played.mjs";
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

    // A webhook that took every type of event still does.
    if (format === "format-1") answers["/v1/webhooks/backend"].events.push("snapshot.ready");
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
    for (const jobs of ["/v1/impacts", "/v1/studies"]) {
      await eventually(async () => (await service.items(jobs)).every(({ status }) => status === "finished"));
    }
    const { battle } = await playOut(service, await read(`/v1/battles/${unfinished.waiting}`));
    assert.equal(battle.digest, unfinished.claim.claimed.digest);
    assert.equal((await service.post(`/v1/battles/${unfinished.issued}/verify`, unfinished.claim)).body.valid, true);
    if (store === "SQLite") assertSound(service);
  });
}

for (const store of Object.keys(stores)) {
  const start = async (t) => {
    const archived = JSON.parse(unzip("format-1.json.gz"));
    const service = await startService(t, { ...stores[store]("format-1"), time: archived.time });
    service.key = archived.keys.live;
    return { service, ...archived };
  };

  test(`format-1 on ${store}: spent idempotency keys hold across a rotation of API keys, until they expire`, async (t) => {
    const { service, retries, time } = await start(t);
    service.key = (await beside(service, "keys", "create", "rotated", "--scope", "admin")).trim();
    const { path, body, headers } = retries.find((retry) => retry.path.endsWith("/tickets"));
    const replayed = async (...rest) => (await service.post(path, ...rest)).headers["idempotent-replayed"];
    assert.equal(await replayed(body, { headers, expect: 200 }), "true");
    await replayed({ count: 99 }, { headers, expect: 422 });
    service.setTime(time + 8 * 86_400_000);
    assert.equal(await replayed(body, { headers, expect: 200 }), undefined);
  });

  test(`format-1 on ${store}: cursors go on, queued deliveries keep their ids, and verdicts show`, async (t) => {
    const { service, answers, queued, unfinished } = await start(t);
    const ids = (items) => items.map((item) => item.id);
    const since = async (path) => ids((await service.get(`${path}&cursor=${answers[path].resume}`, { expect: 200 })).body.items);
    const settled = await Promise.all(queued.map(async (path) => (await service.get(`${path}?wait=60`)).body));
    await service.post(`/v1/battles/${unfinished.issued}/verify`, unfinished.claim, { expect: 200 });
    assert.deepEqual((await since("/v1/arenas/pit/settlements?limit=100")).sort(), ids(settled).sort());
    assert.deepEqual(await since("/v1/battles/finished?limit=100"), [unfinished.issued]);

    const outbox = "/v1/webhooks/backend/deliveries?limit=100";
    const waiting = ids(await service.items(outbox));
    assert.deepEqual(ids(answers[outbox].items).filter((id) => !waiting.includes(id)), []);
    for (const { id, verdict } of answers["/v1/battles/finished?limit=100"].items) {
      assert.deepEqual((await service.get(`/v1/battles/${id}`)).body.verdict, verdict);
    }
  });

  test(`format-1 on ${store}: its attacks are fought under revision 1, and a defense with no max_hp is broken`, async (t) => {
    const { time, keys, queued } = JSON.parse(unzip("format-1.json.gz"));
    const place = stores[store]("format-1");
    const database = place.database ?? `${place.folder}/riposte.db`;
    sqlite({ database }, `UPDATE arena_defenses SET units = '[{"id":"wisp"}]'`);
    const service = await startService(t, { ...place, time });
    service.key = keys.live;
    for (const path of queued) {
      const { battle } = (await service.get(`${path}?wait=60`)).body;
      assert.equal((await service.get(`/v1/battles/${battle}`, { expect: 200 })).body.engine, 1);
    }
    const { body } = await service.post("/v1/arenas/pit/attacks", { attacker: "dan", defender: "ann" }, { expect: 409 });
    assert.match(body.detail, /must be saved again/);
  });

  test(`format-1 on ${store}: the upgrade finishes the erasures of that format, whose battles then replay`, async (t) => {
    const { time, keys, answers } = JSON.parse(unzip("format-1.json.gz"));
    const place = stores[store]("format-1");
    const database = place.database ?? `${place.folder}/riposte.db`;
    // As that release left a battle: its input and its survivors differ in a label. The enemy may have been a stage.
    const { id } = Object.values(answers).find(({ survivors }) => survivors?.length > 0);
    editBlob({ database }, id, (text) => text.replace('"units":[{', '"units":[{"name":"Stage",').replace(/("party":.*?"units":\[{)/, '$1"name":"Ann Smith",'));
    sqlite({ database }, `UPDATE battles SET party_id = '[erased]', enemy_id = '[erased]' WHERE id = '${id}'`);
    const service = await startService(t, { ...place, time });
    service.key = keys.live;
    await eventually(() => sqlite(service, "SELECT count(*) FROM jobs WHERE kind = 'erased sides'") === "0");
    const { party, enemy } = (await service.get(`/v1/battles/${id}/input`)).body;
    assert.deepEqual([party.units[0].name, enemy.units[0].name], [undefined, "Stage"]);
    assert.equal((await service.post(`/v1/battles/${id}/replay`)).body.matches, true);
  });

  test(`format-1 on ${store}: what was pruned before the upgrade is missed, and downtime is not the player's`, async (t) => {
    const { time, keys, answers, unfinished } = JSON.parse(unzip("format-1.json.gz"));
    const place = stores[store]("format-1");
    const database = place.database ?? `${place.folder}/riposte.db`;
    sqlite({ database }, "DELETE FROM battle_finishes WHERE seq <= 2; DELETE FROM arena_attacks WHERE settlement = 2");
    const service = await startService(t, { ...place, time: time + 2 * 86_400_000 });
    service.key = keys.live;
    for (const path of ["/v1/battles/finished", "/v1/arenas/pit/settlements"]) {
      // As that release wrote a cursor that had read one item.
      const cursor = `${createHash("sha256").update(`GET ${path} 1`).digest("hex").slice(0, 8)}31`;
      await service.get(`${path}?cursor=${cursor}`, { expect: 410 });
      await service.get(`${path}?cursor=${answers[`${path}?limit=100`].resume}`, { expect: 200 });
    }
    assert.equal((await service.get(`/v1/battles/${unfinished.waiting}`)).body.expires_at, "2024-01-04T02:00:00.000Z");
  });
}

test("a file in an older format can be read, backed up and restored without being changed", () => {
  const cwd = folderWith("format-1");
  const run = (...args) => {
    const { status, stdout, stderr } = riposte(args, { cwd });
    assert.equal(status, 0, stderr);
    return stdout;
  };
  assert.match(run("replay"), /^[1-9]\d* the same, 0 different/);
  assert.equal(run("sql", "SELECT count(verdict) AS verified FROM battles"), '{"verified":2}\n');
  run("backup", "copy.db");
  assert.deepEqual(readFileSync(`${cwd}/riposte.db`), unzip("format-1.db.gz"));

  // An erasure of that format, which left no record.
  sqlite({ database: `${cwd}/riposte.db` }, "UPDATE battles SET party_id = '[erased]' WHERE party_id = 'dan'");
  assert.match(run("restore", "copy.db"), /1 erased player/);
  assert.equal(run("export", "--participant", "dan"), "");
  assert.equal(sqlite({ database: `${cwd}/copy.db` }, "PRAGMA user_version"), "1");
});

test("PostgreSQL's tables are upgraded only by a service, and not under a node of the older release", () => {
  const database = postgresWith("format-1");
  assert.match(riposte(["keys", "create", "other", "--db", database]).stderr, /older release/);
  psql(database, "INSERT INTO nodes VALUES (1, now() + interval '1 hour')");
  assert.match(riposte(["serve", "--port", "0", "--db", database]).stderr, /older release are serving it/);
  assert.equal(psql(database, "SELECT format FROM riposte_format"), "1");
});
