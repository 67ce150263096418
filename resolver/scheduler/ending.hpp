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

/// For when a side has nobody left: ends the battle, unless another wave is due.
void settle_defeat(Battle& battle);
inline void check_for_defeat(Battle& battle) {
  if (rarely(battle.side(Side::kParty).fighters <= 0) || rarely(battle.side(Side::kEnemy).fighters <= 0))
    settle_defeat(battle);
}

void end_at_round_limit(Battle& battle);

}  // namespace riposte
