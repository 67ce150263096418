import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import test from "node:test";
import { gunzipSync } from "node:zlib";
import { startArena } from "./support/arena.mjs";
import { binary, riposte, scratch } from "./support/command.mjs";
import { onPostgres, sql, sqliteOnly } from "./support/database.mjs";
import { duel } from "./support/game.mjs";
import { matching, startWithHistory } from "./support/history.mjs";
import { begin, match } from "./support/played.mjs";
import { startService } from "./support/service.mjs";

function run(service, ...args) {
  const { status, stdout, stderr } = riposte([...args, "--db", service.database]);
  assert.equal(status, 0, stderr);
  return stdout;
}

const lines = (text) => text.split("\n").filter(Boolean).map(JSON.parse);

/** RFC 4180, as objects by the header. */
function csv(text) {
  const rows = [[]];
  for (const [, quoted, plain, end] of text.matchAll(/(?:"((?:[^"]|"")*)"|([^",\r\n]*))(,|\r\n)/gy)) {
    rows.at(-1).push(quoted?.replaceAll('""', '"') ?? plain);
    if (end !== ",") rows.push([]);
  }
  assert.deepEqual(rows.pop(), []);
  const header = rows.shift();
  return rows.map((row) => Object.fromEntries(header.map((name, i) => [name, row[i]])));
}

/** An event from a row of cells, which have JSON as text and may have numbers as text. */
function asEvent(row, model) {
  const filled = Object.entries(row).filter(([name, cell]) => cell !== null && cell !== "" && !(name === "depth" && !+cell));
  const typed = (cell, like) => (typeof like === "boolean" ? +cell === 1 : typeof like === "string" ? cell : JSON.parse(cell));
  return Object.fromEntries(filled.map(([name, cell]) => [name, typed(cell, model[name])]));
}

const eventsOf = (battles) => battles.flatMap((battle) => battle.events.map((event) => ({ battle_id: battle.id, ...event })));

test("while the service runs", async (t) => {
  const { service, battles } = await startWithHistory(t, 300);
  const flags = ["--participant", "ann", "--template", "bat", "--template", "knight"];
  const some = matching(battles, [
    ["participant", "ann"],
    ["template", "bat"],
    ["template", "knight"],
  ]);
  assert.ok(some.length > 10);
  const assertEvents = (rows, expected) =>
    assert.deepEqual(
      rows.map((row, i) => asEvent(row, expected[i])),
      expected,
    );

  await t.test("export gives every battle, oldest first, as listed and with its units", async () => {
    const listed = (await service.items("/v1/battles?limit=500")).reverse();
    const expected = battles.map(({ engine, reason, units, digest }, i) => ({ ...listed[i], engine, reason, units, digest }));
    assert.deepEqual(lines(run(service, "export")), expected);
  });

  await t.test("export takes the filters, for battles and for events, in both formats", () => {
    const shown = ({ id, seed, outcome, digest }) => [id, `${seed}`, outcome, digest];
    assert.deepEqual(csv(run(service, "export", "--format", "csv", ...flags)).map(shown), some.map(shown));
    assert.deepEqual(lines(run(service, "export", "--events", ...flags)), eventsOf(some));
    assertEvents(csv(run(service, "export", "--events", "--format", "csv", ...flags)), eventsOf(some));
    assert.match(run(service, "export", "--format", "excel", "--arena", "none"), /^\uFEFF"id",.*"tags","verdict"\r\n$/);
  });

  await t.test("the table of events holds every stored event, however it is reached", sqliteOnly, () => {
    assertEvents(lines(run(service, "sql", "SELECT * FROM events")), eventsOf(battles));
    const joined = "SELECT e.* FROM battles b JOIN events e ON e.battle_id = b.id WHERE b.outcome = 'draw' ORDER BY b.seq, e.seq";
    assertEvents(lines(run(service, "sql", joined)), eventsOf(matching(battles, [["outcome", "draw"]])));
    assert.equal(run(service, "sql", "SELECT * FROM events WHERE battle_id IN ('none', NULL, 5)"), "");
  });

  await t.test("the tables of battles and units agree with the documents", sqliteOnly, () => {
    const rows = (query) => lines(run(service, "sql", query)).map(Object.values);
    assert.deepEqual(
      rows("SELECT id, created_at, ruleset_hash, seed, party_id FROM battles ORDER BY seq"),
      battles.map((b) => [b.id, b.created_at, b.ruleset.hash, b.seed, b.party.id ?? null]),
    );
    assertUnits(service, battles);
  });

  await t.test("SQL, the CSV and the list agree on every column that they share", sqliteOnly, async () => {
    const inSql = csv(run(service, "sql", "SELECT * FROM battles ORDER BY seq", "--format", "csv"));
    const exported = csv(run(service, "export", "--format", "csv"));
    const listed = (await service.items("/v1/battles?limit=500")).reverse();
    assert.deepEqual([inSql.length, exported.length], [listed.length, listed.length]);
    for (const [i, battle] of listed.entries()) {
      const flat = Object.entries(battle).flatMap(([key, value]) =>
        ["ruleset", "party", "enemy"].includes(key) ? Object.entries(value).map(([part, inner]) => [`${key}_${part}`, inner]) : [[key, value]]);
      for (const [column, value] of flat) {
        const text = value === null ? "" : typeof value === "object" ? JSON.stringify(value) : `${value}`;
        assert.deepEqual([column, exported[i][column]], [column, text]);
        if (!column.endsWith("_team")) assert.deepEqual([column, inSql[i][column]], [column, text]);
      }
    }
  });
});

/** Every column of `units` has what the battle's document says. A unit's level is in the event that shows it. */
function assertUnits(service, battles) {
  const rows = lines(run(service, "sql", "SELECT u.* FROM battles b JOIN units u ON u.battle_id = b.id ORDER BY b.seq"));
  const expected = battles.flatMap(({ id, units, events }) =>
    units.map((unit) => {
      const { level } = events.flatMap((event) => event.units ?? []).findLast((shown) => shown.id === unit.id);
      const known = { battle_id: id, template: null, level, ...unit };
      return Object.fromEntries(Object.keys(rows[0]).map((column) => [column, known[column]]));
    }),
  );
  assert.deepEqual(rows, expected);
  return rows;
}

test("units have their levels: those that start, a summon and a wave's", sqliteOnly, async (t) => {
  const service = await startService(t);
  const call = { actions: [{ action: "summon", template: "imp", level: 7, cap: 1 }, { action: "damage", amount: 9 }] };
  const { body } = await service.post("/v1/battles", {
    ruleset: { format: 1, skills: { call }, templates: { imp: { attributes: { max_hp: 5 } } } },
    encounter: { waves: [{ units: [{ template: "imp", level: 9 }] }] },
    party: { units: [{ id: "a", template: "imp", level: 4, skills: ["call"] }] },
    enemy: { units: [{ id: "b", template: "imp" }] },
  }, { expect: 201 });
  assert.deepEqual(assertUnits(service, [body]).map(({ level }) => level), [4, 1, 7, 9]);
});

test("so have those of battles that release 0.1.0 stored", sqliteOnly, async (t) => {
  const stored = gunzipSync(readFileSync(new URL("../archive/databases/format-1.db.gz", import.meta.url)));
  const { time, keys } = JSON.parse(gunzipSync(readFileSync(new URL("../archive/databases/format-1.json.gz", import.meta.url))));
  const service = await startService(t, { folder: scratch({ "riposte.db": stored }), time, env: { RIPOSTE_JOB_THREADS: "0" } });
  service.key = keys.live;
  const battles = [];
  for (const { id } of lines(run(service, "export", "--status", "finished"))) battles.push((await service.get(`/v1/battles/${id}`)).body);
  assert.ok(assertUnits(service, battles).some(({ level }) => level > 1));
});

test("each query in docs/backend/sql.md gives rows on the example game", sqliteOnly, async (t) => {
  const example = (name) => readFileSync(new URL(`../../examples/starter/${name}.json`, import.meta.url), "utf8");
  const service = await startService(t);
  await service.put("/v1/rulesets/starter", example("rules"), { expect: 201 });
  const battle = JSON.parse(example("battle"));
  for (let seed = 0; seed < 12; seed++) {
    const party = { ...battle.party, id: "player-17" };
    await service.post("/v1/battles", { ...battle, party, seed, tags: { mode: "story" } }, { expect: 201 });
  }
  const queries = [...readFileSync(new URL("../../docs/backend/sql.md", import.meta.url), "utf8").matchAll(/^```sql\n(.*?)^```/gms)];
  assert.equal(queries.length, 10);
  for (const [, input] of queries) {
    const { stdout, stderr } = riposte(["sql", "-", "--db", service.database], { input });
    assert.ok(lines(stdout).length > 0, input + stderr);
  }
});

test("a player's text never becomes a formula or drives a terminal, and numbers stay numbers", async (t) => {
  const service = await startService(t);
  const names = {
    "=1+1": "'=1+1",
    "+1": "'+1",
    "-1": "'-1",
    "@SUM(A1)": "'@SUM(A1)",
    "\t=1": "\t'=1",
    "  =1": "  '=1",
    "＝1": "'＝1",
    'a;"=1': `a;"'=1`,
    "a\r\n=1": "a\r\n'=1",
    'a-b, "c"=d': 'a-b, "c"=d',
  };
  for (const id of Object.keys(names)) {
    await service.post("/v1/battles", duel({ party: { id, units: [{ id, template: "fighter" }] } }), { expect: 201 });
  }
  const column = (name, ...args) => csv(run(service, ...args, "--format", "csv")).map((row) => row[name]);
  assert.deepEqual(column("party_id", "export"), Object.values(names));
  assert.deepEqual([...new Set(column("source", "export", "--events"))].sort(), ["", "wolf", ...Object.values(names)].sort());
  if (onPostgres) return;
  assert.deepEqual(column("id", "sql", "SELECT id FROM units WHERE side = 'party'"), Object.values(names));
  assert.deepEqual(column("'=n", "sql", `SELECT -1.5 AS "=n"`), ["-1.5"]);

  const query = "SELECT 'é' || char(27) AS a, NULL AS a, x'ff' AS b, 2.5 AS c";
  assert.equal(run(service, "sql", query), '{"a":"é\\u001b","a_2":null,"b":"ff","c":2.5}\n');
  assert.match(run(service, "sql", query, "--format", "table"), /^a +a_2 {2}b {3}c\né\\\w+ +ff {2}2\.5\n$/);
});

test("a waiting battle is listed and exported without its seed or its events, and is not in statistics", async (t) => {
  const service = await startService(t);
  await service.post("/v1/battles", duel({ seed: 987654321 }), { expect: 201 });
  await service.stop();
  sql(service, "UPDATE battles SET status = 'waiting', outcome = NULL");
  await service.start();

  const [item] = await service.items("/v1/battles?status=waiting");
  assert.deepEqual([item.seed, item.outcome], [null, null]);
  assert.deepEqual(lines(run(service, "export")), [item]);
  assert.equal(csv(run(service, "export", "--format", "csv"))[0].seed, "");
  assert.equal(run(service, "export", "--events"), "");
  assert.equal((await service.get("/v1/stats")).body.battles, 0);
  if (onPostgres) return;
  assert.equal(run(service, "sql", "SELECT seed FROM battles"), '{"seed":null}\n');
  assert.equal(run(service, "sql", "SELECT * FROM events"), "");
});

test("a damaged battle is named, and the others are exported", async (t) => {
  const service = await startService(t);
  const [damaged, whole] = [await service.post("/v1/battles", duel()), await service.post("/v1/battles", duel())];
  await service.stop();
  sql(service, "UPDATE battle_blobs SET data = x'00' WHERE battle_seq = 1");

  const readers = [["export"], ...(onPostgres ? [] : [["sql", "SELECT * FROM units"]])];
  const runs = readers.map((args) => riposte([...args, "--db", service.database]));
  assert.equal(JSON.parse(runs[0].stdout).id, whole.body.id);
  for (const { status, stderr } of runs) {
    assert.equal(status, 1);
    assert.match(stderr, new RegExp(`battle ${damaged.body.id} is damaged`));
  }
});

test("wrong input is refused with its cause, and nothing is written", sqliteOnly, async (t) => {
  const service = await startService(t);
  await service.post("/v1/battles", duel(), { expect: 201 });
  const copy = join(scratch(), "copy.db");
  for (const [args, message] of [
    [["sql", "DELETE FROM main.battles RETURNING id"], /only a query that reads/],
    [["sql", `VACUUM INTO '${copy}'`], /only a query that reads/],
    [["sql", `ATTACH '${copy}' AS other`], /only a query that reads/],
    [["sql", "SELECT 1; DROP TABLE battle_blobs"], /more than one statement/],
    [["sql", " ; /* nothing */"], /no statement/],
    [["sql", 'SELECT "amuont" FROM events'], /no such column: amuont/],
    [["sql", "SELECT 1", "--format", "cvs"], /unknown format 'cvs'/],
    [["export", "--format", "table"], /unknown format 'table'/],
    [["export", "--outcome", "win", "--tag", "x"], /--outcome must be 'party'.*\n.*--tag must be KEY:VALUE/],
    [["export", "--participant", ""], /--participant must not be empty/],
    [["export", "--particpant", "ann"], /--particpant/],
  ]) {
    const { status, stdout, stderr } = riposte([...args, "--db", service.database]);
    assert.deepEqual([status, stdout], [2, ""], `${args}`);
    assert.match(stderr, message);
  }
  assert.match(riposte(["export", "--db", copy]).stderr, /cannot read the database/);
  assert.ok(!existsSync(copy));
  assert.equal(run(service, "sql", "SELECT count(*) AS n FROM units; -- both"), '{"n":2}\n');
});

test("no query shows the seed of a battle that is still to be fought, or a webhook's secret", sqliteOnly, async (t) => {
  const options = { players: { ann: "giant", bob: "fighter" }, args: ["--webhook-host", "127.0.0.1"], env: { RIPOSTE_JOB_THREADS: "0" } };
  const { service, send } = await startArena(t, options);
  await service.put("/v1/webhooks/paused", { url: "http://127.0.0.1/", enabled: false }, { expect: 201 });
  await send("ann", "bob");
  await begin(service, match("commands"));
  for (const query of [
    "WITH battles AS (SELECT seed AS x FROM main.battles) SELECT x FROM battles",
    "WITH battles AS MATERIALIZED (SELECT * FROM MAIN.Battles) SELECT max(SEED) AS x FROM battles",
    `SELECT max(seq) AS x FROM main.battles WHERE seed = ${match().seed}`,
    "SELECT shown_seed(seq) AS x FROM battles",
    "SELECT seed AS x FROM arena_attacks",
    "SELECT secret AS x FROM webhooks",
  ]) {
    assert.equal(run(service, "sql", query), '{"x":null}\n', query);
  }
  await begin(service, duel({ seed: 5 }));
  assert.deepEqual(lines(run(service, "sql", "SELECT seed FROM battles ORDER BY seq")), [{ seed: null }, { seed: 5 }]);
});

test("the commands that only read work on a stopped database in a folder that they can't write to", sqliteOnly, async (t) => {
  const service = await startService(t);
  const { id } = await begin(service, duel());
  await service.stop();
  const folder = mkdtempSync(join(tmpdir(), "riposte?read#only%20"));
  t.after(() => {
    chmodSync(folder, 0o700);
    rmSync(folder, { recursive: true });
  });
  // Another user may not be able to reach the build.
  for (const file of [service.database, binary]) copyFileSync(file, join(folder, basename(file)));
  chmodSync(folder, 0o555);
  const user = process.getuid() === 0 ? { uid: Number(execFileSync("id", ["-u", "nobody"])) } : {};
  const output = (...args) => `${execFileSync(join(folder, "riposte"), [...args, "--db", join(folder, "riposte.db")], user)}`;

  assert.equal(output("sql", "SELECT DISTINCT battle_id AS id FROM events"), `{"id":"${id}"}\n`);
  assert.equal(JSON.parse(output("export")).id, id);
  assert.match(output("replay"), /^1 the same/);
});
