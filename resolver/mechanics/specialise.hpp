#pragma once

#include "resolver/state/battle.hpp"

namespace riposte {

/// Compiles a formula for the context's skill, `self` and `target`, and keeps that among the battle's specialisations.
void specialise(Battle& battle, const Formula& formula, const Context& context);

}  // namespace riposte
