-- A battle that is `waiting` or `issued`. `commands` counts its rows in the next table.
CREATE TABLE open_battles (
  battle_seq INTEGER PRIMARY KEY REFERENCES battles ON DELETE CASCADE,
  commands INTEGER NOT NULL,
  timeout_seconds INTEGER NOT NULL,
  expires_at INTEGER NOT NULL
) STRICT;

CREATE INDEX open_battles_by_deadline ON open_battles (expires_at);

-- They move into the battle's blob when it ends.
CREATE TABLE battle_commands (
  battle_seq INTEGER NOT NULL REFERENCES open_battles ON DELETE CASCADE,
  number INTEGER NOT NULL,
  command TEXT NOT NULL,
  PRIMARY KEY (battle_seq, number)
) STRICT, WITHOUT ROWID;

-- The feed of played battles that have ended. `claim_hash` is set for one that was verified.
CREATE TABLE battle_finishes (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  battle_seq INTEGER NOT NULL UNIQUE REFERENCES battles ON DELETE CASCADE,
  finished_at INTEGER NOT NULL,
  claim_hash TEXT,
  first_difference TEXT
) STRICT;
