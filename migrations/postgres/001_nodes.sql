-- What only PostgreSQL has. The other files here follow those of the folder above, which explain the tables.
-- Text is in the collation "C", so that it sorts as on SQLite. Of the foreign keys only those that cascade are
-- declared, since each would cost every insert a query and a row lock while the other writers wait.

-- One row. `copying` is 1 from the start of `riposte copy` until its check has passed.
CREATE TABLE riposte_format (
  format bigint NOT NULL,
  copying bigint NOT NULL
);

INSERT INTO riposte_format VALUES (0, 0);

-- The last `seq` given in each table whose rows are numbered by their writer.
CREATE TABLE counters (
  name text COLLATE "C" PRIMARY KEY,
  last bigint NOT NULL
) WITH (fillfactor = 50);

INSERT INTO counters VALUES ('arena_attacks', 0), ('arena_history', 0), ('battles', 0);

-- The `holder` of a job, an open battle or a delivery is the node that claimed it. The claim lasts as long as its lease.
CREATE TABLE nodes (
  id bigint PRIMARY KEY,
  leased_until timestamptz NOT NULL
) WITH (fillfactor = 50);
