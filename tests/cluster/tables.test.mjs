import assert from "node:assert/strict";
import test from "node:test";
import { sql } from "../service/support/database.mjs";
import { startService } from "../service/support/service.mjs";
import { startNodes } from "./support.mjs";

// Each query gives a line for every column, index and foreign key that cascades, in SQLite's words.
const ON_SQLITE = `
  CREATE TEMP VIEW t AS SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%';
  SELECT t.name, c.name, c.type, c."notnull" OR c.pk, c.dflt_value FROM t, pragma_table_info(t.name) c;
  SELECT t.name, 'index', 1, 0, c.name FROM t, pragma_table_info(t.name) c
  WHERE c.pk AND NOT EXISTS (SELECT 1 FROM pragma_index_list(t.name) WHERE origin = 'pk');
  SELECT t.name, 'index', i."unique", i.partial, (SELECT group_concat(name) FROM pragma_index_info(i.name))
  FROM t, pragma_index_list(t.name) i;
  SELECT t.name, 'cascades from', k."table" FROM t, pragma_foreign_key_list(t.name) k WHERE k.on_delete = 'CASCADE'`;

const ON_POSTGRES = `
  SELECT table_name, column_name,
    CASE concat(data_type, collation_name) WHEN 'bigint' THEN 'INTEGER' WHEN 'double precision' THEN 'REAL'
      WHEN 'textC' THEN 'TEXT' WHEN 'bytea' THEN 'BLOB' END,
    (is_nullable = 'NO')::int, CASE WHEN column_default NOT LIKE '%nextval%' THEN replace(column_default, '::text', '') END
  FROM information_schema.columns WHERE table_schema = 'public';
  SELECT indrelid::regclass, 'index', indisunique::int, (indpred IS NOT NULL)::int,
    (SELECT string_agg(attname, ',' ORDER BY place) FROM unnest(indkey) WITH ORDINALITY AS k(number, place)
     JOIN pg_attribute ON attrelid = indrelid AND attnum = number)
  FROM pg_index JOIN pg_class ON oid = indrelid WHERE relnamespace = 'public'::regnamespace;
  SELECT conrelid::regclass, 'cascades from', confrelid::regclass FROM pg_constraint WHERE confdeltype = 'c'`;

/** What migrations/postgres/001_nodes.sql explains. */
const ONLY_POSTGRES = /^(counters|nodes|riposte_format)\||^(jobs|open_battles|webhook_deliveries)\|holder\|/;

test("the two databases have the same tables, columns, indexes and cascades", async (t) => {
  const [file, [node]] = [await startService(t), await startNodes(t, 1)];
  const lines = (service, query) => sql(service, query).split("\n").sort();
  // Writers who run side by side each add a row of their own for a word.
  const expected = lines(file, ON_SQLITE).map((line) => line.replace("battle_keys|index|1", "battle_keys|index|0"));
  assert.ok(expected.includes("battles|index|1|0|id") && expected.includes("jobs|turn|INTEGER|1|0"));
  assert.deepEqual(
    lines(node, ON_POSTGRES).filter((line) => !ONLY_POSTGRES.test(line)),
    expected,
  );
});
