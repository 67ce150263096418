// Each file of this folder has a PostgreSQL server of its own, which it may stop, and a database for each test.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { eventually } from "../service/support/arena.mjs";
import { PostgresServer, createDatabase, postgresProgram, psql } from "../service/support/postgres.mjs";
import { startService } from "../service/support/service.mjs";

export const server = await PostgresServer.create();
server.removeAtExit();

export const newDatabase = (options) => createDatabase(server.url, options);

/** Starts nodes together, on one new database unless `options` names one. */
export function startNodes(t, count, { database = newDatabase(), ...options } = {}) {
  return Promise.all(Array.from({ length: count }, () => startService(t, { database, ...options })));
}

/** Waits until a query gives this. */
export const untilSql = (database, query, expected) => eventually(() => psql(database, query) === expected);

export const WAITING_FOR_LOCKS = "SELECT count(*) FROM pg_locks WHERE NOT granted";

/** Takes a lock in a transaction of its own. The function that it gives lets go. */
export async function holdLock(t, database, statement) {
  const session = spawn(postgresProgram("psql"), ["-XAtq", "--set=ON_ERROR_STOP=1", `--dbname=${database}`]);
  const ended = once(session, "close");
  t.after(() => session.kill());
  session.stdin.write(`BEGIN; ${statement} \\g /dev/null\nSELECT 'held';\n`);
  await once(session.stdout, "data");
  return () => {
    session.stdin.end();
    return ended;
  };
}
