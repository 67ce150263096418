-- Stored battles resolved again under other rules. `filter` and `findings` are JSON. The job works from the newest
-- battle down, and has still to do those below `before_seq`. `total` is null until it has counted them.
CREATE TABLE impacts (
  seq INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  created_at INTEGER NOT NULL,
  status TEXT NOT NULL,
  ruleset_text_id INTEGER NOT NULL REFERENCES ruleset_texts,
  ruleset_name TEXT,
  ruleset_version INTEGER,
  filter TEXT NOT NULL,
  most_battles INTEGER NOT NULL,
  before_seq INTEGER NOT NULL,
  total INTEGER,
  done INTEGER NOT NULL DEFAULT 0,
  failure TEXT,
  findings TEXT NOT NULL
) STRICT;
