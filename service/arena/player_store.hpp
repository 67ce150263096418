#pragma once

#include <map>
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
  /// joined, changed group, or went on or off the leaderboard.
  std::string kind;
  std::int64_t season = 0;
  /// 0 unless it is an attack or a defense.
  std::int64_t attack_seq = 0;
  double before = 0;
  double after = 0;
  Time created_at;
  /// The player's until then. It is read, and written from the standing.
  std::string group;
};

using PlayersById = std::map<std::int64_t, Player>;

namespace store {

/// Inserts the player, and sets its id, if that is 0.
void save_player(Connection& db, Player& player);
/// These two pass over removed players.
std::optional<Player> find_player(Connection& db, std::int64_t arena_id, std::string_view name);
std::vector<Player> find_players(Connection& db, std::int64_t arena_id, const std::vector<std::string>& names);

Player player_by_id(Connection& db, std::int64_t id);
PlayersById players_by_id(Connection& db, const std::vector<std::int64_t>& ids);

/// A write must hold a player before it reads or changes their tickets, defense or standings. Take all at once.
std::optional<Player> hold_player(Connection& db, std::int64_t arena_id, std::string_view name);
PlayersById hold_players(Connection& db, const std::vector<std::int64_t>& ids);

/// In any arena. Later players get higher ids.
std::int64_t newest_player_id(Connection& db);

/// Removes some players of a deleted arena, with their defenses. Gives false once none is left.
bool remove_some_players(Connection& db, std::int64_t arena_id);

/// `side` is JSON: a side, or a list of them.
void insert_defense(Connection& db, std::int64_t player_id, std::int64_t version, std::string_view side);
std::string defense_side(Connection& db, std::int64_t player_id, std::int64_t version);

using DefenseId = std::pair<std::int64_t, std::int64_t>;

/// By player and version.
std::map<DefenseId, std::string> defense_sides(Connection& db, const std::vector<DefenseId>& wanted);

/// It keeps `before` whole, for `listed_as_of`.
std::int64_t insert_history(Connection& db, const HistoryEntry& entry, const Standing& before);
/// The player's entries from `first` back, newest first, as far as pruning has left them and their attacks. An empty
/// `kind` asks for all that a history shows.
std::vector<HistoryEntry> history_from(Connection& db, std::int64_t player_id, std::int64_t first,
                                       std::string_view kind, std::int64_t limit);

std::vector<HistoryEntry> history_entries(Connection& db, const std::vector<std::int64_t>& seqs);

}  // namespace store
}  // namespace riposte
