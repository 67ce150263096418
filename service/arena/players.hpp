#pragma once

#include "service/arena/arenas.hpp"
#include "service/arena/player_store.hpp"

namespace riposte {

/// Throws a Problem with status 404.
Player require_player(Connection& db, const Arena& arena, std::string_view name);
/// The same in a write.
Player hold_player(Connection& db, const Arena& arena, std::string_view name);
std::string no_such_player(const Arena& arena, std::string_view name);

/// A player's standing on the live board.
Standing standing_of(Connection& db, const Arena& arena, std::int64_t player_id);

Shelf shelf_of(const Player& player);

/// Stores a player, and puts them on or takes them off the leaderboard and the list of opponents to match.
void update_player(Connection& db, const Arena& arena, Player& player, Time now);

/// If this player's defense held the arena back from a new version, has all defenses checked again. Call it in the
/// write that replaces or removes that defense.
void stop_blocking(Connection& db, const Arena& arena, std::int64_t player_id, Time now);

/// Does nothing to one who is removed already. On a ladder, hold the arena alone.
void remove_player(Connection& db, const Arena& arena, Player& player, Time now);

/// Stores the entry of history that leads from one to the other, and sets the place and the last entry of `after`.
/// `entry` says why and when. Leaderboards are paged through these entries, so all that they show must change this way.
void record_change(Connection& db, const Arena& arena, const Standing& before, Standing& after, HistoryEntry entry);
/// The same, and stores `after` over `before`. Gives it as it is stored.
Standing change_standing(Connection& db, const Arena& arena, const Standing& before, Standing after,
                         HistoryEntry entry);
/// The same for a new rating that no battle gave.
void adjust_rating(Connection& db, const Arena& arena, const Standing& before, const Rating& rating, Time now);

}  // namespace riposte
