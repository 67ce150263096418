#pragma once

#include "resolver/mechanics/evaluate.hpp"
#include "resolver/state/battle.hpp"

namespace riposte {

/// Null if the unit does not know it.
inline KnownSkill* find_skill(Unit& unit, Symbol skill) {
  for (KnownSkill& known : unit.skills) {
    if (known.skill->id == skill) return &known;
  }
  return nullptr;
}
inline const KnownSkill* find_skill(const Unit& unit, const Skill* skill) {
  for (const KnownSkill& known : unit.skills) {
    if (known.skill == skill) return &known;
  }
  return nullptr;
}

/// One of a skill's own numbers, for a unit that knows it.
inline std::int32_t evaluate_for(Battle& battle, const WholeFormula& whole, UnitId unit, const KnownSkill& known) {
  if (whole.formula == nullptr) return whole.value;
  Context context = Context::of(unit);
  context.skill = known.skill;
  context.rank = known.rank;
  return evaluate_whole(battle, whole, context);
}

/// Call when the unit gains or loses a skill, or one is changed by anything but its own use.
void sum_up_skills(Battle& battle, Unit& unit);

/// The charges that an entry gave a unit when it learnt the skill.
std::int32_t charges_given(Battle& battle, UnitId unit, const SkillEntry& entry);

/// Null unless the unit has lost the skill with a cooldown or charges.
KnownSkill* find_former_skill(Battle& battle, UnitId unit, const Skill* skill);

/// What a skill has that a unit learns again. Its cooldown runs on either way.
enum class Charges : std::uint8_t { kAsLeft, kNew };

/// Teaches a unit a skill, with its passives. With a context that is logged, and the skill goes to the front of the
/// list, where it will be chosen. If the unit knows it already, only the entry's charges are added.
/// With no context the unit is joining, and formulas count as 0 until `settle_pending_skills`.
void learn(Battle& battle, const Context* context, UnitId unit, const SkillEntry& entry, KnownSkill::Origin origin,
           Charges charges = Charges::kAsLeft);

/// Works out the formulas for the cooldowns and charges that joining units start with.
void settle_pending_skills(Battle& battle);

void forget(Battle& battle, const Context& context, UnitId unit, const Skill& skill);

/// Forgets the skills that a buff gave, unless another still gives them.
void return_lent_skills(Battle& battle, const Context& context, UnitId unit, const Buff& buff);

void log_skill_changed(Battle& battle, const Context& context, UnitId unit, const KnownSkill& known);

}  // namespace riposte
