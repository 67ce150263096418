#pragma once

#include "resolver/battle/battle.hpp"

namespace riposte {

Fixed compute_quantity(Battle& battle, UnitId unit, Quantity which);

inline Fixed quantity(Battle& battle, UnitId unit, Quantity which) {
  const CachedQuantity& cached = battle.quantities[battle.units[unit].quantities + index_of(which)];
  return cached.good_until >= battle.epoch ? cached.value : compute_quantity(battle, unit, which);
}

inline Fixed attribute(Battle& battle, UnitId unit, AttributeId which) {
  return quantity(battle, unit, Vocabulary::final_of(which));
}

/// Takes a unit's own values, growth and equipment from its spec.
void set_base_attributes(Battle& battle, UnitId unit);

/// Call when an instance's modifiers may give something else.
void invalidate_modified(Battle& battle, const Instance& instance);

}  // namespace riposte
