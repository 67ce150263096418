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
