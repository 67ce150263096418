-- Who changed what. `actor` is the name of an API key, `target` that of a thing of `target_kind`, and the
-- states are JSON. Only `player` and `note` can hold a player's id.
CREATE TABLE audit (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  created_at INTEGER NOT NULL,
  via TEXT NOT NULL,
  actor TEXT,
  action TEXT NOT NULL,
  target_kind TEXT,
  target TEXT,
  player TEXT,
  state_before TEXT,
  state_after TEXT,
  note TEXT
) STRICT;

CREATE INDEX audit_by_action ON audit (action, seq);
CREATE INDEX audit_by_actor ON audit (actor, seq);
CREATE INDEX audit_by_player ON audit (player, seq);
CREATE INDEX audit_by_target ON audit (target, seq);
