#pragma once

#include <array>

#include "service/db/sql.hpp"

namespace riposte {

/// A battle that is waiting or issued has no outcome yet.
enum class BattleStatus : std::uint8_t { kFinished, kWaiting, kIssued };
inline constexpr auto kBattleStatusNames = std::to_array<std::string_view>({"finished", "waiting", "issued"});
inline std::string_view name_of(BattleStatus status) { return kBattleStatusNames.at(static_cast<std::size_t>(status)); }

/// What is known of a battle without opening its blob.
struct BattleRow {
  /// Its place in lists, and the key by which other tables refer to it. 0 until it is stored.
  std::int64_t seq = 0;
  /// Empty for a battle that is not for storing.
  std::string id;
  Time created_at;
  BattleStatus status = BattleStatus::kFinished;
  /// Empty, with version 0, when the ruleset came inline.
  std::string ruleset_name;
  std::int64_t ruleset_version = 0;
  std::string ruleset_hash;
  std::uint64_t seed = 0;
  /// The game's own ids of the party and the enemy; empty when not given.
  std::array<std::string, 2> side_ids;
  /// Empty unless it was an attack in an arena.
  std::string arena;
  /// A JSON object.
  std::string tags = "{}";
  std::string outcome;
  int rounds = 0;
  /// From `pack_tallies`.
  std::string tallies;
  /// `{"valid", "first_difference"}`; empty unless a client's claim was verified.
  std::string verdict;

  bool is_finished() const { return status == BattleStatus::kFinished; }
  /// The seed of a waiting battle would give away its next rolls.
  bool shows_seed() const { return status != BattleStatus::kWaiting; }
};

namespace store {

/// Stores a battle, and its ruleset's text if that is new. `blob` comes from `pack_battle`. Sets its `seq`.
void insert_battle(Connection& db, BattleRow& battle, std::string_view ruleset_text, std::string_view blob);

/// Take it before reading a battle that the write will change.
void lock_battle(Connection& db, std::string_view id);

/// Rewrites what can change of a stored battle: its status, the sides' ids, tags, outcome, rounds, tallies, verdict and
/// blob. A write that finishes it must add it to `battle_finishes`, from which search learns of that.
void update_battle(Connection& db, const BattleRow& before, const BattleRow& battle, std::string_view blob);

void set_battle_rounds(Connection& db, std::int64_t seq, int rounds);

/// Removes battles, their blobs and their places in the search index.
void delete_battles(Connection& db, const std::vector<std::int64_t>& seqs);

std::optional<BattleRow> find_battle(Connection& db, std::string_view id);
/// Nothing once the battle has been deleted.
std::optional<std::string> find_battle_blob(Connection& db, std::int64_t seq);
std::string battle_blob(Connection& db, std::int64_t seq);

/// An open battle's commands from the `first`, as a JSON array.
std::string open_battle_commands(Connection& db, std::int64_t battle_seq, std::int64_t first = 0);

/// For other stores' queries: the rows of `battles b` that the SQL in `rest` (joins, WHERE, ORDER BY) chooses.
std::vector<BattleRow> select_battles(Connection& db, std::string_view rest, const SqlValues& values);

}  // namespace store
}  // namespace riposte
