CREATE TABLE erasures (
  id text COLLATE "C" PRIMARY KEY,
  player_hash text COLLATE "C" NOT NULL,
  options text COLLATE "C" NOT NULL
);

INSERT INTO jobs (kind, subject, run_at) SELECT 'erased sides', '0', created_at FROM battles
WHERE '[erased]' IN (party_id, enemy_id) LIMIT 1;
