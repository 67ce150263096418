-- The rules that `serve --load` last read for each name.
CREATE TABLE ruleset_loads (
  name TEXT PRIMARY KEY,
  hash TEXT NOT NULL
) STRICT, WITHOUT ROWID;
