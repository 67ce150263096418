#pragma once

#include "resolver/state/battle.hpp"

namespace riposte {

/// Runs the frames that a queued step has pushed and every reaction that follows, and settles the roster, until nothing
/// is left. Says whether anyone died, returned, came or went.
bool run_stack(Battle& battle);

}  // namespace riposte
