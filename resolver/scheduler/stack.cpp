#include "resolver/scheduler/stack.hpp"

#include "resolver/actions/all.hpp"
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

[[gnu::always_inline]] inline void end_frame(Battle& battle, const Frame& frame) {
  battle.stack.picks.cut_back(frame.picks_floor);
  if (frame.is_step) end_step(battle, frame.immediate_floor, frame.deferred_floor);
  battle.stack.frames.pop_back();
}

[[gnu::noinline]] void interrupt(Battle& battle, Frame& frame) {
  const Unit& caster = battle.units[frame.context.self()];
  frame.is_interrupted = true;
  frame.was_active = caster.active();
  frame.was_stunned = battle.stunned(caster);
  frame.waiting_floor = battle.stack.waiting.size();
  release(battle, battle.stack.immediate, frame.immediate_floor);
}

/// A projectile does not depend on its caster.
bool has_lost_caster(const Battle& battle, const Frame& frame) {
  if (frame.context.skill == nullptr || frame.context.frozen != UnitId::kNone) return false;
  const Unit& caster = battle.units[frame.context.self()];
  return (frame.was_active && !caster.active()) || (!frame.was_stunned && battle.stunned(caster));
}

/// Ends the skill, and the skills that cast it. A trigger's own actions go on.
[[gnu::noinline]] void abandon_skill(Battle& battle) {
  const std::vector<Frame>& frames = battle.stack.frames;
  while (!frames.empty() && frames.back().context.skill != nullptr) end_frame(battle, frames.back());
}

std::int32_t count_hits(Battle& battle, const Action& action, const Context& context) {
  if (action.hits.is_constant() && action.hits.constant == kOne) return 1;
  const std::int64_t hits = evaluate_amount(battle, action.hits, context).whole();
  if (hits > limits::kHits) warn(battle, word("hit_limit"), action.pointer);
  return static_cast<std::int32_t>(std::min<std::int64_t>(hits, limits::kHits));
}

/// For one that has several hits or units, or tags.
void begin_action(Battle& battle, Frame& frame, const Action& action) {
  frame.is_in_action = true;
  frame.tags = frame.context.tags;
  if (!action.tags.empty()) {
    battle.spend_work(work::kKept);
    frame.context.tags = battle.tag_links.size();
    battle.tag_links.push_back({&action.tags, frame.tags});
  }
  frame.hits_left = count_hits(battle, action, frame.context);
  if (frame.hits_left == 0) battle.spend_work(work::kAction);
}

[[gnu::noinline]] Slice select_units(Battle& battle, const Frame& frame, const Action& action) {
  const bool by_default = action.to.kind == Selector::Kind::kDefault;
  const Slice units = by_default ? frame.defaults : select_for_action(battle, action.to, frame.context);
  return action.push_cells != nullptr ? order_for_push(battle, action, frame.context, units) : units;
}

[[gnu::always_inline]] inline void begin_hit(Battle& battle, Frame& frame, const Action& action) {
  --frame.hits_left;
  battle.show_progress();
  battle.stack.picks.cut_back(frame.picks_floor);
  const bool by_default = action.to.kind == Selector::Kind::kDefault;
  if (action.reach == Action::Reach::kOnce) {
    frame.remaining = battle.stack.pick(frame.context.self());
  } else if (by_default && frame.only_default != UnitId::kNone) {
    frame.remaining = battle.stack.pick(frame.only_default);
  } else {
    frame.remaining = by_default && action.push_cells == nullptr ? frame.defaults : select_units(battle, frame, action);
  }
  if (frame.remaining.empty()) battle.spend_work(work::kAction);
}

/// The next unit that the action under way is for, or none once it has ended.
[[gnu::always_inline]] inline UnitId next_target(Battle& battle, Frame& frame) {
  while (frame.remaining.empty()) {
    if (frame.hits_left == 0) {
      frame.is_in_action = false;
      frame.context.tags = frame.tags;
      return UnitId::kNone;
    }
    begin_hit(battle, frame, frame.action());
  }
  battle.show_progress();
  return battle.stack.picks[frame.remaining.begin++];
}

/// Its own side's bench is within an action's reach, and the other's only when a selector asks for it.
bool is_within_reach(const Battle& battle, const Context& context, const Action& action, const Unit& target) {
  if (target.active()) return action.reach != Action::Reach::kEachDead;
  if (action.reach == Action::Reach::kOnce) return true;
  const bool as_dying = action.reach == Action::Reach::kEachLivingOrDying && target.life == Life::kDying;
  if (!as_dying && target.alive() == (action.reach == Action::Reach::kEachDead)) return false;
  if (target.place != Place::kBench) return target.place == Place::kField;
  const bool by_skill = action.to.kind == Selector::Kind::kDefault && context.skill != nullptr;
  return target.side == battle.units[context.self()].side || !target.alive() ||
         (by_skill ? context.skill->target : action.to).looks(Among::kBench);
}

[[gnu::noinline]] bool is_meant_for_target(Battle& battle, const Context& context, const Action& action) {
  return is_within_reach(battle, context, action, battle.units[context.target()]) &&
         holds(battle, action.condition, context);
}

[[gnu::always_inline]] inline void apply_to(Battle& battle, Context& context, const Action& action, UnitId id) {
  const Unit& target = battle.units[id];
  battle.spend_work(work::kAction + work::of_scan(target.size));
  context[Who::kTarget] = id;
  if ((usually(target.active()) && usually(!action.is_choosy)) || is_meant_for_target(battle, context, action))
    actions::All::apply(action, battle, context);
}

/// Moves on to a frame's next action. Gives its unit, if it has just one that needs no search.
[[gnu::always_inline]] inline UnitId take_next_action(Frame& frame) {
  const Action& action = **frame.next++;
  frame.context.source = frame.context[action.by];
  if (rarely(action.finding == Action::Finding::kSelected)) return UnitId::kNone;
  return *(action.finding == Action::Finding::kNamed ? &frame.context[action.who] : &frame.only_default);
}

/// The next unit of the action that was last taken, or of one after it. None if the frame has no more.
[[gnu::noinline]] UnitId search_for_target(Battle& battle, Frame& frame) {
  for (;;) {
    if (!frame.is_in_action) begin_action(battle, frame, frame.action());
    UnitId target = next_target(battle, frame);
    if (target != UnitId::kNone || frame.next == frame.end) return target;
    target = take_next_action(frame);
    if (target != UnitId::kNone) return target;
  }
}

/// Works on whichever frame is on top, until that ends or is interrupted.
[[gnu::always_inline]] inline void run_frames(Battle& battle) {
  Stack& stack = battle.stack;
  for (;;) {
    Frame& frame = stack.frames.back();
    if (rarely(stack.immediate.size() > frame.immediate_floor)) return interrupt(battle, frame);
    UnitId target = UnitId::kNone;
    if (usually(!frame.is_in_action)) {
      if (frame.next == frame.end) return end_frame(battle, frame);
      target = take_next_action(frame);
    }
    if (rarely(target == UnitId::kNone)) {
      target = search_for_target(battle, frame);
      if (target == UnitId::kNone) return end_frame(battle, frame);
    }
    apply_to(battle, frame.context, frame.action(), target);
  }
}

void empty_the_stack(Battle& battle) {
  Stack& stack = battle.stack;
  for (;;) {
    if (stack.frames.empty()) {
      if ((stack.waiting.size() | stack.deferred.size() | stack.immediate.size()) == 0) {
        if (usually(battle.cards.in_play.card == CardId::kNone)) break;
        put_away_card(battle);
        continue;
      }
      if (stack.waiting.empty()) end_step(battle, 0, 0);
    } else if (Frame& frame = stack.frames.back(); usually(!frame.is_interrupted)) {
      run_frames(battle);
      continue;
    } else if (stack.waiting.size() == frame.waiting_floor) {
      frame.is_interrupted = false;
      if (rarely(has_lost_caster(battle, frame))) abandon_skill(battle);
      continue;
    }
    start_reaction(battle);
  }
  stack.picks.clear();
  if (rarely(!stack.lets.empty())) stack.lets.clear();
  if (rarely(!stack.inputs.empty())) stack.inputs.clear();
  stack.diversions.clear();
  stack.idle = true;
}

[[gnu::always_inline]] inline bool has_more_to_settle(const Stack& stack) {
  return stack.roster_changed || rarely(stack.death_check.is_due);
}

/// Goes on until something is on the stack again. Says whether the roster had changed.
bool settle_what_is_left(Battle& battle) {
  Stack& stack = battle.stack;
  bool roster_changed = false;
  do {
    roster_changed |= stack.roster_changed;
    usually(stack.roster_changed) ? settle_roster(battle) : continue_death_check(battle);
  } while (stack.idle && rarely(has_more_to_settle(stack)));
  return roster_changed;
}

}  // namespace

[[gnu::noinline, gnu::flatten]] bool run_stack(Battle& battle) {
  Stack& stack = battle.stack;
  bool roster_changed = false;
  do {
    empty_the_stack(battle);
    if (!has_more_to_settle(stack)) break;
    roster_changed |= settle_what_is_left(battle);
  } while (!stack.idle);
  stack.reactions_run = 0;
  stack.cut = false;
  stack.drafts.clear();
  stack.firings.clear();
  return roster_changed;
}

}  // namespace riposte
