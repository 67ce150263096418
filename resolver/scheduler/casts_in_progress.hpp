#pragma once

#include "resolver/state/battle.hpp"

namespace riposte {

/// Spends the act of a unit that is winding up, channelling or recovering.
void continue_cast(Battle& battle, UnitId id, Seq turn_start);

}  // namespace riposte
