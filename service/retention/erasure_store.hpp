#pragma once

#include "service/arena/attack_store.hpp"
#include "service/audit/audit_store.hpp"
#include "service/battles/battle_store.hpp"

// Where a player's id may stand. Each query that looks for `text` gives more than the rows that name the player.

namespace riposte {

/// The same for everybody, so that it does not tie one player's battles together.
inline constexpr std::string_view kErased = "[erased]";

/// The rows of a table that one read looks through.
inline constexpr std::int64_t kRowsPerScan = 10'000;

/// Enough to repeat an erasure on a restored backup, without keeping the id.
struct ErasureRecord {
  std::string id;
  std::string player_hash;
  /// JSON, with the id's length in `bytes`.
  std::string options;
};

namespace store {

void insert_erasure(Connection& db, const ErasureRecord& record);
std::vector<ErasureRecord> erasures(Connection& db);

/// Shows `visit` the id of every player of an arena and of every side, and what notes and attacks' tags mention.
void each_stored_id(Connection& db, const std::function<void(std::string_view)>& visit);
/// The same for every battle's tags and every impact job's filter, as JSON.
void each_stored_label(Connection& db, const std::function<void(std::string_view)>& visit);

/// The ids of the battles whose party, or whose enemy in an arena, is erased; each with that side's index.
std::vector<std::pair<std::string, std::size_t>> erased_sides(Connection& db);

/// In every arena, and removed ones too.
std::vector<std::int64_t> players_named(Connection& db, std::string_view name);
/// Those that the player makes or suffers.
std::vector<Attack> queued_attacks_with(Connection& db, std::int64_t player_id, std::int64_t limit);
/// Of one scan from `first`, those of these players, and those with `text` somewhere in their tags' JSON.
std::vector<Attack> attacks_that_may_name(Connection& db, const std::vector<std::int64_t>& player_ids,
                                          std::string_view text, std::int64_t first);
void replace_attack_tags(Connection& db, std::int64_t seq, std::string_view tags);
/// The entries about this player, and those with the id somewhere in their note. Only `seq`, `player` and `note` are
/// read.
std::vector<AuditEntry> audit_that_may_name(Connection& db, std::string_view id);
void erase_from_audit(Connection& db, std::int64_t seq, std::string_view id);
/// Each as its version and its JSON.
std::vector<std::pair<std::int64_t, std::string>> defenses_of(Connection& db, std::int64_t player_id);
/// Renames a removed player, and deletes their defenses.
void anonymise_player(Connection& db, std::int64_t player_id);

/// The first `seq` past `after`, if there is one.
std::optional<std::int64_t> next_battle_seq(Connection& db, std::int64_t after);
/// The battles from `first` to `last` that have a side of this id, or `text` somewhere in their tags'
/// JSON.
std::vector<BattleRow> battles_that_may_name(Connection& db, std::string_view id, std::string_view text,
                                             std::int64_t first, std::int64_t last);

std::vector<BattleRow> battles_with_erased_side(Connection& db, std::int64_t after, std::int64_t limit);

/// The ids of the impact jobs that have `text` somewhere in their filter's JSON.
std::vector<std::string> impacts_that_may_name(Connection& db, std::string_view text);
void replace_impact_filter(Connection& db, std::string_view id, std::string_view filter);

}  // namespace store
}  // namespace riposte
