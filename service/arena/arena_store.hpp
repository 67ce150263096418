#pragma once

#include "service/db/sql.hpp"

namespace riposte {

struct ArenaRow {
  std::int64_t id = 0;
  std::string name;
  std::int64_t version = 0;
  /// JSON, with every default spelt out.
  std::string settings;
  std::string ruleset_name;
  std::int64_t ruleset_version = 0;
  std::string ruleset_hash;
  /// The season that new attacks join.
  std::int64_t season_id = 0;
  /// The season whose standings are live: the same one, or an earlier one that is still closing.
  std::int64_t board_id = 0;
  /// Set while the defenses of the players past this one await a check under the pinned rules.
  std::optional<std::int64_t> recheck_after;
  /// When the next daily snapshot is due.
  std::optional<Time> snapshot_at;
  /// For one that follows its ruleset: the version being checked, the last player checked, and one whose defense it
  /// breaks.
  std::optional<std::int64_t> next_version;
  std::int64_t next_checked_to = 0;
  std::optional<std::int64_t> next_blocked_by;
  bool is_deleted = false;
  /// These are read from the seasons' rows: the numbers of those two, and when the first ends.
  std::int64_t season = 1;
  std::int64_t board_season = 1;
  std::optional<Time> season_ends_at;

  bool changing_season() const { return season_id != board_id; }
};

struct Season {
  std::int64_t id = 0;
  std::int64_t arena_id = 0;
  std::int64_t number = 1;
  /// `open`; `closing` from its end until its standings are final and carried over; then `ended`.
  std::string status = "open";
  Time started_at;
  std::optional<Time> ends_at;
  /// The last player carried into the next season. Nothing until that work starts.
  std::optional<std::int64_t> carried_to;
  /// Random. A restore may undo a season, and its number is then given again.
  std::int64_t nonce = 0;
  /// The newest player when it began to close. Later ones are not on its leaderboard.
  std::int64_t last_player = 0;
};

namespace store {

/// Inserts the arena, and sets its id, if that is 0. It leaves alone how far the checks of defenses have come, which
/// the next ones change without holding the arena alone.
void save_arena(Connection& db, ArenaRow& arena);
void save_recheck(Connection& db, const ArenaRow& arena);
void set_next_version(Connection& db, std::int64_t id, std::optional<std::int64_t> version);

/// These two do nothing unless the arena's `next_version` is still that of `arena`.
void set_next_checked_to(Connection& db, const ArenaRow& arena, std::int64_t player_id);
void set_next_blocked_by(Connection& db, const ArenaRow& arena, std::int64_t player_id);

/// Frees its name.
void mark_arena_deleted(Connection& db, std::int64_t id);

std::optional<ArenaRow> find_arena(Connection& db, std::string_view name);
ArenaRow arena_by_id(Connection& db, std::int64_t id);
std::vector<ArenaRow> list_arenas(Connection& db, std::string_view after, std::int64_t limit);
/// Those that are pinned to a version of this ruleset, in order of name.
std::vector<ArenaRow> arenas_under(Connection& db, std::string_view ruleset_name);

/// Inserts the season, and sets its id, if that is 0.
void save_season(Connection& db, Season& season);
Season season_by_id(Connection& db, std::int64_t id);
std::optional<Season> find_season(Connection& db, std::int64_t arena_id, std::int64_t number);
/// Those below `before`, newest first.
std::vector<Season> list_seasons(Connection& db, std::int64_t arena_id, std::int64_t before, std::int64_t limit);

}  // namespace store
}  // namespace riposte
