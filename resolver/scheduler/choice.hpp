#pragma once

#include "resolver/scheduler/behaviour.hpp"

namespace riposte {

/// A unit's act: it casts the skill that it declared or now chooses, walks, or skips.
ActResult act(Battle& battle, UnitId id, Seq turn_start);

/// Whether the unit whose act it is has its choice still to make.
bool chooses_now(Battle& battle, UnitId id);

/// Has each unit on the field choose its skill for the round. Nothing is logged yet.
void declare_choices(Battle& battle);

/// The priority of what a unit has declared.
Fixed declared_priority(Battle& battle, UnitId id);

bool has_cut_in_ready(Battle& battle, UnitId id);

/// The fastest unit that has a cut-in ready, or none.
UnitId next_to_cut_in(Battle& battle);

/// Starts that unit's cut-in, unless it lets it pass. False if there is no such unit.
bool cut_in(Battle& battle);

}  // namespace riposte
