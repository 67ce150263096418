#pragma once

#include <span>

#include "resolver/mechanics/turns.hpp"
#include "resolver/state/battle.hpp"

// A sorted order, and its preview.
namespace riposte {

/// Leaves the order of the round that is starting in `Caches::order`. It uses up the rolls.
void rank_for_this_round(Battle& battle);

/// Logs `next_order`, unless the next round's order is still as this round last showed it.
void preview_order(Battle& battle);

}  // namespace riposte
