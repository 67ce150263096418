#pragma once

#include "service/arena/arenas.hpp"
#include "service/arena/player_store.hpp"

namespace riposte {

/// Throws a Problem with status 404.
Player require_player(Connection& db, const Arena& arena, std::string_view name);
std::string no_such_player(const Arena& arena, std::string_view name);

/// A player's standing on the live board.
Standing standing_of(Connection& db, const Arena& arena, std::int64_t player_id);

Shelf shelf_of(const Player& player);

/// Stores a player, and puts them on or takes them off the leaderboard and the list of opponents to match.
void update_player(Connection& db, const Arena& arena, Player& player);

/// Gives `standing` a new rating in memory, and stores the entry of its history. `entry` says why and when.
void change_rating(Connection& db, const Arena& arena, Standing& standing, const Rating& rating, HistoryEntry entry);

/// Saves a defense, and so joins the arena the first time. Tells whether the player is new.
/// `then` runs in the same write.
bool put_player(App& app, const std::string& arena_name, const std::string& name, const Json& document,
                const Precondition& precondition,
                const std::function<void(Connection&, const Arena&, const Player&)>& then);

/// Sets the rating that `document` gives. On a ladder, whoever had that rung takes the player's.
void set_rating(Connection& db, const Arena& arena, const Player& player, const Json& document, Time now);

void grant_tickets(Connection& db, const Arena& arena, Player& player, const Json& document);

}  // namespace riposte
