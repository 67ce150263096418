#pragma once

#include "resolver/state/battle.hpp"

namespace riposte {

/// Compiles a formula for the context's skill, `self` and `target`, and keeps that among the battle's specialisations.
/// With `stages`, the program goes on through those of a damage type.
void specialise(Battle& battle, const Formula& formula, const Formula* stages, const Context& context);

}  // namespace riposte
