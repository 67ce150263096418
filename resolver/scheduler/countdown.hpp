#pragma once

#include "resolver/mechanics/buffs.hpp"
#include "resolver/state/battle.hpp"

namespace riposte {

[[gnu::always_inline]] inline bool has_turns_to_count(const Battle& battle, const Unit& unit) {
  return unit.all_skills.has_limits || has_passing_buffs(unit) || unit.summoned() ||
         rarely(!battle.field.extras.empty());
}
[[gnu::always_inline]] inline bool has_rounds_to_count(const Battle& battle) {
  return rarely(battle.cache.counts_rounds) || rarely(!battle.field.zones.empty());
}

/// Counts down a unit's `turns` durations and cooldowns.
void count_down_turn(Battle& battle, UnitId id, Unit& unit, Seq turn_start);

/// Counts down everyone's `rounds` durations.
void count_down_round(Battle& battle, Seq round_start);

}  // namespace riposte
