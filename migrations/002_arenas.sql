-- On a ladder, the rung from which players are still to move up into the places of removed ones.
ALTER TABLE arenas ADD COLUMN close_up_from INTEGER;

UPDATE arenas SET close_up_from = 1
WHERE settings LIKE '%"system":"ladder"%' AND id IN (SELECT arena_id FROM arena_players WHERE removed = 1);

INSERT INTO jobs (kind, subject, run_at)
SELECT 'ladder', CAST(id AS TEXT), 0 FROM arenas WHERE close_up_from IS NOT NULL;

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
ALTER TABLE arena_history ADD COLUMN season_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE arena_history ADD COLUMN listed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE arena_history ADD COLUMN deviation REAL NOT NULL DEFAULT 0;
ALTER TABLE arena_history ADD COLUMN volatility REAL NOT NULL DEFAULT 0;
ALTER TABLE arena_history ADD COLUMN wins INTEGER NOT NULL DEFAULT 0;
ALTER TABLE arena_history ADD COLUMN losses INTEGER NOT NULL DEFAULT 0;
ALTER TABLE arena_history ADD COLUMN draws INTEGER NOT NULL DEFAULT 0;
