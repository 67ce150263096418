ALTER TABLE arenas ADD COLUMN close_up_from bigint;

UPDATE arenas SET close_up_from = 1
WHERE settings LIKE '%"system":"ladder"%' AND id IN (SELECT arena_id FROM arena_players WHERE removed = 1);

INSERT INTO jobs (kind, subject, run_at)
SELECT 'ladder', CAST(id AS text), 0 FROM arenas WHERE close_up_from IS NOT NULL;

ALTER TABLE arena_seasons ADD COLUMN nonce bigint NOT NULL DEFAULT 0;
ALTER TABLE arena_seasons ADD COLUMN last_player bigint NOT NULL DEFAULT 0;

UPDATE arena_seasons SET last_player = (
  SELECT coalesce(max(player_id), 0) FROM arena_standings WHERE season_id = arena_seasons.id AND listed = 1
) WHERE status = 'closing';

ALTER TABLE arena_defenses RENAME COLUMN units TO side;
UPDATE arena_defenses SET side = '{"units":' || side || '}';
UPDATE arena_attacks SET party = '{"units":' || party || '}' WHERE party IS NOT NULL;

ALTER TABLE arena_attacks ADD COLUMN engine bigint NOT NULL DEFAULT 1;

UPDATE arenas SET recheck_after = 0;
INSERT INTO jobs (kind, subject, run_at) SELECT 'defense check', CAST(id AS text), 0 FROM arenas;

ALTER TABLE arena_history ADD COLUMN season_id bigint NOT NULL DEFAULT 0;
ALTER TABLE arena_history ADD COLUMN listed bigint NOT NULL DEFAULT 0;
ALTER TABLE arena_history ADD COLUMN deviation double precision NOT NULL DEFAULT 0;
ALTER TABLE arena_history ADD COLUMN volatility double precision NOT NULL DEFAULT 0;
ALTER TABLE arena_history ADD COLUMN wins bigint NOT NULL DEFAULT 0;
ALTER TABLE arena_history ADD COLUMN losses bigint NOT NULL DEFAULT 0;
ALTER TABLE arena_history ADD COLUMN draws bigint NOT NULL DEFAULT 0;
