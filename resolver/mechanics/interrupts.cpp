#include "resolver/mechanics/interrupts.hpp"

#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/health.hpp"
#include "resolver/mechanics/skills.hpp"

namespace riposte {
namespace {

bool can_be_interrupted(const CastInProgress& casting) {
  return !casting.paused &&
         (casting.stage == CastInProgress::Stage::kWindup || casting.stage == CastInProgress::Stage::kChannel);
}

void refund(Battle& battle, const Context& context, const CastInProgress& lost) {
  const Interruption& rule = lost.skill->timing.interruption;
  for (std::size_t i = 0; i < lost.paid.size() && rule.refund; ++i) {
    const ResourceId resource = lost.skill->cost[i].first;
    if (resource == ResourceId::kHp) {
      restore_hp(battle, context, lost.paid[i] * rule.refund);
    } else {
      change_resource(battle, context, resource, lost.paid[i] * rule.refund);
    }
  }
  KnownSkill* const known = find_skill(battle.units[context.self()], lost.skill->id);
  if (!rule.refund_cooldown || known == nullptr || lost.card != CardId::kNone) return;
  known->cooldown = 0;
  if (known->charges != KnownSkill::kUnlimited) ++known->charges;
  log_skill_changed(battle, context, context.self(), *known);
}

}  // namespace

void interrupt_skill(Battle& battle, const Context& context, UnitId id, Fixed priority) {
  CastInProgress& casting = battle.extras_of(id).casting;
  if (!can_be_interrupted(casting) || priority <= casting.skill->timing.interruption.resists) return;
  const CastInProgress stopped = casting;
  casting.paused = stopped.skill->timing.interruption.resumes;
  if (!casting.paused) casting = {};

  Event& event = begin_event(battle, EventType::kInterrupt, context);
  event.target = id;
  event.names[Event::kSkill] = stopped.skill->id;
  event.numbers[Event::kResumes] = Fixed::from_bool(casting.paused);
  Context own = Context::of(id, publish(battle));
  own[Who::kTarget] = id;
  own.skill = stopped.skill;
  own.depth = context.depth;
  refund(battle, own, stopped);
}

[[gnu::noinline]] void interrupt_by_states(Battle& battle, const Context& context, UnitId id, States states) {
  const CastInProgress& casting = battle.extras_of(id).casting;
  if (!can_be_interrupted(casting)) return;
  Fixed priority;
  for (std::size_t i = 0; i < battle.rules->states.size(); ++i) {
    if (!overlap(states, state_at(i))) continue;
    const bool hinders = overlap(state_at(i), battle.rules->stunning | casting.skill->forbidden_by);
    priority = std::max(priority, battle.rules->states[i].interrupts.value_or(Fixed::from_bool(hinders)));
  }
  interrupt_skill(battle, context, id, priority);
}

}  // namespace riposte
