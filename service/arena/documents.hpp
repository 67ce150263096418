#pragma once

#include "resolver/json/writer.hpp"
#include "service/arena/arenas.hpp"
#include "service/arena/attack_store.hpp"
#include "service/arena/player_store.hpp"
#include "service/arena/snapshot_store.hpp"

// The arena's JSON that both the routes and the webhooks give. schema/openapi/ describes it.

namespace riposte {

void write_attack(JsonWriter& out, const Attack& attack);

void write_listed_season(JsonWriter& out, const Season& season);

void write_listed_snapshot(JsonWriter& out, const Snapshot& snapshot);

/// Each of these writes members into the open object.
void write_snapshot(JsonWriter& out, const Snapshot& snapshot);
void write_season(JsonWriter& out, const Season& season);
void write_standing(JsonWriter& out, const Arena& arena, const Player& player, const Standing& standing,
                    std::optional<std::int64_t> rank);

/// The players of some rows of a leaderboard.
PlayersById players_of(Connection& db, const std::vector<Standing>& standings);

/// One of those rows.
void write_ranked(JsonWriter& out, const Arena& arena, const PlayersById& players, const Standing& standing,
                  std::int64_t rank);

}  // namespace riposte
