-- Runs of `tune`, `weights` and `teams`. `done` and `total` count battles, and `result` is JSON.
CREATE TABLE studies (
  seq INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  created_at INTEGER NOT NULL,
  tool TEXT NOT NULL,
  status TEXT NOT NULL,
  ruleset_text_id INTEGER NOT NULL REFERENCES ruleset_texts,
  ruleset_name TEXT,
  ruleset_version INTEGER,
  done INTEGER NOT NULL DEFAULT 0,
  total INTEGER,
  failure TEXT,
  result TEXT
) STRICT;

-- What a study has only while it is under way. `journal` has a bit for each battle played, and is good only to the
-- release that it was `written_by`. `spent` is in milliseconds.
CREATE TABLE open_studies (
  id TEXT PRIMARY KEY,
  request TEXT NOT NULL,
  journal BLOB,
  written_by TEXT,
  spent INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;
