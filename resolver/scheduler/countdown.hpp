#pragma once

#include "resolver/state/battle.hpp"

namespace riposte {

/// Counts down a unit's `turns` durations and cooldowns.
void count_down_turn(Battle& battle, UnitId id, Seq turn_start);

/// Counts down everyone's `rounds` durations.
void count_down_round(Battle& battle, Seq round_start);

}  // namespace riposte
