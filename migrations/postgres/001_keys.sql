CREATE TABLE api_keys (
  name text COLLATE "C" PRIMARY KEY,
  hash text COLLATE "C" NOT NULL UNIQUE,
  scope text COLLATE "C" NOT NULL,
  rate bigint,
  created_at bigint NOT NULL,
  revoked_at bigint
);

CREATE TABLE write_probe (
  id bigint PRIMARY KEY,
  tries bigint NOT NULL
);
