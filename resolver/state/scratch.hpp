#pragma once

#include <array>
#include <vector>

#include "resolver/core/pod_vector.hpp"
#include "resolver/state/queue.hpp"
#include "resolver/state/stack.hpp"
#include "resolver/state/unit.hpp"

namespace riposte {

/// A modifier as it applies now, stacks included.
struct AppliedModifier {
  Modifier::Kind kind = Modifier::Kind::kAdd;
  Symbol group = Symbol::kNone;
  Fixed amount;
  InstanceId instance = InstanceId::kNone;
  /// False when a stronger one of its group counts in its place.
  bool counts = true;

  Fixed neutral() const { return kind == Modifier::Kind::kMultiply ? kOne : kZero; }
  bool rises() const { return amount > neutral(); }
};

/// A unit, after the key that it is sorted by.
using Ranked = std::pair<Fixed, UnitId>;

/// Working memory, kept so that a warm battle allocates nothing. None of it means anything once an action has ended.
struct Scratch {
  IdVector<UnitId, Pace> forecast;
  std::vector<std::pair<std::uint32_t, Fixed>> given_values;
  std::vector<Fixed> amounts;
  std::vector<Fixed> weights;
  std::vector<KnownSkill> choices;
  /// What a damage began as, and the stages that it has passed.
  Fixed base_damage;
  PodVector<Detail> breakdown;
  PodVector<AppliedModifier> applied_modifiers;
  std::vector<AppliedModifier*> grouped_modifiers;
  PodVector<Ranked> ranked;
  /// Of what the units of the order have declared. Working one out may rank units.
  PodVector<Fixed> priorities;
  /// The units of a line, front first.
  PodVector<UnitId> line;
  /// Those of the units that a table is looked up by.
  std::array<Tags, 2> tags;
  /// The `before` triggers of one event.
  PodVector<Reaction> interceptors;

  /// A path or an area.
  std::vector<GridCell> cells;
  /// For a search of the grid: by cell, the step that led to it; and the cells that it has come to.
  std::vector<std::uint8_t> came_by;
  PodVector<GridCell> frontier;
  /// Where steps differ in cost: a heap of the cells to go on from, each as its cost and its place in `frontier`.
  std::vector<std::pair<std::int32_t, std::uint32_t>> cheapest;
  /// What the last `Walker` points to.
  std::vector<std::int32_t> step_costs;
  std::vector<std::uint8_t> passes;
  /// The cells that a unit might walk toward; and by cell, whether one of them is near.
  std::vector<GridCell> goals;
  std::vector<std::uint8_t> near_a_goal;
};

}  // namespace riposte
