#include "resolver/engine/usability.hpp"

#include "resolver/battle/evaluate.hpp"

namespace riposte {
namespace {

Symbol hindrance_of(Battle& battle, const KnownSkill& known, const Context& context) {
  const Skill& skill = *known.skill;
  const Unit& unit = battle.units[context.self()];
  if (const Symbol ban = ban_on(unit, skill); ban != Symbol::kNone) return ban;
  if (known.cooldown > 0) return word("cooldown");
  if (known.charges == 0) return word("charges");
  for (const auto& [resource, cost] : skill.cost) {
    const Fixed held =
        resource == ResourceId::kHp ? unit.hp.value - kOne : battle.resource(context.self(), resource).value;
    if (held < evaluate_amount(battle, cost, context)) return word("cost");
  }
  return holds(battle, skill.condition, context) ? Symbol::kNone : word("condition");
}

}  // namespace

Usability examine(Battle& battle, UnitId id, const KnownSkill& known, Seq cause, Breadth breadth) {
  battle.spend_work();
  Usability usability{.context = skill_context(Context::of(id, cause), *known.skill, known.rank)};
  usability.hindrance = hindrance_of(battle, known, usability.context);
  if (!usability) return usability;
  usability.candidates = find_candidates(battle, known.skill->target, usability.context, breadth);
  if (usability.candidates.units.empty()) usability.hindrance = word("no_target");
  return usability;
}

bool is_usable(Battle& battle, UnitId id, const KnownSkill& known) {
  const Skill& skill = *known.skill;
  if (!skill.unconditional) {
    const bool usable = static_cast<bool>(examine(battle, id, known, 0));
    battle.stack.picks.clear();
    return usable;
  }
  const Unit& unit = battle.units[id];
  const bool is_ready = !overlap(unit.states, skill.forbidden_by) && known.cooldown <= 0 && known.charges != 0;
  if (!is_ready || skill.target.kind == Selector::Kind::kUnit) {
    battle.spend_work();
    return is_ready;
  }
  const std::int64_t candidates = count_active(battle, id, skill.target.pool);
  battle.spend_work(1 + (skill.target.ranks() ? candidates : std::min<std::int64_t>(candidates, skill.target.count.value)));
  return candidates > 0;
}

}  // namespace riposte
