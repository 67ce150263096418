#pragma once

#include "resolver/mechanics/attributes.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/state/battle.hpp"

// The order of turns within a round, with or without a gauge.
namespace riposte {

/// A unit's `battle.order`.
[[gnu::always_inline]] inline Fixed order_key(Battle& battle, UnitId id) {
  const std::optional<Formula>& by = battle.rules->battle.order.by;
  return rarely(by) ? evaluate(battle, *by, Context::of(id)) : attribute(battle, id, AttributeId::kSpeed);
}

/// The share of a turn that a unit's gauge holds.
Fixed gauge_share(const Battle& battle, UnitId id);

/// Lets time pass until the next unit's gauge is full, and takes a turn's cost from it. None when the round is over.
UnitId run_gauge(Battle& battle);

/// Puts in `queue.order` the turns that the rest of the round would have if nothing changed.
void forecast_gauge(Battle& battle);

/// Has the last event list the turns that are still to come.
void show_order(Battle& battle);

void grant_extra_turn(Battle& battle, const Context& context, Symbol pointer);

/// Moves the target's next turn later: by places in the order, or by a share of its gauge.
void shift_turn(Battle& battle, const Context& context, Fixed amount);

}  // namespace riposte
