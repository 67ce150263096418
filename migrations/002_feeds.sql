-- A random number for each item of a feed. service/http/feed_paging.hpp explains how cursors use it.
ALTER TABLE battle_finishes ADD COLUMN nonce INTEGER NOT NULL DEFAULT 0;
ALTER TABLE arena_attacks ADD COLUMN nonce INTEGER NOT NULL DEFAULT 0;

-- The latest item that has been pruned from each feed. `feed` is an arena's id, or 0 for the finished battles.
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
