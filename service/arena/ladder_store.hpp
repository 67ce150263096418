#pragma once

#include "service/db/sql.hpp"

namespace riposte {

/// The rung of a group from which players are still to move up.
struct LadderGap {
  std::string group;
  std::int64_t rung = 0;
};

namespace store {

/// Keeps the higher of this and any that is there. Tells whether the arena had none in any group.
bool add_ladder_gap(Connection& db, std::int64_t arena_id, const LadderGap& gap);
void delete_ladder_gap(Connection& db, std::int64_t arena_id, std::string_view group);
std::optional<LadderGap> first_ladder_gap(Connection& db, std::int64_t arena_id);

}  // namespace store

}  // namespace riposte
