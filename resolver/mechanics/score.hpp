#pragma once

#include "resolver/state/battle.hpp"

namespace riposte {

/// By side: the points for the events in the sink of a battle that is over.
std::array<Fixed, 2> score_of(Battle& battle);

}  // namespace riposte
