// Which database the suite runs on, and SQL for either.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readFileSync, rmSync } from "node:fs";
import { createDatabase, pgDump, postgresProgram, psql } from "./postgres.mjs";

const serverFile = process.env.RIPOSTE_TEST_POSTGRES;
export const onPostgres = Boolean(serverFile);

/** The options of a test that is about the SQLite file itself. */
export const sqliteOnly = { skip: onPostgres && "it is about SQLite" };

const byFolder = new Map();

/** The URL of the PostgreSQL database that stands in for a folder's riposte.db. */
export function databaseFor(folder) {
  if (byFolder.has(folder)) return byFolder.get(folder);
  const [server] = readFileSync(serverFile, "utf8").split("\n");
  const url = createDatabase(server);
  if (byFolder.size === 0) {
    const drop = (each) => `DROP DATABASE ${each.split("/").at(-1)} WITH (FORCE);`;
    process.on("exit", () => psql(server, [...byFolder.values()].map(drop).join("\n")));
  }
  byFolder.set(folder, url);
  return url;
}

const isUrl = (database) => database.includes("://");

/** Runs SQL on a service's database, and gives the rows as lines. Bytes are written `x'00'` and read by `hex(...)`. */
export function sql({ database }, text) {
  if (isUrl(database)) {
    return psql(database, text.replaceAll(/\bx'(?=[\da-f]*')/gi, "'\\x").replaceAll(/\bhex\((\w+)\)/g, "encode($1, 'hex')"));
  }
  const options = { input: text, encoding: "utf8", maxBuffer: 1 << 28 };
  return execFileSync("sqlite3", ["-bail", "-cmd", ".timeout 60000", database], options).trim();
}

/** What the service brings up to date in the background, at its own pace. */
const DERIVED = /^INSERT INTO (arena_rank_buckets|arena_rank_changes|battle_index) .*\n?/gm;

/** Every row of the game's data, as an INSERT on a line of its own. */
export function dump(service) {
  if (!isUrl(service.database)) return sql(service, ".dump").replace(DERIVED, "");
  // A running node gives the feeds' items their places a moment after their commit.
  for (let tries = 0; tries < 50 && sql(service, "SELECT count(*) FROM results WHERE seq < 0") !== "0"; tries++) sql(service, "SELECT pg_sleep(0.05)");
  const text = pgDump(service.database, "--data-only", "--inserts", "--exclude-table=nodes");
  return text.match(/^INSERT .*/gm).join("\n").replaceAll("INTO public.", "INTO ").replaceAll("'\\x", "X'").replace(DERIVED, "");
}

/** Makes every INSERT into the table fail, until the function that it gives is called. */
export function breakInserts(service, table) {
  const [create, drop] = isUrl(service.database)
    ? [`ALTER TABLE ${table} ADD CONSTRAINT broken CHECK (false) NOT VALID`, `ALTER TABLE ${table} DROP CONSTRAINT broken`]
    : [`CREATE TRIGGER broken BEFORE INSERT ON ${table} BEGIN SELECT raise(ABORT, 'no'); END`, "DROP TRIGGER broken"];
  sql(service, create);
  return () => sql(service, drop);
}

/** Copies a service's database. The function that it gives stops the service, swaps the copy in, and starts it again. */
export function snapshot(service) {
  const { database } = service;
  const copy = isUrl(database) ? pgDump(database, "--exclude-table-data=nodes") : `${database}.${Math.random()}`;
  if (!isUrl(database)) sql(service, `VACUUM INTO '${copy}'`);
  return async () => {
    await service.stop();
    if (isUrl(database)) {
      psql(database, `DROP SCHEMA public CASCADE; CREATE SCHEMA public; ${copy}`);
    } else {
      for (const suffix of ["-wal", "-shm"]) rmSync(database + suffix, { force: true });
      copyFileSync(copy, database);
    }
    await service.start();
  };
}

/** Keeps the service from writing, as another program would, until the function that it gives is called. */
export async function holdWriteLock(t, { database }) {
  const [program, args, lock] = isUrl(database)
    ? [postgresProgram("psql"), ["-XAtq", `--dbname=${database}`], `BEGIN; SELECT pg_advisory_xact_lock(${0x52707374})`]
    : ["sqlite3", ["-cmd", ".timeout 60000", database], "BEGIN IMMEDIATE; SELECT 1"];
  const session = spawn(program, args);
  const ended = once(session, "close");
  t.after(() => session.kill());
  session.stdin.write(`${lock};\n`);
  await once(session.stdout, "data");
  // A node ends a session that holds the lock and sends nothing.
  const busy = setInterval(() => session.stdin.write("SELECT 1;\n"), 500).unref();
  return () => {
    clearInterval(busy);
    session.stdin.end();
    return ended;
  };
}
