#pragma once

#include "service/arena/standing_store.hpp"

namespace riposte {

struct Player {
  std::int64_t id = 0;
  std::int64_t arena_id = 0;
  /// The game's own id.
  std::string name;
  bool bot = false;
  bool banned = false;
  /// The row stays for the attacks and the past seasons that refer to it.
  bool removed = false;
  std::int64_t defense_version = 0;
  bool defense_broken = false;
  /// `tickets_used` counts daily tickets, on this day.
  std::int64_t ticket_day = 0;
  std::int64_t tickets_used = 0;
  std::int64_t extra_tickets = 0;

  bool active() const { return !banned && !removed; }
};

struct HistoryEntry {
  std::int64_t seq = 0;
  std::int64_t player_id = 0;
  /// The player's entry before this one, or 0.
  std::int64_t previous = 0;
  /// `attack`, `defense`, `adjustment` or `season`; or `listing`, which no history shows, when the player
  /// went on or off the leaderboard.
  std::string kind;
  std::int64_t season = 0;
  /// 0 unless it is an attack or a defense.
  std::int64_t attack_seq = 0;
  double before = 0;
  double after = 0;
  Time created_at;
};

namespace store {

/// Inserts the player, and sets its id, if that is 0.
void save_player(Connection& db, Player& player);
/// Passes over removed players.
std::optional<Player> find_player(Connection& db, std::int64_t arena_id, std::string_view name);
Player player_by_id(Connection& db, std::int64_t id);
/// In any arena. Later players get higher ids.
std::int64_t newest_player_id(Connection& db);

void foresee_player(Connection& db, std::int64_t id);
void foresee_player(Connection& db, std::int64_t arena_id, std::string_view name);
void foresee_defense(Connection& db, std::int64_t player_id, std::int64_t version);

/// `side` is JSON.
void insert_defense(Connection& db, std::int64_t player_id, std::int64_t version, std::string_view side);
std::string defense_side(Connection& db, std::int64_t player_id, std::int64_t version);

/// It keeps `before` whole, for `listed_as_of`.
std::int64_t insert_history(Connection& db, const HistoryEntry& entry, const Standing& before);
/// The player's entries from `first` back, newest first, as far as pruning has left them and their attacks.
std::vector<HistoryEntry> history_from(Connection& db, std::int64_t player_id, std::int64_t first, std::int64_t limit);

}  // namespace store
}  // namespace riposte
