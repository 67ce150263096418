#pragma once

#include "resolver/scheduler/course.hpp"
#include "resolver/state/battle.hpp"

namespace riposte {

/// Counts the new round, so that choices for it can be made. Nothing is logged yet.
void open_round(Battle& battle);

/// Takes any declarations, fixes the order and logs `round_start`.
void start_round(Battle& battle, Course course);

/// Finds who is next and logs `turn_start`. False when the round has no more turns.
bool start_turn(Battle& battle, Course course);

/// Whether the next queued step is to fill positions from the bench.
[[gnu::always_inline]] inline bool is_time_to_replace(const Battle& battle) {
  using Replace = BattleRules::Replace;
  const Replace replace = battle.rules->battle.replace;
  return rarely(battle.may_have_gaps) && (replace == Replace::kAtOnce || (replace == Replace::kRoundEnd &&
                                                                          battle.queue.next == Queue::Step::kNewRound));
}

/// Fills from the bench the positions of those who have died or fled.
void replace_the_fallen(Battle& battle);

/// Lets every unit cut in once more.
void allow_cut_ins(Battle& battle);

/// Whose turn would come if nobody cut in, or none at the round's end. It changes nothing but the work.
UnitId who_acts_next(Battle& battle);

}  // namespace riposte
