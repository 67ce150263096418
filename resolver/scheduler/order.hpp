#pragma once

#include <span>

#include "resolver/mechanics/turns.hpp"
#include "resolver/state/battle.hpp"

// A sorted order with dice or the fallen in it, and its preview.
namespace riposte {

/// Puts those of the units that take part in `scratch.ranked`, with keys that sort the highest `by` first.
[[gnu::always_inline]] inline void rank_units(Battle& battle, std::span<const UnitId> units, const auto& takes_part) {
  battle.scratch.ranked.clear();
  for (const UnitId id : units) {
    if (takes_part(battle.units[id])) battle.scratch.ranked.push_back({-order_key(battle, id), id});
  }
}

/// Leaves the order of the round that is starting in `scratch.ranked`. It uses up the rolls.
void rank_for_this_round(Battle& battle);

/// Logs `next_order`, unless the next round's order is still as this round last showed it.
void preview_order(Battle& battle);

}  // namespace riposte
