#pragma once

#include <string_view>

#include "resolver/state/battle.hpp"

namespace riposte {

/// The first promise that a battle breaks, or nothing. All hold between any two steps, unless the limit on work has
/// ended it in the middle of one. Builds with assertions check it in every round, and whenever a battle stops.
std::string_view broken_invariant(const Battle& battle);

}  // namespace riposte
