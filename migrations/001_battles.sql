-- Narrow, so that a scan of many battles reads no logs. `seq` is the order of commits.
CREATE TABLE battles (
  seq INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  created_at INTEGER NOT NULL,
  status TEXT NOT NULL,
  ruleset_text_id INTEGER NOT NULL REFERENCES ruleset_texts,
  ruleset_name TEXT,
  ruleset_version INTEGER,
  seed INTEGER NOT NULL,
  party_id TEXT,
  enemy_id TEXT,
  tags TEXT NOT NULL,
  outcome TEXT,
  rounds INTEGER NOT NULL
) STRICT;

-- The sides and the result with its events, in one zstd frame.
CREATE TABLE battle_blobs (
  battle_seq INTEGER PRIMARY KEY REFERENCES battles ON DELETE CASCADE,
  data BLOB NOT NULL
) STRICT;
