#pragma once

#include "resolver/state/battle.hpp"

namespace riposte {

void log_moved_caps(Battle& battle, Seq cause);

/// Call after a change: clamps HP and resources to maxima that have moved, and logs each.
inline void settle_caps(Battle& battle, Seq cause) {
  if (rarely(battle.caps_may_have_moved)) log_moved_caps(battle, cause);
}

/// Makes a change of several steps. Only then do HP and resources follow their maxima, so that a state which it
/// passes through costs nothing.
void as_one_change(Battle& battle, const auto& change) {
  const Seq first = battle.next_seq;
  ++battle.caps_held;
  change();
  if (--battle.caps_held == 0 && rarely(battle.caps_may_have_moved) && battle.next_seq != first &&
      !battle.revision().clamps_midway)
    log_moved_caps(battle, battle.caps_mover >= first ? battle.caps_mover : battle.next_seq - 1);
}

/// Has one unit's HP follow its maximum and logs that, even in the middle of a change.
void settle_max_hp(Battle& battle, UnitId unit, Seq cause);

/// Sets a unit's HP and resources to their maxima, with no event.
void fill_gauges(Battle& battle, UnitId unit);

/// Clamps them to their maxima, with no event.
void clamp_gauges(Battle& battle, UnitId unit);

}  // namespace riposte
