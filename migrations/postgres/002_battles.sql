ALTER TABLE battles ADD COLUMN verdict text COLLATE "C";

UPDATE battles SET verdict = (
  SELECT coalesce('{"valid":false,"first_difference":' || first_difference || '}', '{"valid":true,"first_difference":null}')
  FROM battle_finishes WHERE battle_seq = battles.seq
) WHERE seq IN (SELECT battle_seq FROM battle_finishes WHERE claim_hash IS NOT NULL);

ALTER TABLE battle_finishes DROP COLUMN first_difference;

ALTER TABLE open_battles ADD COLUMN edits bigint NOT NULL DEFAULT 0;

CREATE TABLE uptime (
  id bigint PRIMARY KEY,
  served_until bigint NOT NULL
);

INSERT INTO uptime SELECT 1, coalesce(max(at), 0) FROM (
  SELECT max(expires_at - timeout_seconds * 1000) AS at FROM open_battles
  UNION ALL SELECT created_at FROM battles WHERE seq = (SELECT max(seq) FROM battles)
  UNION ALL SELECT finished_at FROM battle_finishes WHERE seq = (SELECT max(seq) FROM battle_finishes)
) AS writes;

CREATE TABLE battle_index (
  id bigint PRIMARY KEY,
  last_finish bigint NOT NULL
);

INSERT INTO battle_index SELECT 1, seq FROM battle_finishes ORDER BY seq DESC LIMIT 1;

-- A writer that finds a word's row locked adds another, and so never waits for it.
ALTER TABLE battle_keys DROP CONSTRAINT battle_keys_pkey;
CREATE INDEX battle_keys_by_word ON battle_keys (key, word);
