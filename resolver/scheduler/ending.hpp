#pragma once

#include "resolver/state/battle.hpp"

namespace riposte {

void end_battle(Battle& battle, Symbol outcome, Symbol reason);

/// Ends the battle if its encounter's `defeat` or `victory` holds.
void work_out_objectives(Battle& battle);
inline void check_objectives(Battle& battle) {
  ++battle.cache.unlogged_changes;
  battle.cache.objectives_work ? battle.spend_work(*battle.cache.objectives_work) : work_out_objectives(battle);
}

/// Ends the battle if a side has nobody left, unless another wave is due.
void check_for_defeat(Battle& battle);

void end_at_round_limit(Battle& battle);

}  // namespace riposte
