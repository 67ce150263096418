#pragma once

#include "resolver/json/writer.hpp"
#include "service/arena/arenas.hpp"
#include "service/arena/attack_store.hpp"
#include "service/arena/player_store.hpp"

// The arena's JSON that both the routes and the webhooks give. schema/openapi/ describes it.
namespace riposte {

void write_attack(JsonWriter& out, const Attack& attack);

void write_listed_season(JsonWriter& out, const Season& season);

/// Each of these writes members into the open object.
void write_season(JsonWriter& out, const Season& season);
void write_standing(JsonWriter& out, const Arena& arena, const Player& player, const Standing& standing,
                    std::optional<std::int64_t> rank);

/// A row of a leaderboard.
void write_ranked(JsonWriter& out, Connection& db, const Arena& arena, const Standing& standing, std::int64_t rank);

}  // namespace riposte
