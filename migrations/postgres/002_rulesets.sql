CREATE TABLE ruleset_loads (
  name text COLLATE "C" PRIMARY KEY,
  hash text COLLATE "C" NOT NULL
);
