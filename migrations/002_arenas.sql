-- On a ladder, the rung of a group from which players are still to move up into the places of those who left.
CREATE TABLE arena_ladder_gaps (
  arena_id INTEGER NOT NULL REFERENCES arenas,
  group_name TEXT NOT NULL,
  rung INTEGER NOT NULL,
  PRIMARY KEY (arena_id, group_name)
) STRICT, WITHOUT ROWID;

INSERT INTO arena_ladder_gaps SELECT id, '', 1 FROM arenas
WHERE settings LIKE '%"system":"ladder"%' AND id IN (SELECT arena_id FROM arena_players WHERE removed = 1);

INSERT INTO jobs (kind, subject, run_at) SELECT 'ladder', CAST(arena_id AS TEXT), 0 FROM arena_ladder_gaps;

-- `nonce` tells a season from one of the same number that a restore undid. `last_player` is the newest player when it
-- began to close: later ones are not on its leaderboard.
ALTER TABLE arena_seasons ADD COLUMN nonce INTEGER NOT NULL DEFAULT 0;
ALTER TABLE arena_seasons ADD COLUMN last_player INTEGER NOT NULL DEFAULT 0;

UPDATE arena_seasons SET last_player = (
  SELECT coalesce(max(player_id), 0) FROM arena_standings WHERE season_id = arena_seasons.id AND listed = 1
) WHERE status = 'closing';

-- A defense and an attack's party are whole sides.
ALTER TABLE arena_defenses RENAME COLUMN units TO side;
UPDATE arena_defenses SET side = '{"units":' || side || '}';
UPDATE arena_attacks SET party = '{"units":' || party || '}' WHERE party IS NOT NULL;

-- The revision of the engine that an attack is fought under.
ALTER TABLE arena_attacks ADD COLUMN engine INTEGER NOT NULL DEFAULT 1;

-- Revision 2 refuses a unit with no `max_hp`, so each defense is checked again.
UPDATE arenas SET recheck_after = 0;
INSERT INTO jobs (kind, subject, run_at) SELECT 'defense check', CAST(id AS TEXT), 0 FROM arenas;

-- The rest of the standing as it was before the entry, so that a leaderboard can be read as of an earlier moment.
ALTER TABLE arena_history ADD COLUMN board_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE arena_history ADD COLUMN listed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE arena_history ADD COLUMN deviation REAL NOT NULL DEFAULT 0;
ALTER TABLE arena_history ADD COLUMN volatility REAL NOT NULL DEFAULT 0;
ALTER TABLE arena_history ADD COLUMN wins INTEGER NOT NULL DEFAULT 0;
ALTER TABLE arena_history ADD COLUMN losses INTEGER NOT NULL DEFAULT 0;
ALTER TABLE arena_history ADD COLUMN draws INTEGER NOT NULL DEFAULT 0;
ALTER TABLE arena_history ADD COLUMN group_name TEXT NOT NULL DEFAULT '';
ALTER TABLE arena_history ADD COLUMN tie INTEGER NOT NULL DEFAULT 0;

-- A deleted arena keeps its row for its past attacks. `name` is then a random text, and `deleted_as` what it was.
ALTER TABLE arenas ADD COLUMN deleted_as TEXT;

-- When the next daily snapshot is due.
ALTER TABLE arenas ADD COLUMN snapshot_at INTEGER;

-- For an arena that follows its ruleset: the version whose check is under way, the last player checked, and the player whose
-- defense it would break.
ALTER TABLE arenas ADD COLUMN next_version INTEGER;
ALTER TABLE arenas ADD COLUMN next_checked_to INTEGER NOT NULL DEFAULT 0;
ALTER TABLE arenas ADD COLUMN next_blocked_by INTEGER;

-- `best_of` is 0 for a result that the backend reported. `battles` is a JSON list of a match's battles and their outcomes.
ALTER TABLE arena_attacks ADD COLUMN best_of INTEGER NOT NULL DEFAULT 1;
ALTER TABLE arena_attacks ADD COLUMN battles TEXT;
ALTER TABLE arena_attacks ADD COLUMN tags TEXT;

-- A copy of the season's board as it stood after the entry of history `moment`. It is `building` until every player past
-- `copied_to` is copied, then `ready`, and `pruned` while its rows are deleted.
CREATE TABLE arena_snapshots (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  arena_id INTEGER NOT NULL REFERENCES arenas,
  key TEXT,
  season_id INTEGER NOT NULL REFERENCES arena_seasons,
  taken_at INTEGER NOT NULL,
  moment INTEGER NOT NULL,
  status TEXT NOT NULL,
  copied_to INTEGER NOT NULL DEFAULT 0,
  players INTEGER NOT NULL DEFAULT 0,
  UNIQUE (arena_id, key)
) STRICT;

CREATE INDEX arena_snapshots_in_order ON arena_snapshots (arena_id, seq);

-- What is still to be added to the rank buckets. Writers only append here, so they never wait for each other over a bucket.
CREATE TABLE arena_rank_changes (
  id INTEGER PRIMARY KEY,
  board_id INTEGER NOT NULL,
  group_name TEXT NOT NULL,
  sort_key REAL NOT NULL,
  tie INTEGER NOT NULL,
  players INTEGER NOT NULL
) STRICT;

CREATE INDEX arena_rank_changes_by_board ON arena_rank_changes (board_id, group_name);

-- A board is a season's, under its id, or a snapshot's, under minus its `seq`. Each group of a board has an order of its own,
-- (sort_key, tie). A tie is the `seq` of an entry of history, or for an earlier player their id, so entries go on from there.
ALTER TABLE arena_standings RENAME TO old_standings;
ALTER TABLE arena_rank_buckets RENAME TO old_buckets;

CREATE TABLE arena_standings (
  board_id INTEGER NOT NULL,
  player_id INTEGER NOT NULL REFERENCES arena_players,
  listed INTEGER NOT NULL,
  offered INTEGER NOT NULL,
  sort_key REAL NOT NULL,
  rating REAL NOT NULL,
  deviation REAL NOT NULL DEFAULT 0,
  volatility REAL NOT NULL DEFAULT 0,
  wins INTEGER NOT NULL DEFAULT 0,
  losses INTEGER NOT NULL DEFAULT 0,
  draws INTEGER NOT NULL DEFAULT 0,
  last_entry INTEGER NOT NULL DEFAULT 0,
  group_name TEXT NOT NULL DEFAULT '',
  tie INTEGER NOT NULL,
  PRIMARY KEY (board_id, player_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE arena_rank_buckets (
  board_id INTEGER NOT NULL,
  group_name TEXT NOT NULL,
  sort_key REAL NOT NULL,
  tie INTEGER NOT NULL,
  players INTEGER NOT NULL,
  PRIMARY KEY (board_id, group_name, sort_key, tie)
) STRICT, WITHOUT ROWID;

INSERT INTO arena_standings SELECT *, '', player_id FROM old_standings;
INSERT INTO arena_rank_buckets SELECT season_id, '', sort_key, player_id, players FROM old_buckets;
DROP TABLE old_standings;
DROP TABLE old_buckets;

CREATE INDEX arena_standings_in_order ON arena_standings (board_id, group_name, listed, offered, sort_key, tie, player_id);

INSERT INTO sqlite_sequence SELECT 'arena_history', 0 FROM arena_players
WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'arena_history') LIMIT 1;
UPDATE sqlite_sequence SET seq = max(seq, (SELECT coalesce(max(id), 0) FROM arena_players)) WHERE name = 'arena_history';
