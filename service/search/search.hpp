#pragma once

#include "resolver/json/writer.hpp"
#include "service/battles/battle_tallies.hpp"
#include "service/db/database.hpp"
#include "service/http/paging.hpp"
#include "service/search/search_store.hpp"

namespace riposte {

/// A page of the matching battles, newest first.
std::string list_battles(Database& database, const BattleFilter& filter, const Page& page);

/// Shows `visit` the matching battles among those stored when it starts. It reads a few at a time, and holds no
/// snapshot while `visit` runs, so a slow caller takes constant memory and never keeps the WAL from being reused.
void visit_battles(Database& database, const BattleFilter& filter, BattleRange range,
                   const std::function<void(const BattleRow&)>& visit);

/// Writes the templates that a side started with as a sorted array, with null for each unit that has none.
void write_team(JsonWriter& out, const std::vector<TallyLine>& lines, Side side);

/// Writes what a list shows of a battle into the open object, but for `outcome` and `rounds`.
void write_listed_head(JsonWriter& out, const BattleRow& row);

/// Writes a battle as an item of a list.
void write_listed_battle(JsonWriter& out, const BattleRow& row);

}  // namespace riposte
