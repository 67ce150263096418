#pragma once

#include "resolver/battle/battle.hpp"

namespace riposte {

/// The context in which a skill's own formulas and actions run, within the step of `outer`.
inline Context skill_context(const Context& outer, const Skill& skill, std::int32_t rank) {
  Context context = Context::of(outer.self(), outer.cause);
  context.skill = &skill;
  context.rank = rank;
  context.while_dying = outer.while_dying;
  context.depth = outer.depth;
  context.tags = outer.tags;
  return context;
}

/// `silenced` or `forbidden` if a state keeps the unit from the skill; otherwise none.
inline Symbol ban_on(const Unit& unit, const Skill& skill) {
  if (!overlap(unit.states, skill.forbidden_by)) return Symbol::kNone;
  return !skill.basic && overlap(unit.states, States::kSilence) ? word("silenced") : word("forbidden");
}

/// A paid cast also starts the cooldown and spends a charge.
enum class Payment : std::uint8_t { kFree, kPaid };

/// Logs the cast of the context's skill, pays, rolls accuracy, and pushes its actions. `targets` are the last picks.
void start_cast(Battle& battle, Context context, Slice targets, Payment payment);

void fizzle(Battle& battle, const Context& context, const Skill& skill, Symbol reason);

}  // namespace riposte
