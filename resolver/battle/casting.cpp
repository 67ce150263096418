#include "resolver/battle/casting.hpp"

#include "resolver/battle/evaluate.hpp"
#include "resolver/battle/events.hpp"
#include "resolver/battle/health.hpp"

namespace riposte {
namespace {

void pay(Battle& battle, Context context) {
  context[Who::kTarget] = context.self();
  for (const auto& [resource, cost] : context.skill->cost) {
    change_resource(battle, context, resource, -evaluate_amount(battle, cost, context));
  }
}

/// Keeps the targets that are hit.
Slice roll_accuracy(Battle& battle, Context context, Slice targets) {
  const Formula& accuracy = context.skill->accuracy;
  if (accuracy.is_constant() && accuracy.constant >= kOne) return targets;
  std::vector<UnitId>& picks = battle.stack.picks;
  Slice hit{targets.begin, targets.begin};
  for (std::uint32_t i = targets.begin; i < targets.end; ++i) {
    context[Who::kTarget] = picks[i];
    const Fixed chance = evaluate(battle, accuracy, context);
    if (battle.dice.chance(chance)) {
      picks[hit.end++] = picks[i];
    } else {
      begin_event(battle, EventType::kMiss, context).target = picks[i];
      publish(battle);
    }
  }
  return hit;
}

}  // namespace

void start_cast(Battle& battle, Context context, Slice targets, Payment payment) {
  // Pushed first, so that the cast's immediate reactions are the frame's own and run before its first action.
  Frame& frame = battle.stack.push(context, context.skill->actions, targets);
  Event& event = begin_event(battle, EventType::kCast, context);
  for (std::uint32_t i = targets.begin; i < targets.end; ++i)
    add_detail(battle, event, {.unit = battle.stack.picks[i]});
  frame.context.cause = publish(battle);
  if (payment == Payment::kPaid) pay(battle, frame.context);
  frame.defaults = roll_accuracy(battle, frame.context, targets);
  if (frame.defaults.empty()) frame.next_action = frame.actions->size();
}

void fizzle(Battle& battle, const Context& context, const Skill& skill, Symbol reason) {
  Event& event = begin_event(battle, EventType::kFizzle, context);
  event.source = context.self();
  event.names[Event::kSkill] = skill.id;
  event.names[Event::kWord] = reason;
  publish(battle);
}

}  // namespace riposte
