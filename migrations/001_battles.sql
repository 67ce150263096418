-- Narrow, so that a scan of many battles reads no logs. `seq` is the order of commits, and is never used twice.
CREATE TABLE battles (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  created_at INTEGER NOT NULL,
  status TEXT NOT NULL,
  ruleset_text_id INTEGER NOT NULL REFERENCES ruleset_texts,
  ruleset_name TEXT,
  ruleset_version INTEGER,
  seed INTEGER NOT NULL,
  party_id TEXT,
  enemy_id TEXT,
  arena TEXT,
  tags TEXT NOT NULL,
  outcome TEXT,
  rounds INTEGER NOT NULL,
  tallies BLOB NOT NULL
) STRICT;

-- Pruning asks whether a battle still has an inline ruleset.
CREATE INDEX battles_by_ruleset_text ON battles (ruleset_text_id);

-- The sides and the result with its events, in one zstd frame.
CREATE TABLE battle_blobs (
  battle_seq INTEGER PRIMARY KEY REFERENCES battles ON DELETE CASCADE,
  data BLOB NOT NULL
) STRICT;

-- The next three are the search index. service/battles/battle_index.hpp explains them.
CREATE TABLE battle_keys (
  key INTEGER NOT NULL,
  word INTEGER NOT NULL,
  bits INTEGER NOT NULL,
  PRIMARY KEY (key, word)
) STRICT, WITHOUT ROWID;

CREATE TABLE battle_terms (
  term TEXT NOT NULL,
  block INTEGER NOT NULL,
  bits BLOB NOT NULL,
  PRIMARY KEY (term, block)
) STRICT, WITHOUT ROWID;

CREATE TABLE battle_blocks (
  block INTEGER PRIMARY KEY,
  earliest INTEGER NOT NULL,
  latest INTEGER NOT NULL
) STRICT;
