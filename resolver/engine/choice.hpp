#pragma once

#include "resolver/battle/battle.hpp"

namespace riposte {

/// A unit's act: it casts the skill that it declared or now chooses, or skips.
void act(Battle& battle, UnitId id, Seq turn_start);

/// Has each unit on the field choose its skill for the round. Nothing is logged yet.
void declare_choices(Battle& battle);

/// The priority of what a unit has declared.
Fixed declared_priority(Battle& battle, UnitId id);

/// Starts the cut-in of the fastest unit that has one ready, and says whether there was one.
bool cut_in(Battle& battle);

}  // namespace riposte
