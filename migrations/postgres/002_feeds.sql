ALTER TABLE battle_finishes ADD COLUMN nonce bigint NOT NULL DEFAULT 0;
ALTER TABLE arena_attacks ADD COLUMN nonce bigint NOT NULL DEFAULT 0;

CREATE TABLE feed_prunings (
  feed bigint PRIMARY KEY,
  number bigint NOT NULL,
  nonce bigint NOT NULL
);

INSERT INTO feed_prunings SELECT arena_id, max(number), 0 FROM (
  SELECT arena_id, settlement - 1 AS number FROM arena_attacks WHERE settlement IS NOT NULL
  UNION ALL SELECT id, settlements FROM arenas
) AS given
WHERE number > 0 AND NOT EXISTS (SELECT 1 FROM arena_attacks WHERE arena_id = given.arena_id AND settlement = number)
GROUP BY arena_id;

-- A failed commit leaves a gap here too, so only what is missing before the first item counts as pruned.
INSERT INTO feed_prunings SELECT 0, number, 0 FROM (
  SELECT coalesce(min(seq) - 1, pg_sequence_last_value(pg_get_serial_sequence('battle_finishes', 'seq'))) AS number
  FROM battle_finishes
) AS given WHERE number > 0;
