#include "resolver/scheduler/usability.hpp"

#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/inputs.hpp"

namespace riposte {
namespace {

[[gnu::noinline]] Symbol hindrance_to_inputs(Battle& battle, const Context& context) {
  const auto offers = offers_of(battle, context.skill->inputs, context, Asker::kPaidSkill);
  if (!offers) return word("no_input");
  return can_pay_with(battle, context, *offers, {}) ? Symbol::kNone : word("cost");
}

[[gnu::always_inline]] inline Symbol hindrance_of(Battle& battle, const KnownSkill& known, const Context& context) {
  const Skill& skill = *known.skill;
  const Unit& unit = battle.units[context.self()];
  if (const Symbol ban = ban_on(unit, skill); ban != Symbol::kNone) return ban;
  if (known.cooldown > 0) return word("cooldown");
  if (known.charges == 0) return word("charges");
  if (!skill.inputs.empty()) {
    if (const Symbol lack = hindrance_to_inputs(battle, context); lack != Symbol::kNone) return lack;
  } else if (!can_pay(battle, context)) {
    return word("cost");
  }
  return holds(battle, skill.condition, context) ? Symbol::kNone : word("condition");
}

}  // namespace

Usability examine(Battle& battle, UnitId id, const KnownSkill& known, Seq cause, Breadth breadth) {
  battle.spend_work(known.skill->work);
  Usability usability{id, known, cause};
  usability.hindrance = hindrance_of(battle, known, usability.context);
  if (!usability) return usability;
  usability.candidates = find_candidates(battle, known.skill->target, usability.context, breadth);
  if (usability.candidates.units.empty()) usability.hindrance = word("no_target");
  return usability;
}

[[gnu::noinline]] bool passes_examination(Battle& battle, UnitId id, const KnownSkill& known) {
  const bool usable = static_cast<bool>(examine(battle, id, known, 0));
  battle.stack.picks.clear();
  return usable;
}

}  // namespace riposte
