#pragma once

#include "service/arena/players.hpp"
#include "service/http/paging.hpp"

// What can be read of one player. Those that take names throw a Problem with status 404.
namespace riposte {

struct PlayerName {
  std::string arena;
  std::string player;
};

struct PlayerDocument {
  std::string text;
  std::string state_tag;
  bool is_new = false;
};

/// How a player's ETag starts, and what `If-Match` guards: the defense, the rating, the record, the flags and the
/// tickets, but not the rank, which changes with other players.
std::string state_tag(Connection& db, const Arena& arena, const Player& player);

PlayerDocument player_document(Connection& db, const Arena& arena, const Player& player, Time now);
void write_tickets(JsonWriter& out, const ArenaSettings::Tickets& rules, const Player& player, Time now);

PlayerDocument get_player(App& app, const PlayerName& name);
std::string list_opponents(App& app, const PlayerName& name, std::int64_t count);
std::string list_history(App& app, const PlayerName& name, const Page& page);

}  // namespace riposte
