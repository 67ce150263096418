-- Each distinct ruleset once, whether it was put under a name or came inline with a battle.
CREATE TABLE ruleset_texts (
  id INTEGER PRIMARY KEY,
  hash TEXT NOT NULL UNIQUE,
  document TEXT NOT NULL
) STRICT;

CREATE TABLE ruleset_versions (
  name TEXT NOT NULL,
  version INTEGER NOT NULL,
  text_id INTEGER NOT NULL REFERENCES ruleset_texts,
  created_at INTEGER NOT NULL,
  PRIMARY KEY (name, version)
) STRICT, WITHOUT ROWID;
