#pragma once

#include "service/battles/battle_store.hpp"

// Where a player's id may stand. Each query that looks for `text` gives more than the rows that name the player.
namespace riposte::store {

/// In every arena, and removed ones too.
std::vector<std::int64_t> players_named(Connection& db, std::string_view name);
/// The `seq` of those that the player makes or suffers.
std::vector<std::int64_t> queued_attacks_with(Connection& db, std::int64_t player_id);
/// Renames a removed player, and deletes their defenses.
void anonymise_player(Connection& db, std::int64_t player_id, std::string_view name);

/// The first `seq` past `after`, if there is one.
std::optional<std::int64_t> next_battle_seq(Connection& db, std::int64_t after);
/// The battles from `first` to `last` that have a side of this id, or `text` somewhere in their tags' JSON.
std::vector<BattleRow> battles_that_may_name(Connection& db, std::string_view id, std::string_view text,
                                             std::int64_t first, std::int64_t last);

/// The ids of the impact jobs that have `text` somewhere in their filter's JSON.
std::vector<std::string> impacts_that_may_name(Connection& db, std::string_view text);
void replace_impact_filter(Connection& db, std::string_view id, std::string_view filter);

}  // namespace riposte::store
