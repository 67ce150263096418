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

ALTER TABLE arenas DROP COLUMN settlements;

-- An item of a feed is written with a number below 0, and gets its place once it is committed. `counters` has the last.
CREATE SEQUENCE unplaced_items;

CREATE TABLE results (
  seq bigint PRIMARY KEY DEFAULT -nextval('unplaced_items'),
  nonce bigint NOT NULL,
  kind bigint NOT NULL,
  subject bigint NOT NULL,
  created_at bigint NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 50000);

INSERT INTO results (seq, nonce, kind, subject, created_at)
SELECT row_number() OVER (ORDER BY at, kind, place), 0, kind, subject, at FROM (
  SELECT 0 AS kind, b.seq AS subject, coalesce(f.finished_at, b.created_at) AS at, b.seq AS place
  FROM battles b LEFT JOIN battle_finishes f ON f.battle_seq = b.seq WHERE b.status = 'finished'
  UNION ALL SELECT 1, seq, finished_at, coalesce(settlement, 0) FROM arena_attacks WHERE status <> 'queued'
  UNION ALL SELECT 2, seq, created_at, seq FROM arena_history
) AS earlier ORDER BY at, kind, place;

-- A webhook that takes every type of event takes the new one too.
INSERT INTO webhook_subscriptions (type, webhook)
SELECT 'snapshot.ready', webhook FROM webhook_subscriptions GROUP BY webhook HAVING count(*) = 4;

INSERT INTO counters VALUES
  ('results', (SELECT count(*) FROM results)),
  ('battle_finishes', coalesce(pg_sequence_last_value(pg_get_serial_sequence('battle_finishes', 'seq')), 0));

ALTER TABLE battle_finishes ALTER seq DROP IDENTITY;
ALTER TABLE battle_finishes ALTER seq SET DEFAULT -nextval('unplaced_items');
