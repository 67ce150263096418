-- The verdict on a client's claim, as JSON.
ALTER TABLE battles ADD COLUMN verdict TEXT;

UPDATE battles SET verdict = (
  SELECT coalesce('{"valid":false,"first_difference":' || first_difference || '}', '{"valid":true,"first_difference":null}')
  FROM battle_finishes WHERE battle_seq = battles.seq
) WHERE seq IN (SELECT battle_seq FROM battle_finishes WHERE claim_hash IS NOT NULL);

ALTER TABLE battle_finishes DROP COLUMN first_difference;

-- How often an erasure has rewritten the battle's input, so that a node knows when its cached game is out of date.
ALTER TABLE open_battles ADD COLUMN edits INTEGER NOT NULL DEFAULT 0;

-- One row: when a node last served open battles. At first it is the latest write that the tables show.
CREATE TABLE uptime (
  id INTEGER PRIMARY KEY,
  served_until INTEGER NOT NULL
) STRICT;

INSERT INTO uptime SELECT 1, coalesce(max(at), 0) FROM (
  SELECT max(expires_at - timeout_seconds * 1000) AS at FROM open_battles
  UNION ALL SELECT created_at FROM battles WHERE seq = (SELECT max(seq) FROM battles)
  UNION ALL SELECT finished_at FROM battle_finishes WHERE seq = (SELECT max(seq) FROM battle_finishes)
) AS writes;

-- At most one row: the last item of `battle_finishes` whose battle's terms are up to date.
CREATE TABLE battle_index (
  id INTEGER PRIMARY KEY,
  last_finish INTEGER NOT NULL
) STRICT;

INSERT INTO battle_index SELECT 1, seq FROM battle_finishes ORDER BY seq DESC LIMIT 1;
