import assert from "node:assert/strict";
import test from "node:test";
import { duel, rules } from "../service/support/game.mjs";
import { psql } from "../service/support/postgres.mjs";
import { startNodes, untilSql } from "./support.mjs";

test("a plan that was made for an empty table is not kept once the table has grown", async (t) => {
  const [keys, posts] = [5000, 1000];
  const [node] = await startNodes(t, 1, { args: ["--db-connections", "1"] });
  const post = (n) => node.post("/v1/battles?events=false", duel({ ruleset: rules() }), { headers: { "Idempotency-Key": `key-${n}` }, expect: 201 });
  // As `riposte copy` leaves it, and until autovacuum next comes by.
  psql(node.database, "ALTER TABLE idempotency_keys SET (autovacuum_enabled = off); ANALYZE idempotency_keys");
  await post(0);
  psql(node.database, `INSERT INTO idempotency_keys SELECT sha256(int4send(n)), '', '', 9e15 FROM generate_series(1, ${keys}) AS n`);
  for (let n = 1; n < posts; n++) await post(n);
  await node.stop();

  // A session reports its counts as it ends.
  const count = (column) => `SELECT ${column} FROM pg_stat_user_tables WHERE relname = 'idempotency_keys'`;
  await untilSql(node.database, count("n_tup_ins"), `${keys + posts}`);
  const walks = Number(psql(node.database, count("idx_tup_fetch + seq_tup_read"))) / keys;
  assert.ok(walks < posts, `the whole table was read ${walks} times`);
});
