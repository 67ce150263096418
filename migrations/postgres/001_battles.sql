CREATE TABLE battles (
  seq bigint PRIMARY KEY,
  id text COLLATE "C" NOT NULL UNIQUE,
  created_at bigint NOT NULL,
  status text COLLATE "C" NOT NULL,
  ruleset_text_id bigint NOT NULL,
  ruleset_name text COLLATE "C",
  ruleset_version bigint,
  seed bigint NOT NULL,
  party_id text COLLATE "C",
  enemy_id text COLLATE "C",
  arena text COLLATE "C",
  tags text COLLATE "C" NOT NULL,
  outcome text COLLATE "C",
  rounds bigint NOT NULL,
  tallies bytea NOT NULL
);

CREATE INDEX battles_by_ruleset_text ON battles (ruleset_text_id);

CREATE TABLE battle_blobs (
  battle_seq bigint PRIMARY KEY REFERENCES battles ON DELETE CASCADE,
  data bytea NOT NULL
) WITH (toast_tuple_target = 8160);

-- A blob is compressed already, and most fit in a page.
ALTER TABLE battle_blobs ALTER data SET STORAGE EXTERNAL;

CREATE TABLE battle_keys (
  key bigint NOT NULL,
  word bigint NOT NULL,
  bits bigint NOT NULL,
  PRIMARY KEY (key, word)
);

CREATE TABLE battle_terms (
  term text COLLATE "C" NOT NULL,
  block bigint NOT NULL,
  bits bytea NOT NULL,
  PRIMARY KEY (term, block)
);

CREATE TABLE battle_blocks (
  block bigint PRIMARY KEY,
  earliest bigint NOT NULL,
  latest bigint NOT NULL
);
