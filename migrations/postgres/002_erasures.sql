CREATE TABLE erasures (
  id text COLLATE "C" PRIMARY KEY,
  player_hash text COLLATE "C" NOT NULL,
  options text COLLATE "C" NOT NULL
);
