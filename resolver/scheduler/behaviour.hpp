#pragma once

#include <optional>

#include "resolver/state/battle.hpp"

namespace riposte {

/// After a move, and its reactions, the unit acts again.
enum class ActResult : std::uint8_t { kDone, kMoved };

/// What a unit chooses ahead of its act: a skill, the node of its behaviour that chose, both or neither.
struct Declaration {
  const Skill* skill = nullptr;
  const BehaviourNode* node = nullptr;
};

/// Runs a unit's tree from its root, as far as the first node that casts, moves or waits.
ActResult follow_behaviour(Battle& battle, UnitId id, const Behaviour& behaviour, Seq turn_start);

/// Runs it as far without acting.
Declaration declare_by_behaviour(Battle& battle, UnitId id, const Behaviour& behaviour);

/// Runs a `move` or `wait` that a unit has declared. Nothing if it no longer has a way to go, or a need to.
std::optional<ActResult> move_or_wait(Battle& battle, UnitId id, const BehaviourNode& node, Seq turn_start);

Seq log_decision(Battle& battle, UnitId id, const BehaviourNode& node, Seq turn_start);

/// For a unit with no usable skill: walks toward the range of the first that lacks only a target. False if it can't.
/// With `only`, no other skill counts.
bool approach(Battle& battle, UnitId id, Seq turn_start, const Skill* only = nullptr);

/// The first skill that a unit might approach with, or null.
const Skill* skill_to_approach_with(Battle& battle, UnitId id);

}  // namespace riposte
