#pragma once

#include "resolver/state/battle.hpp"

namespace riposte {

/// For when the stack is empty, the roster is settled and the check is due. Takes it one stage on: to the next deaths,
/// or to the reactions that wait for a pass or for its end.
void continue_death_check(Battle& battle);

}  // namespace riposte
