#pragma once

#include <span>

#include "resolver/state/battle.hpp"

// Breadth-first searches of the grid, in the order of `kSteps`. Those that give cells leave them in `scratch.cells`.
namespace riposte {

/// How many cells a unit may walk in a turn; 0 when it is rooted or there is no grid.
int stride_of(Battle& battle, UnitId id);

/// Any cell within so many of `cell` and, with `sight`, in sight of it.
struct Destination {
  GridCell cell;
  int within = 0;
  bool sight = true;
};
bool has_reached(const Battle& battle, GridCell from, const Destination& goal);

/// A shortest path around walls and units: to the goal, or failing that to as near any of the `others`. If units bar
/// every way, one through them, for walking as far as it goes. False, and empty, when walls do.
bool find_path(Battle& battle, GridCell from, const Destination& goal, std::span<const GridCell> others = {});

/// The path, of up to `steps`, to the cell furthest from `threat`, or to the first that is `far_enough`.
void find_retreat(Battle& battle, GridCell from, GridCell threat, int steps, int far_enough);

/// Every cell that can be walked to in `steps`, nearest first.
void find_reachable(Battle& battle, GridCell from, int steps);

/// The nearest free cell by way of the floor; failing that the first in reading order; failing that nowhere.
GridCell nearest_free(Battle& battle, GridCell wanted);

}  // namespace riposte
