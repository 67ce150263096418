#pragma once

#include "resolver/state/battle.hpp"

namespace riposte {

/// Runs the frames that a queued step has pushed and every reaction that follows, until the stack is empty.
void run_stack(Battle& battle);

}  // namespace riposte
