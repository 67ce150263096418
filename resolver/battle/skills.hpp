#pragma once

#include "resolver/battle/battle.hpp"

namespace riposte {

/// Null if the unit does not know it.
inline KnownSkill* find_skill(Unit& unit, Symbol skill) {
  for (KnownSkill& known : unit.skills) {
    if (known.skill->id == skill) return &known;
  }
  return nullptr;
}

/// Teaches a unit a skill, with its passives. With a context that is logged, and the skill goes to the front of the
/// list, where it will be chosen. If the unit knows it already, only the entry's charges are added.
void learn(Battle& battle, const Context* context, UnitId unit, const SkillEntry& entry, KnownSkill::Origin origin);

void forget(Battle& battle, const Context& context, UnitId unit, const Skill& skill);

/// Forgets the skills that a buff gave, unless another still gives them.
void return_lent_skills(Battle& battle, const Context& context, UnitId unit, const Buff& buff);

void log_skill_changed(Battle& battle, const Context& context, UnitId unit, const KnownSkill& known);

}  // namespace riposte
