#pragma once

#include "resolver/state/battle.hpp"

namespace riposte {

void log_moved_caps(Battle& battle, Seq cause);

/// Call after a change: clamps HP and resources to maxima that have moved, and logs each.
inline void settle_caps(Battle& battle, Seq cause) {
  if (battle.caps_may_have_moved || battle.rules->live_caps) [[unlikely]] {
    log_moved_caps(battle, cause);
  }
}

/// Sets a unit's HP and resources to their maxima, with no event.
void fill_gauges(Battle& battle, UnitId unit);

/// Clamps them to their maxima, with no event.
void clamp_gauges(Battle& battle, UnitId unit);

}  // namespace riposte
