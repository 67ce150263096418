#pragma once

#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/targeting.hpp"
#include "resolver/state/battle.hpp"

namespace riposte {

/// The context in which a skill's own formulas and actions run, within the step of `outer`.
inline Context skill_context(const Context& outer, const Skill& skill, std::int32_t rank) {
  Context context = Context::of(outer.self(), outer.cause);
  context.skill = &skill;
  context.rank = rank;
  context.while_dying = outer.while_dying;
  context.depth = outer.depth;
  context.tags = outer.tags;
  context.frozen = outer.frozen;
  context.frozen_from = outer.frozen_from;
  return context;
}

/// `silenced` or `forbidden` if a state keeps the unit from the skill; otherwise none.
inline Symbol ban_on(const Unit& unit, const Skill& skill) {
  if (!overlap(unit.states, skill.forbidden_by)) return Symbol::kNone;
  return !skill.basic && overlap(unit.states, States::kSilence) ? word("silenced") : word("forbidden");
}

[[gnu::always_inline]] inline bool is_ready(const Unit& unit, const KnownSkill& known) {
  return known.cooldown <= 0 && usually(known.charges != 0) &&
         usually(!overlap(unit.states, known.skill->forbidden_by));
}

inline bool can_pay(Battle& battle, const Context& context) {
  for (const auto& [resource, cost] : context.skill->cost) {
    const Fixed held = resource == ResourceId::kHp ? battle.units[context.self()].hp.value - kOne
                                                   : battle.resource(context.self(), resource).value;
    if (held < evaluate_amount(battle, cost, context)) return false;
  }
  return true;
}

/// A paid cast also starts the cooldown and spends a charge.
enum class Payment : std::uint8_t { kFree, kPaid };

/// Logs the cast of the context's skill, pays, rolls accuracy, and pushes its actions. `targets` are the last picks.
/// A paid skill with a wind-up only begins. Auto-play chooses the `inputs` that are not given. False if it fizzles.
bool start_cast(Battle& battle, const Context& context, Slice targets, Payment payment,
                std::span<const InputValue> inputs = {});

/// A unit's own act, where there is no grid and no skill takes time: examines a plain skill, picks its targets and
/// casts it. False, with nothing done, if the skill is not plain or not usable.
bool cast_if_plain(Battle& battle, UnitId caster, Unit& unit, const KnownSkill& known, Seq cause);

/// Drops from the last picks those that a cast missed, and gives for each that passed it on the unit that took it.
Slice follow_diversions(Battle& battle, Seq cast, Slice units);

/// Appends to the stack's picks the units of an action's own selector. A pool heeds the misses and redirects of the
/// action's cast, which is its cause.
inline Slice select_for_action(Battle& battle, const Selector& selector, const Context& context) {
  const Slice units = select(battle, selector, context);
  if (battle.stack.diversions.empty() || selector.kind != Selector::Kind::kPool) return units;
  return follow_diversions(battle, context.cause, units);
}

/// Logs `windup` or `channel` for the cast in progress of the context's `self`.
Seq log_cast_progress(Battle& battle, const Context& context);

/// Moves on to the next stage that the skill has, if any.
void finish_stage(Battle& battle, const Context& context, CastInProgress& casting, CastInProgress::Stage finished);

void skip(Battle& battle, UnitId id, Seq cause, Symbol reason);

void fizzle(Battle& battle, const Context& context, const Skill& skill, Symbol reason);

}  // namespace riposte
