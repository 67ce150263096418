#pragma once

#include "resolver/battle/battle.hpp"

namespace riposte {

/// A unit's act: it casts the first usable skill in its list, or skips.
void act(Battle& battle, UnitId id, Seq turn_start);

}  // namespace riposte
