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
std::string state_tag(const Player& player, const Standing& standing);

PlayerDocument player_document(Connection& db, const Arena& arena, const Player& player, Time now);

/// The same where the defense is at hand.
PlayerDocument player_document(Connection& db, const Arena& arena, const Player& player, std::string_view defense,
                               Time now);

void write_tickets(JsonWriter& out, const ArenaSettings& rules, const Player& player, Time now);

PlayerDocument get_player(App& app, const PlayerName& name);

/// `excluded` are the names of players not to offer.
std::string list_opponents(App& app, const PlayerName& name, std::int64_t count,
                           const std::vector<std::string>& excluded);

/// `kind` is `attack`, `defense`, or empty for all.
std::string list_history(App& app, const PlayerName& name, std::string_view kind, const Page& page);

/// Writes when and how a rating changed into the open object.
JsonWriter& write_rating_change(JsonWriter& out, const HistoryEntry& entry);

}  // namespace riposte
