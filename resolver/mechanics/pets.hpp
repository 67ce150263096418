#pragma once

#include "resolver/state/battle.hpp"

namespace riposte {

/// The `switch` action, for a target that is a pet.
void switch_pet(Battle& battle, const Context& context);

}  // namespace riposte
