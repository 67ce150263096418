#pragma once

#include "resolver/battle/battle.hpp"

namespace riposte {

/// Whether `other`, alive or not, is in the pool as `viewer` sees it.
inline bool is_in_pool(const Battle& battle, UnitId viewer, Pool pool, UnitId other) {
  if (pool == Pool::kAnyone) return true;
  if (pool == Pool::kSelf || other == UnitId::kNone) return other == viewer;
  const bool same_side = battle.units[viewer].side == battle.units[other].side;
  return pool == Pool::kAll ||
         (pool == Pool::kEnemies ? !same_side : same_side && (pool == Pool::kTeam || other != viewer));
}

/// Appends to the stack's picks the units that a selector may choose among, up to `most`. It rolls no dice of its own.
Slice gather(Battle& battle, const Selector& selector, const Context& context, std::int32_t most = Count::kAll);

/// Keeps those of the gathered candidates, which are the last picks, that the selector chooses.
Slice narrow(Battle& battle, const Selector& selector, const Context& context, Slice candidates);

/// Appends the selector's units to the stack's picks.
inline Slice select(Battle& battle, const Selector& selector, const Context& context) {
  if (selector.kind == Selector::Kind::kUnit) return battle.stack.pick(context[selector.who]);
  if (!selector.ranks()) return gather(battle, selector, context, selector.count.value);
  return narrow(battle, selector, context, gather(battle, selector, context));
}

/// Sorts `battle.ranked` from the lowest key up; ties go to the party, then to the order listed.
void sort_ranked(Battle& battle);

}  // namespace riposte
