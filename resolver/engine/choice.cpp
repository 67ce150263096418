#include "resolver/engine/choice.hpp"

#include "resolver/battle/casting.hpp"
#include "resolver/battle/evaluate.hpp"
#include "resolver/battle/events.hpp"
#include "resolver/battle/targeting.hpp"

namespace riposte {
namespace {

/// Why a skill can't be chosen, its targets aside; none if it can.
Symbol hindrance(Battle& battle, const KnownSkill& known, const Context& context) {
  const Skill& skill = *known.skill;
  if (battle.units[context.self()].silenced_for(skill)) return word("silenced");
  if (known.cooldown > 0) return word("cooldown");
  for (const auto& [resource, cost] : skill.cost) {
    if (battle.resource(context.self(), resource).value < evaluate_amount(battle, cost, context)) return word("cost");
  }
  return holds(battle, skill.condition, context) ? Symbol::kNone : word("condition");
}

void skip(Battle& battle, UnitId id, Seq turn_start, Symbol reason) {
  begin_event(battle, EventType::kSkip, turn_start, id).names[Event::kWord] = reason;
  publish(battle);
}

}  // namespace

void act(Battle& battle, UnitId id, Seq turn_start) {
  Unit& unit = battle.units[id];
  ++unit.acts;
  if (unit.stunned()) return skip(battle, id, turn_start, word("stunned"));
  for (KnownSkill& known : unit.skills) {
    const Context context = skill_context(Context::of(id, turn_start), *known.skill);
    if (hindrance(battle, known, context) != Symbol::kNone) continue;
    const Slice targets = select(battle, known.skill->target, context);
    if (targets.empty()) continue;
    known.cooldown = known.skill->cooldown;
    known.set_in_act = unit.acts;
    return start_cast(battle, context, targets, Payment::kPaid);
  }
  skip(battle, id, turn_start, word("no_usable_skill"));
}

}  // namespace riposte
