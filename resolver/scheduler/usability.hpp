#pragma once

#include "resolver/mechanics/casting.hpp"
#include "resolver/mechanics/targeting.hpp"
#include "resolver/state/battle.hpp"

namespace riposte {

/// Whether a unit can choose a skill now, and on whom.
struct Usability {
  Usability(UnitId id, const KnownSkill& known, Seq cause) {
    context.source = context[Who::kSelf] = id;
    context.card = known.card;
    context.skill = known.skill;
    context.rank = known.rank;
    context.cause = cause;
  }

  Context context;
  /// None if it can.
  Symbol hindrance = Symbol::kNone;
  /// If it can: the last of the stack's picks.
  Candidates candidates{};

  explicit operator bool() const { return hindrance == Symbol::kNone; }
};

/// Rolls no dice.
Usability examine(Battle& battle, UnitId id, const KnownSkill& known, Seq cause, Breadth breadth = Breadth::kEnough);

/// The same without the details. It leaves no picks.
bool passes_examination(Battle& battle, UnitId id, const KnownSkill& known);

/// The same verdict for the same work, and quicker.
[[gnu::always_inline]] inline bool is_usable(Battle& battle, UnitId id, const Unit& unit, const KnownSkill& known) {
  const Skill& skill = *known.skill;
  if (!skill.unconditional) return passes_examination(battle, id, known);
  const bool ready = is_ready(unit, known);
  if (!ready || skill.looks_at == 0) {
    battle.spend_work(work::kAction);
    return ready;
  }
  const std::int64_t candidates = count_active(battle, unit, skill.target.pool);
  battle.spend_work(work::kAction + std::min<std::int64_t>(candidates, skill.looks_at));
  return candidates > 0;
}

}  // namespace riposte
