#pragma once

#include "resolver/battle/battle.hpp"
#include "resolver/battle/casting.hpp"
#include "resolver/battle/targeting.hpp"

namespace riposte {

/// Whether a unit can choose a skill now, and on whom.
struct Usability {
  Context context;
  /// None if it can.
  Symbol hindrance = Symbol::kNone;
  /// If it can: the last of the stack's picks.
  Candidates candidates{};

  explicit operator bool() const { return hindrance == Symbol::kNone; }
};

/// Rolls no dice.
Usability examine(Battle& battle, UnitId id, const KnownSkill& known, Seq cause, Breadth breadth = Breadth::kEnough);

/// The same verdict for the same work, without the details. It leaves no picks.
bool is_usable(Battle& battle, UnitId id, const KnownSkill& known);

}  // namespace riposte
