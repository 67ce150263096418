#pragma once

#include <span>

#include "resolver/state/battle.hpp"

// What terrain and other units mean to one unit that moves.
namespace riposte {

/// How a unit walks just now. It is good until the next one is made.
struct Walker {
  GridCell at;
  /// What its steps may cost in a turn; 0 when it is rooted or there is no grid.
  int stride = 0;
  /// By the grid's kinds of cell: what a step onto one costs, or 0 if it can't take that step. Empty without terrain.
  std::span<const std::int32_t> costs;
  /// By unit: whether it may walk through that one. Empty if through none.
  std::span<const std::uint8_t> passes;

  bool is_plain() const { return costs.empty() && passes.empty(); }
  int cost_of(const Grid& grid, GridCell cell) const {
    return costs.empty() ? 1 : costs[grid.kinds[grid.place_of(cell)]];
  }
  bool goes_through(UnitId other) const { return index_of(other) < passes.size() && passes[index_of(other)] != 0; }
};

Walker walker_of(Battle& battle, UnitId id);

/// How many of a path's cells it gets along in a turn, traps aside. The last of them is free.
std::size_t steps_along(const Field& field, const Walker& walker, std::span<const GridCell> path);

/// Whether the terrain, which is null for none, is passable for this unit.
bool can_stand_on(Battle& battle, UnitId id, const Terrain* terrain);

}  // namespace riposte
