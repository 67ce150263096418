#pragma once

#include "resolver/state/battle.hpp"

namespace riposte {

/// Fires at the context's target or, for a straight one with no target, at its aim. `range` is in cells.
void fire_projectile(Battle& battle, const Context& context, Projectile projectile, int range, Symbol pointer);

/// Flies this round's projectiles, oldest first, as far as the next impact, and pushes its actions.
/// False when all have flown.
bool fly_projectiles(Battle& battle);

}  // namespace riposte
