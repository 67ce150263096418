#pragma once

#include "resolver/state/battle.hpp"

// With a context, each of these logs what it does. Without, the unit is being set up.
namespace riposte {

void give_passive(Battle& battle, const Context* context, UnitId unit, const Buff& buff, Grantor grantor);
void take_passives(Battle& battle, const Context& context, UnitId unit, Grantor grantor, Symbol reason);

/// Raises those of a unit's auras that are down, if it is alive on the field.
void raise_auras(Battle& battle, const Context* context, UnitId unit);

bool auras_move_caps(const Battle& battle, UnitId unit);

/// Ends the auras and `bound` buffs whose sources are no longer alive on the field.
void end_sourceless_buffs(Battle& battle);

}  // namespace riposte
