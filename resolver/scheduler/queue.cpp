#include "resolver/scheduler/queue.hpp"

#include <cassert>

#include "resolver/mechanics/cards.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/inputs.hpp"
#include "resolver/mechanics/joining.hpp"
#include "resolver/mechanics/projectiles.hpp"
#include "resolver/mechanics/roster.hpp"
#include "resolver/mechanics/views.hpp"
#include "resolver/mechanics/zones.hpp"
#include "resolver/scheduler/asking.hpp"
#include "resolver/scheduler/choice.hpp"
#include "resolver/scheduler/countdown.hpp"
#include "resolver/scheduler/ending.hpp"
#include "resolver/scheduler/intents.hpp"
#include "resolver/scheduler/invariants.hpp"
#include "resolver/scheduler/order.hpp"
#include "resolver/scheduler/phases.hpp"
#include "resolver/scheduler/rounds.hpp"
#include "resolver/scheduler/stack.hpp"
#include "resolver/scheduler/waves.hpp"

namespace riposte {
namespace {

using Step = Queue::Step;

[[gnu::noinline]] void log_time(Battle& battle, EventType type, Seq cause, UnitId source) {
  begin_event(battle, type, cause, source);
  publish(battle);
}

[[gnu::always_inline]] inline void mark_time(Battle& battle, EventType type, Seq cause, UnitId source) {
  if (!leave_out(battle, type, source)) log_time(battle, type, cause, source);
}

/// What comes between the queued steps: a new wave, or reserves for the fallen.
[[gnu::always_inline]] inline bool is_interlude_due(const Battle& battle) {
  return rarely(battle.field.wave_due) || is_time_to_replace(battle);
}

void play_interlude(Battle& battle) { battle.field.wave_due ? start_wave(battle) : replace_the_fallen(battle); }

/// Says whether anyone died, returned, came or went.
[[gnu::always_inline]] inline bool run_reactions(Battle& battle) {
  return rarely(!battle.stack.idle) && run_stack(battle);
}

/// Logs what the players may know ahead of the next step.
[[gnu::noinline]] void look_ahead(Battle& battle) {
  if (battle.field.has_intents) show_intents_after_step(battle);
  const Step next = battle.queue.next;
  const BattleRules& rules = battle.rules->battle;
  const bool may_be_asked = next == Step::kNextTurn || next == Step::kAct ||
                            (next == Step::kRoundStart && rules.choices == BattleRules::Choices::kRoundStart);
  if (rules.order.preview && may_be_asked) preview_order(battle);
}

/// Ends the battle if a side has won, or else logs what is known of the next step.
[[gnu::noinline]] void judge(Battle& battle, bool roster_changed) {
  if (rarely(battle.field.encounter != nullptr) && !battle.over()) check_objectives(battle);
  if (roster_changed && !battle.over()) {
    battle.may_have_gaps = battle.cache.has_bench;
    check_for_defeat(battle);
  }
  if (rarely(battle.field.looks_ahead) && !battle.over() && !is_interlude_due(battle)) look_ahead(battle);
}

/// A step that has waited for an answer can't tell whether the roster changed before that.
void finish_step(Battle& battle, bool has_waited = false) { judge(battle, run_reactions(battle) || has_waited); }

/// Queues the next step, and runs all the reactions to the one just taken. Says whether the next follows at once, with
/// everyone where they were. If not, `run` comes back to it when it is due.
[[gnu::always_inline]] inline bool go_on_to(Battle& battle, Step next, Course course) {
  battle.queue.next = next;
  const bool roster_changed = run_reactions(battle);
  if (rarely(roster_changed) || course == Course::kStepwise) {
    judge(battle, roster_changed);
    return false;
  }
  if (course == Course::kWithObjectives) {
    check_objectives(battle);
    if (battle.over()) return false;
  }
  // Only between rounds can an interlude fall due by itself.
  return next != Step::kNewRound || !is_interlude_due(battle);
}

/// Says whether the turn stays open: after a walk, or a skill that does not end it.
[[gnu::always_inline]] inline bool take_act(Battle& battle, Unit& actor, Course course) {
  Queue& queue = battle.queue;
  const bool is_first = !queue.has_acted();
  if (is_first && counts_down(battle, queue)) ++actor.acts;
  const bool is_plain = course == Course::kPlain && is_first && usually(!queue.is_extra_turn);
  if (!(is_plain && usually(act_plainly(battle, queue.actor, actor))) &&
      act(battle, queue.actor, queue.turn_start) == ActResult::kMoved)
    return queue.has_moved = true;
  if (usually(!queue.goes_on)) return false;
  queue.goes_on = false;
  if (++queue.open_acts < battle.rules->battle.max_acts) return true;
  warn(battle, word("act_limit"), Symbol::kNone);
  return false;
}

/// One turn, from wherever it stands. The actor's turn is over as soon as it is dead or off the field.
[[gnu::always_inline]] inline bool play_turn(Battle& battle, Course course) {
  Queue& queue = battle.queue;
  Unit* actor = queue.next == Step::kNextTurn ? nullptr : &battle.units[queue.actor];
  if (actor != nullptr && !actor->active()) return go_on_to(battle, Step::kNextTurn, course);
  switch (queue.next) {
    // 1. Any cut-in comes first. Then the next unit's turn starts, unless the round has no more.
    case Step::kNextTurn:
      if (course != Course::kPlain && battle.rules->has_cut_ins && cut_in(battle))
        return go_on_to(battle, Step::kNextTurn, course);
      if (!start_turn(battle, course)) return go_on_to(battle, Step::kFlight, course);
      actor = &battle.units[queue.actor];
      if (!go_on_to(battle, Step::kAct, course)) return false;
      [[fallthrough]];
    // 2. It casts, goes on with a cast in progress, or skips. While that leaves its turn open, it acts again.
    case Step::kAct:
      if (take_act(battle, *actor, course)) return go_on_to(battle, Step::kAct, course);
      if (!go_on_to(battle, Step::kTurnEnd, course)) return false;
      [[fallthrough]];
    // 3. Its turn ends, for triggers to hear.
    case Step::kTurnEnd:
      mark_time(battle, EventType::kTurnEnd, queue.turn_start, queue.actor);
      if (!counts_down(battle, queue)) break;
      if (!go_on_to(battle, Step::kTurnCountdown, course)) return false;
      [[fallthrough]];
    // 4. Its durations and cooldowns count down.
    default:
      assert(queue.next == Step::kTurnCountdown);
      if (has_turns_to_count(battle, *actor)) count_down_turn(battle, queue.actor, *actor, queue.turn_start);
  }
  return go_on_to(battle, Step::kNextTurn, course);
}

/// One step of a side's phase. It has the steps of a turn, but each is for all the side's units.
[[gnu::noinline]] bool play_phase(Battle& battle, Course course) {
  Queue& queue = battle.queue;
  const bool is_open = has_open_turns(battle);
  switch (queue.next) {
    // 1. Any cut-in comes first. Then every turn starts that is due, and so does an extra turn that an act has given.
    case Step::kNextTurn:
      if (battle.rules->has_cut_ins && cut_in(battle)) return go_on_to(battle, Step::kNextTurn, course);
      if (start_turn(battle, course)) {
        queue.phase.push_back(queue.turn());
        return go_on_to(battle, Step::kNextTurn, course);
      }
      return go_on_to(battle, is_open ? Step::kAct : (queue.phase.empty() ? Step::kFlight : Step::kTurnEnd), course);
    // 2. One unit acts.
    case Step::kAct:
      if (Turn* const turn = is_open ? turn_to_act_in(battle) : nullptr) {
        queue.turn() = *turn;
        queue.is_done = !take_act(battle, battle.units[queue.actor], course);
        *turn = queue.turn();
      }
      if (battle.rules->has_cut_ins) allow_cut_ins(battle);
      return go_on_to(battle, Step::kNextTurn, course);
    // 3. When none can, each turn ends and counts down, in the order that they started.
    case Step::kTurnEnd:
      queue.turn() = queue.phase.front();
      if (!queue.is_lost) mark_time(battle, EventType::kTurnEnd, queue.turn_start, queue.actor);
      return go_on_to(battle, Step::kTurnCountdown, course);
    default:
      if (!queue.phase.front().is_lost && counts_down(battle, queue))
        count_down_turn(battle, queue.actor, battle.units[queue.actor], queue.turn_start);
      queue.phase.erase(queue.phase.begin());
      return go_on_to(battle, queue.phase.empty() ? Step::kNextTurn : Step::kTurnEnd, course);
  }
}

[[gnu::noinline]] void start_battle(Battle& battle) {
  raise_reactions(battle, 0, battle.sink.events.front());
  if (!battle.cards.all.empty()) {
    for (const UnitId id : battle.unit_ids()) shuffle_starting_piles(battle, 0, id);
  }
  if (battle.field.has_ground_buffs) give_terrain_buffs(battle);
}

/// From the last turn of one round to the first of the next, from wherever it stands.
[[gnu::always_inline]] inline bool play_between_turns(Battle& battle, Course course) {
  switch (battle.queue.next) {
    case Step::kBattleStart: start_battle(battle); return go_on_to(battle, Step::kNewRound, course);
    // 1. Projectiles fly, an impact at a time. What has heard them comes before the round's end.
    case Step::kFlight:
      if ((rarely(!battle.field.projectiles.empty()) && fly_projectiles(battle)) || rarely(!battle.stack.idle))
        return go_on_to(battle, Step::kFlight, course);
      mark_time(battle, EventType::kRoundEnd, battle.queue.round_start, UnitId::kNone);
      if (!go_on_to(battle, Step::kRoundCountdown, course)) return false;
      [[fallthrough]];
    // 2. Durations in rounds count down.
    case Step::kRoundCountdown:
      if (has_rounds_to_count(battle)) count_down_round(battle, battle.queue.round_start);
      if (rarely(battle.round >= battle.rules->battle.max_rounds)) return go_on_to(battle, Step::kRoundLimit, course);
      if (!go_on_to(battle, Step::kNewRound, course)) return false;
      [[fallthrough]];
    // 3. The next round is counted, and the dead respawn.
    case Step::kNewRound:
      assert(broken_invariant(battle).empty());
      open_round(battle);
      if (rarely(battle.cache.has_respawns)) respawn_the_dead(battle);
      if (!go_on_to(battle, Step::kRoundStart, course)) return false;
      [[fallthrough]];
    // 4. Choices are declared, and the order is fixed.
    case Step::kRoundStart: start_round(battle, course); return go_on_to(battle, Step::kNextTurn, course);
    default: assert(battle.queue.next == Step::kRoundLimit); end_at_round_limit(battle);
  }
  return false;
}

bool is_in_a_turn(const Queue& queue) { return queue.next >= Step::kNextTurn && queue.next <= Step::kTurnCountdown; }

/// Takes steps for as long as each follows at once.
[[gnu::always_inline]] inline void play_on(Battle& battle, Course course) {
  const bool has_phases = course != Course::kPlain && battle.rules->battle.has_phases();
  while (is_in_a_turn(battle.queue) ? (has_phases ? play_phase(battle, course) : play_turn(battle, course))
                                    : play_between_turns(battle, course))
    continue;
}

/// The same steps as one function, with the course as a constant.
[[gnu::noinline, gnu::flatten]] void play_on_plainly(Battle& battle) {
  do {
    play_on(battle, Course::kPlain);
  } while (!battle.over() && !battle.field.looks_ahead && !is_interlude_due(battle));
}

[[gnu::noinline]] void play_on_in_full(Battle& battle, Course course) { play_on(battle, course); }

Course course_of(const Battle& battle, bool one_step) {
  if (one_step || battle.field.looks_ahead) return Course::kStepwise;
  if (battle.field.encounter != nullptr) return Course::kWithObjectives;
  return battle.rules->has_plain_turns && battle.questions.declared.empty() ? Course::kPlain : Course::kFree;
}

/// Takes steps and interludes until the battle is over, or with `one_step` just one.
[[gnu::noinline]] void take_steps(Battle& battle, bool one_step) {
  assert(!battle.over());
  if (battle.stack.asking.inputs != nullptr) {
    const Answer* answer = answer_of(battle.questions.open, battle.stack.asking.chooser);
    answer != nullptr ? finish_asking(battle, answer->inputs) : finish_asking(battle, {});
    return finish_step(battle, true);
  }
  do {
    if (is_interlude_due(battle)) {
      play_interlude(battle);
      battle.questions.open.clear();
      finish_step(battle);
    } else if (const Course course = course_of(battle, one_step); course == Course::kPlain) {
      play_on_plainly(battle);
    } else {
      play_on_in_full(battle, course);
    }
  } while (!one_step && !battle.over());
}

/// Says whether the work was finished. If not, the stack has the rest of it.
bool until_asked(const auto& work) {
  try {
    work();
    return true;
  } catch (const AnswerNeeded&) {
    return false;
  }
}

void cut_short(Battle& battle) {
  if (battle.next_seq > battle.bounds.last_seq && battle.bounds.last_round == battle.round + 1) ++battle.round;
  end_battle(battle, word("draw"), word("work_limit"));
}

void until_work_limit(Battle& battle, const auto& work) {
  try {
    work();
  } catch (const WorkLimitReached&) {
    cut_short(battle);
  }
}

void run_steps(Battle& battle, bool one_step) {
  until_work_limit(battle, [&] {
    Questions& questions = battle.questions;
    while (!battle.over()) {
      if (questions.any_commanded()) {
        if (questions.open.empty()) pose_questions(battle);
        if (questions.waiting()) break;
      }
      // Any step may need an answer, and an answer is for one step.
      const bool is_finished =
          until_asked([&] { take_steps(battle, one_step || questions.any_commanded() || !questions.open.empty()); });
      questions.open.clear();
      if (one_step && is_finished) return;
    }
    assert(broken_invariant(battle).empty());
  });
}

}  // namespace

Battle new_battle(const Setup& setup, const Dice& dice, const Bounds& bounds) {
  Battle battle{{.rules = setup.rules.get(), .dice = dice, .bounds = bounds, .setup = &setup, .first_dice = dice}};
  // It comes first, though what it shows is known only after the starting buffs, which may warn.
  begin_event(battle, EventType::kBattleStart, 0);
  // The limits on a request bound this much, and a result needs all its units.
  battle.work_left = work::kUnlimited;
  add_sides(battle);
  battle.watched_work_left = battle.work_left = bounds.work;
  std::size_t longest_id = battle.rules->longest_id;
  for (const Entrant& entrant : setup.entrants) longest_id = std::max(longest_id, entrant.id.size());
  battle.entry_work = work::of_entry(longest_id);
  battle.caps_may_have_moved = battle.rules->cap_movers != EventMask{};
  const ListenerMask cap_movers{{battle.rules->cap_movers}};
  battle.cache.listens.add(cap_movers);
  battle.cache.listens_to_others.add(cap_movers);
  // Its warnings are all logged, even when the battle is to stop at an earlier event.
  battle.bounds.last_seq = Bounds::kLastSeq;
  std::vector<UnitView>& views = battle.sink.views;
  until_work_limit(battle, [&] {
    outfit_sides(battle);
    for (const UnitId id : battle.unit_ids()) show_unit(battle, id);
  });
  while (views.size() < battle.units.size()) views.push_back(outline_of(battle, static_cast<UnitId>(views.size())));
  battle.sink.events.front().details = {0, static_cast<std::uint32_t>(views.size())};
  battle.bounds.last_seq = bounds.last_seq;
  if (!battle.over() && battle.next_seq > bounds.last_seq) cut_short(battle);
  return battle;
}

void run(Battle& battle) { run_steps(battle, false); }

bool run_one_step(Battle& battle) {
  run_steps(battle, true);
  return battle.over() || !battle.questions.waiting();
}

void run_aside(Battle& battle, const std::function<void()>& step) {
  battle.questions.open.clear();
  until_work_limit(battle, [&] {
    step();
    until_asked([&] { finish_step(battle); });
  });
}

}  // namespace riposte
