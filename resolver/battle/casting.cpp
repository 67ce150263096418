#include "resolver/battle/casting.hpp"

#include "resolver/battle/evaluate.hpp"
#include "resolver/battle/events.hpp"
#include "resolver/battle/health.hpp"
#include "resolver/battle/hearing.hpp"
#include "resolver/battle/skills.hpp"

namespace riposte {
namespace {

void pay(Battle& battle, Context context) {
  Unit& caster = battle.units[context.self()];
  context[Who::kTarget] = context.self();
  // Every cost is worked out before any is paid, as it was when the skill was found usable.
  std::vector<Fixed>& costs = battle.amounts;
  costs.clear();
  for (const auto& [resource, cost] : context.skill->cost) costs.push_back(evaluate_amount(battle, cost, context));
  for (std::size_t i = 0; i < costs.size(); ++i) {
    const ResourceId resource = context.skill->cost[i].first;
    if (resource == ResourceId::kHp) {
      pay_hp(battle, context, costs[i]);
    } else {
      change_resource(battle, context, resource, -costs[i]);
    }
  }
  KnownSkill* const known = find_skill(caster, context.skill->id);
  if (known == nullptr) return;
  known->cooldown = context.skill->cooldown;
  known->set_in_act = caster.acts;
  if (known->charges <= 0) return;
  --known->charges;
  log_skill_changed(battle, context, context.self(), *known);
}

void list_targets(Battle& battle, Event& event, Slice targets) {
  for (std::uint32_t i = targets.begin; i < targets.end; ++i)
    add_detail(battle, event, {.unit = battle.stack.picks[i]});
}

bool is_cancelled(Battle& battle, const Context& context, Slice targets) {
  if (!battle.ears.hear(Phase::kBefore, EventType::kCast)) return false;
  Event& draft = begin_draft(battle, EventType::kCast, context);
  draft.target = UnitId::kNone;
  list_targets(battle, draft, targets);
  return !intercept(battle);
}

/// Says whether the skill reaches the context's target, which a `before` trigger may change.
bool reaches_target(Battle& battle, Context& context) {
  const Fixed chance = evaluate(battle, context.skill->accuracy, context);
  if (!battle.dice.chance(chance)) return false;
  if (!battle.ears.hear(Phase::kBefore, EventType::kHit)) return true;
  begin_draft(battle, EventType::kHit, context);
  const bool lands = intercept(battle);
  context[Who::kTarget] = draft_of(battle).target;
  return lands;
}

/// Keeps the targets that are hit.
Slice roll_hits(Battle& battle, Context context, Slice targets) {
  Slice hit{targets.begin, targets.begin};
  for (std::uint32_t i = targets.begin; i < targets.end; ++i) {
    context[Who::kTarget] = battle.stack.picks[i];
    if (reaches_target(battle, context)) {
      battle.stack.picks[hit.end++] = context.target();
    } else {
      begin_event(battle, EventType::kMiss, context).target = context.target();
      publish(battle);
    }
  }
  return hit;
}

}  // namespace

void start_cast(Battle& battle, Context context, Slice targets, Payment payment) {
  // Pushed first, so that the cast's immediate reactions are the frame's own and run before its first action.
  Frame& frame = battle.stack.push(context, context.skill->actions, {});
  if (is_cancelled(battle, context, targets)) {
    fizzle(battle, context, *context.skill, word("cancelled"));
  } else {
    list_targets(battle, begin_event(battle, EventType::kCast, context), targets);
    frame.context.cause = publish(battle);
    if (payment == Payment::kPaid) pay(battle, frame.context);
    frame.defaults = roll_hits(battle, frame.context, targets);
  }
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
