#pragma once

#include "resolver/state/battle.hpp"

namespace riposte {

/// Gives the context's target a template's attributes, skills, passives and tags, or with null its own again.
/// It keeps its share of HP.
void transform(Battle& battle, const Context& context, const UnitSpec* form);

}  // namespace riposte
