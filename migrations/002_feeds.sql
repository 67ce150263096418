-- A random number for each item of a feed. service/http/feed_paging.hpp explains how cursors use it.
ALTER TABLE battle_finishes ADD COLUMN nonce INTEGER NOT NULL DEFAULT 0;
ALTER TABLE arena_attacks ADD COLUMN nonce INTEGER NOT NULL DEFAULT 0;

-- The latest item that has been pruned from each feed. service/app/feed_store.hpp has the feeds' ids.
CREATE TABLE feed_prunings (
  feed INTEGER PRIMARY KEY,
  number INTEGER NOT NULL,
  nonce INTEGER NOT NULL
) STRICT;

-- Settlements are numbered with no gap, so a missing one was pruned.
INSERT INTO feed_prunings SELECT arena_id, max(number), 0 FROM (
  SELECT arena_id, settlement - 1 AS number FROM arena_attacks WHERE settlement IS NOT NULL
  UNION ALL SELECT id, settlements FROM arenas
) AS given
WHERE number > 0 AND NOT EXISTS (SELECT 1 FROM arena_attacks WHERE arena_id = given.arena_id AND settlement = number)
GROUP BY arena_id;

INSERT INTO feed_prunings SELECT 0, number, 0 FROM (
  SELECT seq - 1 AS number FROM battle_finishes
  UNION ALL SELECT seq FROM sqlite_sequence WHERE name = 'battle_finishes'
) WHERE number > 0 AND number NOT IN (SELECT seq FROM battle_finishes) ORDER BY number DESC LIMIT 1;

ALTER TABLE arenas DROP COLUMN settlements;

-- The feed of all that has ended: battles (kind 0), attacks (1) and changes of rating (2). `subject` is that row's `seq`.
CREATE TABLE results (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  nonce INTEGER NOT NULL,
  kind INTEGER NOT NULL,
  subject INTEGER NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;

INSERT INTO results (nonce, kind, subject, created_at)
SELECT 0, kind, subject, at FROM (
  SELECT 0 AS kind, b.seq AS subject, coalesce(f.finished_at, b.created_at) AS at, b.seq AS place
  FROM battles b LEFT JOIN battle_finishes f ON f.battle_seq = b.seq WHERE b.status = 'finished'
  UNION ALL SELECT 1, seq, finished_at, coalesce(settlement, 0) FROM arena_attacks WHERE status <> 'queued'
  UNION ALL SELECT 2, seq, created_at, seq FROM arena_history
) AS earlier ORDER BY at, kind, place;

-- A webhook that takes every type of event takes the new one too.
INSERT INTO webhook_subscriptions (type, webhook)
SELECT 'snapshot.ready', webhook FROM webhook_subscriptions GROUP BY webhook HAVING count(*) = 4;
