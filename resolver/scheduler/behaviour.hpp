#pragma once

#include "resolver/state/battle.hpp"

namespace riposte {

/// After a move, and its reactions, the unit acts again.
enum class ActResult : std::uint8_t { kDone, kMoved };

/// Runs a unit's tree from its root, as far as the first node that casts, moves or waits.
ActResult follow_behaviour(Battle& battle, UnitId id, const Behaviour& behaviour, Seq turn_start);

/// For a unit with no usable skill: walks toward the range of the first that lacks only a target. False if it can't.
bool approach(Battle& battle, UnitId id, Seq turn_start);

}  // namespace riposte
