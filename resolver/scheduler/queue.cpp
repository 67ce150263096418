#include "resolver/scheduler/queue.hpp"

#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/joining.hpp"
#include "resolver/mechanics/projectiles.hpp"
#include "resolver/mechanics/roster.hpp"
#include "resolver/mechanics/views.hpp"
#include "resolver/scheduler/asking.hpp"
#include "resolver/scheduler/choice.hpp"
#include "resolver/scheduler/countdown.hpp"
#include "resolver/scheduler/ending.hpp"
#include "resolver/scheduler/rounds.hpp"
#include "resolver/scheduler/stack.hpp"
#include "resolver/scheduler/waves.hpp"

namespace riposte {
namespace {

using Step = Queue::Step;

[[gnu::always_inline]] inline void mark_time(Battle& battle, EventType type, Seq cause, UnitId source) {
  if (leave_out(battle, type)) return;
  begin_event(battle, type, cause, source);
  publish(battle);
}

[[gnu::always_inline]] inline Step go_to_next_turn(Battle& battle) {
  if (battle.rules->has_cut_ins && cut_in(battle)) return Step::kNextTurn;
  return start_turn(battle) ? Step::kAct : Step::kFlight;
}

[[gnu::always_inline]] inline Step end_round(Battle& battle) {
  if (fly_projectiles(battle)) return Step::kFlight;
  // What has heard them fly comes before the round's end.
  if (!battle.stack.idle) return Step::kFlight;
  mark_time(battle, EventType::kRoundEnd, battle.queue.round_start, UnitId::kNone);
  return Step::kRoundCountdown;
}

[[gnu::always_inline]] inline Step go_on_with_turn(Battle& battle, Step step) {
  Queue& queue = battle.queue;
  Unit& actor = battle.units[queue.actor];
  if (!actor.active()) return Step::kNextTurn;
  const bool counts = !queue.is_extra_turn || battle.rules->battle.extra_turns_count_down;
  switch (step) {
    case Step::kAct:
      if (counts && !queue.has_moved) ++actor.acts;
      if (act(battle, queue.actor, queue.turn_start) == ActResult::kDone) return Step::kTurnEnd;
      queue.has_moved = true;
      return Step::kAct;
    case Step::kTurnEnd:
      mark_time(battle, EventType::kTurnEnd, queue.turn_start, queue.actor);
      return counts ? Step::kTurnCountdown : Step::kNextTurn;
    default: count_down_turn(battle, queue.actor, queue.turn_start); return Step::kNextTurn;
  }
}

/// What comes between the queued steps: a new wave, or reserves for the fallen.
[[gnu::always_inline]] inline bool is_interlude_due(const Battle& battle) {
  return battle.field.wave_due || is_time_to_replace(battle);
}

void play_interlude(Battle& battle) { battle.field.wave_due ? start_wave(battle) : replace_the_fallen(battle); }

/// Gives the step after it.
[[gnu::always_inline]] inline Step take_step(Battle& battle, Step step) {
  switch (step) {
    case Step::kBattleStart: raise_reactions(battle, 0); return Step::kNewRound;
    case Step::kNewRound:
      open_round(battle);
      respawn_the_dead(battle);
      return Step::kRoundStart;
    case Step::kRoundStart: start_round(battle); return Step::kNextTurn;
    case Step::kNextTurn: return go_to_next_turn(battle);
    case Step::kFlight: return end_round(battle);
    case Step::kRoundCountdown:
      count_down_round(battle, battle.queue.round_start);
      return battle.round < battle.rules->battle.max_rounds ? Step::kNewRound : Step::kRoundLimit;
    case Step::kRoundLimit: end_at_round_limit(battle); return Step::kRoundLimit;
    default: return go_on_with_turn(battle, step);
  }
}

/// Says whether anyone died, returned, came or went.
bool run_reactions(Battle& battle) {
  if (battle.stack.idle && !battle.roster_changed) return false;
  run_stack(battle);
  const bool roster_changed = battle.roster_changed;
  while (battle.roster_changed) {
    settle_roster(battle);
    if (!battle.stack.idle) run_stack(battle);
  }
  battle.stack.reactions_run = 0;
  battle.stack.cut = false;
  battle.stack.drafts.resize(1);
  return roster_changed;
}

[[gnu::noinline]] void finish_step(Battle& battle) {
  const bool roster_changed = run_reactions(battle);
  if (battle.field.encounter != nullptr && !battle.over()) check_objectives(battle);
  if (!roster_changed || battle.over()) return;
  battle.may_have_gaps = battle.cache.has_bench;
  check_for_defeat(battle);
}

/// Takes these steps for as long as each is the next. Each is compiled for its own case, which spares most of the
/// choosing among them.
template <Step step, Step... later>
[[gnu::always_inline]] inline void take_steps(Battle& battle) {
  const Step next = battle.queue.next = take_step(battle, step);
  if (!battle.stack.idle || battle.roster_changed || battle.field.encounter != nullptr) {
    finish_step(battle);
    if (battle.over() || is_interlude_due(battle)) return;
  }
  if constexpr (sizeof...(later) > 0) {
    if (next == std::array{later...}.front()) take_steps<later...>(battle);
  }
}

[[gnu::noinline]] void take_any_step(Battle& battle) {
  if (is_interlude_due(battle)) {
    play_interlude(battle);
  } else {
    battle.queue.next = take_step(battle, battle.queue.next);
  }
  battle.questions.open.clear();
  finish_step(battle);
}

void run_unattended(Battle& battle) {
  while (!battle.over()) {
    const Step next = battle.queue.next;
    if (is_interlude_due(battle) || (next != Step::kNextTurn && next != Step::kFlight && next != Step::kNewRound)) {
      take_any_step(battle);
    } else if (next == Step::kNextTurn) {
      take_steps<Step::kNextTurn, Step::kAct, Step::kTurnEnd, Step::kTurnCountdown>(battle);
    } else if (next == Step::kFlight) {
      take_steps<Step::kFlight, Step::kRoundCountdown>(battle);
    } else {
      take_steps<Step::kNewRound, Step::kRoundStart>(battle);
    }
  }
}

void until_work_limit(Battle& battle, const auto& work) {
  try {
    work();
  } catch (const WorkLimitReached&) {
    end_battle(battle, word("draw"), word("work_limit"));
  }
}

}  // namespace

Battle new_battle(const Setup& setup, const Dice& dice) {
  Battle battle{{.setup = &setup, .rules = setup.rules.get(), .dice = dice, .first_dice = dice}};
  // It comes first, though what it shows is known only after the starting buffs, which may warn.
  begin_event(battle, EventType::kBattleStart, 0);
  add_sides(battle);
  until_work_limit(battle, [&] { outfit_sides(battle); });
  for (const UnitId id : battle.unit_ids()) battle.sink.views.push_back(view_of(battle, id));
  battle.sink.events.front().details = {0, static_cast<std::uint32_t>(battle.sink.views.size())};
  return battle;
}

void run(Battle& battle) {
  until_work_limit(battle, [&] {
    Questions& questions = battle.questions;
    if (!questions.any_commanded() && questions.open.empty()) return run_unattended(battle);
    while (!battle.over()) {
      if (questions.any_commanded()) {
        if (questions.open.empty()) pose_questions(battle);
        if (questions.waiting()) return;
      }
      take_any_step(battle);
    }
  });
}

void run_aside(Battle& battle, const std::function<void()>& step) {
  battle.questions.open.clear();
  until_work_limit(battle, [&] {
    step();
    finish_step(battle);
  });
}

}  // namespace riposte
