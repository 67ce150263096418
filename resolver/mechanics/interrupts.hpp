#pragma once

#include "resolver/state/battle.hpp"

namespace riposte {

/// Stops or pauses a unit's wind-up or channel, unless its skill resists this priority.
void interrupt_skill(Battle& battle, const Context& context, UnitId id, Fixed priority);

/// The same for a unit that has come under these states.
void interrupt_by_states(Battle& battle, const Context& context, UnitId id, States states);

}  // namespace riposte
