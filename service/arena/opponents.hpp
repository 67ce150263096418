#pragma once

#include <set>
#include "service/arena/arenas.hpp"
#include "service/arena/player_store.hpp"

namespace riposte {

struct Opponent {
  Placed placed;
  /// `harder`, `equal` or `easier`.
  std::string_view difficulty;
};

/// Up to `count` players whom `player` may attack, drawn at random from near their rating in their group, the hardest
/// first.
std::vector<Opponent> choose_opponents(Connection& db, const Arena& arena, const Player& player, std::int64_t count,
                                       std::set<std::int64_t> barred, Time now);

}  // namespace riposte
