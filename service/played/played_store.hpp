#pragma once

#include "service/db/sql.hpp"

namespace riposte {

/// What a battle has, beside its row, for as long as it is `waiting` or `issued`.
struct OpenBattle {
  std::int64_t battle_seq = 0;
  /// How many it has taken.
  std::int64_t commands = 0;
  std::chrono::seconds timeout{};
  Time expires_at;
};

/// A played battle's entry in the feed.
struct BattleFinish {
  /// Its place in the feed.
  std::int64_t seq = 0;
  std::string battle_id;
  Time finished_at;
  /// Of the claim that was verified; empty if there was none.
  std::string claim_hash;
  /// JSON; empty if the claim held.
  std::string first_difference;
};

namespace store {

void insert_open_battle(Connection& db, const OpenBattle& battle);
std::optional<OpenBattle> find_open_battle(Connection& db, std::int64_t battle_seq);

/// These two do nothing, and give false, if the battle has moved on since it was `seen`.
bool append_command(Connection& db, const OpenBattle& seen, std::string_view command, Time expires_at);
bool close_open_battle(Connection& db, const OpenBattle& seen);

/// An open battle's commands, as a JSON array.
std::string open_battle_commands(Connection& db, std::int64_t battle_seq);

/// The ids of those whose deadline has passed, the longest ago first.
std::vector<std::string> overdue_battles(Connection& db, Time now, std::int64_t limit);

void insert_finish(Connection& db, std::int64_t battle_seq, const BattleFinish& finish);
std::optional<BattleFinish> find_finish(Connection& db, std::string_view battle_id);
std::vector<BattleFinish> finishes_after(Connection& db, std::int64_t seq, std::int64_t limit);

}  // namespace store
}  // namespace riposte
