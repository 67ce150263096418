#pragma once

#include <span>

#include "resolver/mechanics/walker.hpp"
#include "resolver/state/battle.hpp"

// Searches of the grid, cheapest first and then in the order of `kSteps`. Those that give cells leave them in
// `scratch.cells`.
namespace riposte {

/// Any cell from `at_least` to `within` steps from `cell` and, with `sight`, in sight of it.
struct Destination {
  GridCell cell;
  int within = 0;
  bool sight = true;
  int at_least = 0;
};
bool has_reached(const Battle& battle, GridCell from, const Destination& goal);

/// A cheapest path around walls and units: to the goal, or failing that to as near any of the `others`. If units bar
/// every way, one through them, for walking as far as it goes. False, and empty, when walls and terrain do.
bool find_path(Battle& battle, const Walker& walker, const Destination& goal, std::span<const GridCell> others = {});

/// The path, of up to a turn's walk, to the cell furthest from `threat`, or to the first that is `far_enough`.
void find_retreat(Battle& battle, const Walker& walker, GridCell threat, int far_enough);

/// Every cell that can be walked to in a turn, cheapest first.
void find_reachable(Battle& battle, const Walker& walker);

/// The nearest free cell by way of the floor; failing that the first in reading order; failing that nowhere. With a
/// unit, it must be passable for that one.
GridCell nearest_free(Battle& battle, GridCell wanted, UnitId id = UnitId::kNone);

}  // namespace riposte
