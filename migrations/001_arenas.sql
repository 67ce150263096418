-- `season_id` is the season that new attacks join, and `board_id` the one whose standings are live. They differ only
-- while a season closes. `recheck_after` is set while the defenses past that player await a check under new rules.
CREATE TABLE arenas (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  version INTEGER NOT NULL,
  settings TEXT NOT NULL,
  ruleset_name TEXT NOT NULL,
  ruleset_version INTEGER NOT NULL,
  ruleset_hash TEXT NOT NULL,
  season_id INTEGER NOT NULL,
  board_id INTEGER NOT NULL,
  recheck_after INTEGER,
  settlements INTEGER NOT NULL DEFAULT 0
) STRICT;

-- `carried_to` is the last player whose rating has gone on to the next season.
CREATE TABLE arena_seasons (
  id INTEGER PRIMARY KEY,
  arena_id INTEGER NOT NULL REFERENCES arenas,
  number INTEGER NOT NULL,
  status TEXT NOT NULL,
  started_at INTEGER NOT NULL,
  ends_at INTEGER,
  carried_to INTEGER,
  UNIQUE (arena_id, number)
) STRICT;

-- `name` is the game's id of the player, and stands in no other table of the arena.
CREATE TABLE arena_players (
  id INTEGER PRIMARY KEY,
  arena_id INTEGER NOT NULL REFERENCES arenas,
  name TEXT NOT NULL,
  bot INTEGER NOT NULL,
  banned INTEGER NOT NULL DEFAULT 0,
  removed INTEGER NOT NULL DEFAULT 0,
  defense_version INTEGER NOT NULL,
  defense_broken INTEGER NOT NULL DEFAULT 0,
  ticket_day INTEGER NOT NULL DEFAULT 0,
  tickets_used INTEGER NOT NULL DEFAULT 0,
  extra_tickets INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE UNIQUE INDEX arena_players_by_name ON arena_players (arena_id, name) WHERE removed = 0;

CREATE TABLE arena_defenses (
  player_id INTEGER NOT NULL REFERENCES arena_players,
  version INTEGER NOT NULL,
  units TEXT NOT NULL,
  PRIMARY KEY (player_id, version)
) STRICT;

-- The order of a board is (sort_key, player_id). `listed` is on the leaderboard, and `offered` can be an opponent.
-- Both lead the one index, so that neither question reads a row that it must pass over.
CREATE TABLE arena_standings (
  season_id INTEGER NOT NULL REFERENCES arena_seasons,
  player_id INTEGER NOT NULL REFERENCES arena_players,
  listed INTEGER NOT NULL,
  offered INTEGER NOT NULL,
  sort_key REAL NOT NULL,
  rating REAL NOT NULL,
  deviation REAL NOT NULL DEFAULT 0,
  volatility REAL NOT NULL DEFAULT 0,
  wins INTEGER NOT NULL DEFAULT 0,
  losses INTEGER NOT NULL DEFAULT 0,
  draws INTEGER NOT NULL DEFAULT 0,
  last_entry INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (season_id, player_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX arena_standings_in_order ON arena_standings (season_id, listed, offered, sort_key, player_id);

-- How many listed players stand from this place up to the next bucket's. Buckets split and merge to stay near a
-- thousand, so a rank costs the same however the ratings bunch or tie.
CREATE TABLE arena_rank_buckets (
  season_id INTEGER NOT NULL REFERENCES arena_seasons,
  sort_key REAL NOT NULL,
  player_id INTEGER NOT NULL,
  players INTEGER NOT NULL,
  PRIMARY KEY (season_id, sort_key, player_id)
) STRICT, WITHOUT ROWID;

-- `party` is a party that came with the attack, until its battle holds it; otherwise it is the attacker's defense of
-- `party_version`. `settlement` counts an arena's settled attacks in the order of their commits.
CREATE TABLE arena_attacks (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  arena_id INTEGER NOT NULL REFERENCES arenas,
  season_id INTEGER NOT NULL REFERENCES arena_seasons,
  attacker_id INTEGER NOT NULL REFERENCES arena_players,
  defender_id INTEGER NOT NULL REFERENCES arena_players,
  party_version INTEGER NOT NULL,
  defense_version INTEGER NOT NULL,
  ruleset_name TEXT NOT NULL,
  ruleset_version INTEGER NOT NULL,
  seed INTEGER NOT NULL,
  ticket INTEGER NOT NULL,
  ticket_day INTEGER NOT NULL,
  revenge_of TEXT,
  avenged INTEGER NOT NULL DEFAULT 0,
  created_at INTEGER NOT NULL,
  status TEXT NOT NULL,
  finished_at INTEGER,
  cause TEXT,
  settlement INTEGER,
  battle TEXT,
  outcome TEXT,
  attacker_before REAL,
  attacker_after REAL,
  defender_before REAL,
  defender_after REAL,
  party TEXT
) STRICT;

CREATE INDEX arena_attacks_queued ON arena_attacks (seq, season_id) WHERE status = 'queued';
CREATE UNIQUE INDEX arena_attacks_settled ON arena_attacks (arena_id, settlement) WHERE settlement IS NOT NULL;

-- Recent attacks, kept only where an arena limits rematches.
CREATE TABLE arena_meetings (
  attacker_id INTEGER NOT NULL REFERENCES arena_players,
  attack_seq INTEGER NOT NULL,
  defender_id INTEGER NOT NULL,
  met_at INTEGER NOT NULL,
  PRIMARY KEY (attacker_id, attack_seq)
) STRICT, WITHOUT ROWID;

-- Every change of a rating. A player's entries are a chain, from `arena_standings.last_entry` back through `previous`:
-- an index by player would cost each settlement two more pages at random places.
CREATE TABLE arena_history (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  player_id INTEGER NOT NULL REFERENCES arena_players,
  previous INTEGER NOT NULL,
  kind TEXT NOT NULL,
  season INTEGER NOT NULL,
  attack_seq INTEGER NOT NULL,
  rating_before REAL NOT NULL,
  rating_after REAL NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;
