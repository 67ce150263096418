#pragma once

#include "resolver/battle/battle.hpp"

namespace riposte {

/// Adds a unit with its attributes and skills, and no event.
UnitId add_unit(Battle& battle, const UnitSpec& spec, Side side);

/// Gives a new unit its passives and starting buffs, then its HP and resources, with no event.
void outfit_unit(Battle& battle, UnitId id);

/// A unit as it stands, without its level, attributes and skills.
UnitView condition_of(Battle& battle, UnitId id);

UnitView view_of(Battle& battle, UnitId id);

}  // namespace riposte
