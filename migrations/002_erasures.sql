-- Enough to repeat an erasure on a restored backup. `player_hash` is a SHA-256, and `options` is JSON.
CREATE TABLE erasures (
  id TEXT PRIMARY KEY,
  player_hash TEXT NOT NULL,
  options TEXT NOT NULL
) STRICT, WITHOUT ROWID;

INSERT INTO jobs (kind, subject, run_at) SELECT 'erased sides', '0', created_at FROM battles
WHERE '[erased]' IN (party_id, enemy_id) LIMIT 1;
