#pragma once

#include "resolver/state/battle.hpp"

namespace riposte {

Fixed compute_quantity(Battle& battle, UnitId unit, Quantity which);

[[gnu::always_inline]] inline Fixed quantity(Battle& battle, UnitId unit, Quantity which) {
  const Fixed cached = battle.cache.quantities[battle.cache.place_of(unit, which)];
  return usually(cached.micros != Caches::kUnknown.micros) ? cached : compute_quantity(battle, unit, which);
}

inline Fixed attribute(Battle& battle, UnitId unit, AttributeId which) {
  return quantity(battle, unit, Vocabulary::final_of(which));
}

/// That of working out all of a unit's quantities, but for what the live ones count when they are read.
std::int64_t work_of_quantities(const Battle& battle, UnitId id);

/// Takes a unit's own values and growth from its form, and its equipment from its spec.
void set_base_attributes(Battle& battle, UnitId unit);

/// For a unit that is being set up.
void add_to_base(Battle& battle, UnitId unit, std::span<const std::pair<AttributeId, Fixed>> bonuses);

/// Call before an instance comes, changes or goes: counts the work of all that may then be worked out again.
void count_change(Battle& battle, InstanceId id);

void invalidate_dependents(Battle& battle, InstanceId id);
/// Call when an instance's modifiers may give something else.
inline void invalidate_modified(Battle& battle, InstanceId id) {
  ++battle.cache.unlogged_changes;
  if (battle.instances[id].buff->modifies != 0) invalidate_dependents(battle, id);
}

/// How an attribute comes about.
struct Layers {
  Fixed own;
  Fixed growth;
  Fixed equipment;
  Fixed derived;
  std::vector<AppliedModifier> modifiers;
  Fixed final;
};

Layers layers_of(Battle& battle, UnitId unit, AttributeId id);

}  // namespace riposte
