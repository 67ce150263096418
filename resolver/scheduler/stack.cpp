#include "resolver/scheduler/stack.hpp"

#include "resolver/mechanics/cards.hpp"
#include "resolver/mechanics/casting.hpp"
#include "resolver/mechanics/death_check.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/movement.hpp"
#include "resolver/mechanics/roster.hpp"
#include "resolver/mechanics/triggers.hpp"

namespace riposte {
namespace {

/// Immediate reactions that no action has released go on top.
[[gnu::always_inline]] inline void end_step(Battle& battle, std::size_t immediate_floor, std::size_t deferred_floor) {
  release(battle, battle.stack.deferred, deferred_floor);
  release(battle, battle.stack.immediate, immediate_floor);
}

[[gnu::always_inline]] inline void end_frame(Battle& battle) {
  const Frame& frame = battle.stack.frames.back();
  battle.stack.picks.cut_back(frame.picks_floor);
  if (frame.is_step) end_step(battle, frame.immediate_floor, frame.deferred_floor);
  battle.stack.frames.pop_back();
}

[[gnu::noinline]] void interrupt(Battle& battle, Frame& frame) {
  const Unit& caster = battle.units[frame.context.self()];
  // A projectile does not depend on its caster.
  frame.interrupted = frame.context.skill != nullptr && frame.context.frozen == UnitId::kNone;
  frame.was_active = caster.active();
  frame.was_stunned = battle.stunned(caster);
  release(battle, battle.stack.immediate, frame.immediate_floor);
}

bool has_lost_caster(const Battle& battle, const Frame& frame) {
  const Unit& caster = battle.units[frame.context.self()];
  return (frame.was_active && !caster.active()) || (!frame.was_stunned && battle.stunned(caster));
}

/// Ends the skill, and the skills that cast it. A trigger's own actions go on.
[[gnu::noinline]] void abandon_skill(Battle& battle) {
  while (!battle.stack.frames.empty() && battle.stack.frames.back().context.skill != nullptr) end_frame(battle);
}

std::int32_t count_hits(Battle& battle, const Action& action, const Context& context) {
  if (action.hits.is_constant() && action.hits.constant == kOne) return 1;
  const std::int64_t hits = evaluate_amount(battle, action.hits, context).whole();
  if (hits > limits::kHits) warn(battle, word("hit_limit"), action.pointer);
  return static_cast<std::int32_t>(std::min<std::int64_t>(hits, limits::kHits));
}

[[gnu::noinline]] void begin_action(Battle& battle, Frame& frame, const Action& action) {
  if (!action.tags.empty()) {
    battle.spend_work(work::kKept);
    frame.context.tags = battle.tag_links.size();
    battle.tag_links.push_back({&action.tags, frame.tags});
  }
  frame.hits_left = count_hits(battle, action, frame.context);
  if (frame.hits_left == 0) battle.spend_work(work::kAction);
}

[[gnu::noinline]] void begin_hit(Battle& battle, Frame& frame, const Action& action) {
  --frame.hits_left;
  battle.show_progress();
  battle.stack.picks.cut_back(frame.picks_floor);
  const bool by_default = action.to.kind == Selector::Kind::kDefault;
  if (action.reach == Action::Reach::kOnce) {
    frame.remaining = battle.stack.pick(frame.context.self());
  } else if (by_default && frame.only_default != UnitId::kNone) {
    frame.remaining = battle.stack.pick(frame.only_default);
  } else {
    frame.remaining = by_default ? frame.defaults : select_for_action(battle, action.to, frame.context);
    if (action.push_cells != nullptr) frame.remaining = order_for_push(battle, action, frame.context, frame.remaining);
  }
  if (frame.remaining.empty()) battle.spend_work(work::kAction);
}

/// Moves on to the next unit that one of the frame's actions is for. None at its end.
[[gnu::always_inline]] inline UnitId next_target(Battle& battle, Frame& frame) {
  for (;;) {
    if (!frame.remaining.empty()) {
      battle.show_progress();
      return battle.stack.picks[frame.remaining.begin++];
    }
    if (frame.hits_left > 0) {
      begin_hit(battle, frame, frame.action());
      continue;
    }
    if (frame.next == frame.end) return UnitId::kNone;
    const Action& action = **frame.next++;
    frame.context.source = frame.context[action.by];
    frame.context.tags = frame.tags;
    if (action.finding == Action::Finding::kNamed) return frame.context[action.who];
    if (action.finding == Action::Finding::kDefault && frame.only_default != UnitId::kNone) return frame.only_default;
    begin_action(battle, frame, action);
  }
}

/// Its own side's bench is within an action's reach, and the other's only when a selector asks for it.
[[gnu::noinline]] bool is_within_reach(const Battle& battle, const Context& context, const Action& action,
                                       const Unit& target) {
  if (target.active()) return action.reach != Action::Reach::kEachDead;
  if (action.reach == Action::Reach::kOnce) return true;
  const bool as_dying = action.reach == Action::Reach::kEachLivingOrDying && target.life == Life::kDying;
  if (!as_dying && target.alive() == (action.reach == Action::Reach::kEachDead)) return false;
  if (target.place != Place::kBench) return target.place == Place::kField;
  const bool by_skill = action.to.kind == Selector::Kind::kDefault && context.skill != nullptr;
  return target.side == battle.units[context.self()].side || !target.alive() ||
         (by_skill ? context.skill->target : action.to).looks(Among::kBench);
}

[[gnu::always_inline]] inline void apply_to(Battle& battle, Context& context, const Action& action, UnitId id) {
  const Unit& target = battle.units[id];
  battle.spend_work(work::kAction + work::of_scan(target.size));
  if ((!target.active() || action.reach == Action::Reach::kEachDead) &&
      !is_within_reach(battle, context, action, target))
    return;
  context[Who::kTarget] = id;
  if (!action.has_condition || holds(battle, action.condition, context)) action.apply(battle, context);
}

/// Works on whichever frame is on top, until there is none or reactions may be waiting.
[[gnu::always_inline]] inline void run_frames(Battle& battle) {
  Stack& stack = battle.stack;
  for (;;) {
    Frame& frame = stack.frames.back();
    if (stack.immediate.size() > frame.immediate_floor) return interrupt(battle, frame);
    if (const UnitId target = next_target(battle, frame); target != UnitId::kNone) {
      apply_to(battle, frame.context, frame.action(), target);
      continue;
    }
    const bool is_step = frame.is_step;
    end_frame(battle);
    if (is_step || stack.frames.empty()) return;
  }
}

[[gnu::always_inline]] inline void empty_the_stack(Battle& battle) {
  Stack& stack = battle.stack;
  for (;;) {
    if (stack.frames.empty() && stack.waiting.empty()) {
      end_step(battle, 0, 0);
      if (!stack.waiting.empty()) continue;
      if (battle.cards.in_play.card == CardId::kNone) break;
      put_away_card(battle);
    } else if (stack.frames.empty() || stack.waiting.size() > stack.frames.back().waiting_floor) {
      start_reaction(battle);
    } else if (Frame& frame = stack.frames.back();
               std::exchange(frame.interrupted, false) && has_lost_caster(battle, frame)) {
      abandon_skill(battle);
    } else {
      run_frames(battle);
    }
  }
  stack.picks.clear();
  stack.lets.clear();
  stack.inputs.clear();
  stack.diversions.clear();
  stack.idle = true;
}

}  // namespace

[[gnu::noinline]] bool run_stack(Battle& battle) {
  Stack& stack = battle.stack;
  bool roster_changed = false;
  do {
    empty_the_stack(battle);
    while (stack.idle && (battle.roster_changed || stack.death_check.is_due)) {
      roster_changed |= battle.roster_changed;
      battle.roster_changed ? settle_roster(battle) : continue_death_check(battle);
    }
  } while (!stack.idle);
  stack.reactions_run = 0;
  stack.cut = false;
  stack.drafts.clear();
  stack.firings.clear();
  return roster_changed;
}

}  // namespace riposte
