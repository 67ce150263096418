#include "resolver/scheduler/stack.hpp"

#include "resolver/mechanics/cards.hpp"
#include "resolver/mechanics/casting.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/movement.hpp"
#include "resolver/mechanics/triggers.hpp"

namespace riposte {
namespace {

/// Immediate reactions that no action has released go on top.
void end_step(Battle& battle, std::size_t immediate_floor, std::size_t deferred_floor) {
  release(battle, battle.stack.deferred, deferred_floor);
  release(battle, battle.stack.immediate, immediate_floor);
}

void end_frame(Battle& battle) {
  const Frame& frame = battle.stack.frames.back();
  battle.stack.picks.cut_back(frame.picks_floor);
  if (frame.is_step) end_step(battle, frame.immediate_floor, frame.deferred_floor);
  battle.stack.frames.pop_back();
}

void cut_chain(Battle& battle, const Reaction& reaction, const Context& context) {
  battle.stack.cut = true;
  begin_event(battle, EventType::kChainCut, context).names[Event::kOtherWord] = reaction.trigger->pointer;
  publish(battle);
}

[[gnu::noinline]] void start_reaction(Battle& battle) {
  Stack& stack = battle.stack;
  const Reaction reaction = stack.waiting.back();
  stack.waiting.pop_back();
  if (stack.cut) return;
  const Context context = reaction_context(battle, reaction);
  // A `before` trigger was checked and logged when it changed its event.
  const bool has_fired = reaction.trigger->moment.phase == Phase::kBefore;
  if (!has_fired && !may_fire(battle, reaction, context)) return;
  if (stack.reactions_run++ >= battle.rules->battle.max_chain) return cut_chain(battle, reaction, context);

  Frame& frame = stack.push(context, reaction.trigger->actions, {});
  frame.is_step = frame.self_by_default = true;
  if (!has_fired) fire(battle, reaction, frame.context);
  frame.tags = frame.context.tags;
}

void interrupt(Battle& battle, Frame& frame) {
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
void abandon_skill(Battle& battle) {
  while (!battle.stack.frames.empty() && battle.stack.frames.back().context.skill != nullptr) end_frame(battle);
}

std::int32_t count_hits(Battle& battle, const Action& action, const Context& context) {
  if (action.hits.is_constant() && action.hits.constant == kOne) return 1;
  const std::int64_t hits = evaluate_amount(battle, action.hits, context).whole();
  if (hits > limits::kHits) warn(battle, word("hit_limit"), action.pointer);
  return static_cast<std::int32_t>(std::min<std::int64_t>(hits, limits::kHits));
}

void begin_action(Battle& battle, Frame& frame) {
  const Action& action = **frame.next++;
  Context& context = frame.context;
  context.source = context[action.by];
  context.tags = frame.tags;
  frame.hits_left = 1;
  if (action.is_plain) return;
  if (!action.tags.empty()) {
    battle.spend_work(work::kKept);
    context.tags = battle.tag_links.size();
    battle.tag_links.push_back({&action.tags, frame.tags});
  }
  frame.hits_left = count_hits(battle, action, context);
  if (frame.hits_left == 0) battle.spend_work(work::kAction);
}

void begin_hit(Battle& battle, Frame& frame, const Action& action) {
  --frame.hits_left;
  battle.stack.picks.cut_back(frame.picks_floor);
  const bool by_default = action.to.kind == Selector::Kind::kDefault;
  if (action.reach == Action::Reach::kOnce || (by_default && frame.self_by_default)) {
    frame.remaining = battle.stack.pick(frame.context.self());
  } else {
    frame.remaining = by_default ? frame.defaults : select_for_action(battle, action.to, frame.context);
    if (action.push_cells != nullptr) frame.remaining = order_for_push(battle, action, frame.context, frame.remaining);
  }
  if (frame.remaining.empty()) battle.spend_work(work::kAction);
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

void apply_to_next(Battle& battle, Frame& frame, const Action& action) {
  const UnitId target = battle.stack.picks[frame.remaining.begin++];
  battle.spend_work(work::kAction + work::of_scan(battle.units[target].size));
  if (!is_within_reach(battle, frame.context, action, battle.units[target])) return;
  frame.context[Who::kTarget] = target;
  if (action.is_plain || holds(battle, action.condition, frame.context)) action.apply(battle, frame.context);
}

/// Works on the top frame until it ends, or something goes on top of it.
void advance(Battle& battle) {
  Stack& stack = battle.stack;
  Frame& frame = stack.frames.back();
  if (std::exchange(frame.interrupted, false) && has_lost_caster(battle, frame)) return abandon_skill(battle);
  const std::size_t height = stack.frames.size();
  do {
    if (stack.immediate.size() > frame.immediate_floor) return interrupt(battle, frame);
    while (frame.remaining.empty()) {
      while (frame.hits_left == 0) {
        if (frame.next == frame.end) return end_frame(battle);
        begin_action(battle, frame);
      }
      begin_hit(battle, frame, frame.action());
    }
    apply_to_next(battle, frame, frame.action());
  } while (stack.frames.size() == height);
}

}  // namespace

void run_stack(Battle& battle) {
  Stack& stack = battle.stack;
  for (;;) {
    if (stack.waiting.size() > (stack.frames.empty() ? 0 : stack.frames.back().waiting_floor)) {
      start_reaction(battle);
    } else if (!stack.frames.empty()) {
      advance(battle);
    } else if (!stack.immediate.empty() || !stack.deferred.empty()) {
      end_step(battle, 0, 0);
    } else if (battle.cards.in_play.card != CardId::kNone) {
      put_away_card(battle);
    } else {
      break;
    }
  }
  stack.picks.clear();
  stack.lets.clear();
  stack.inputs.clear();
  stack.diversions.clear();
  stack.idle = true;
}

}  // namespace riposte
