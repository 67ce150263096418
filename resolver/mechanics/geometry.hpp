#pragma once

#include <array>
#include <vector>

#include "resolver/core/revision.hpp"
#include "resolver/rules/space.hpp"

namespace riposte {

/// Up, right, down, left: the order that breaks every tie on the grid.
inline constexpr std::array<GridCell, 4> kSteps{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

/// The one of `kSteps` that leads most directly from one cell toward another.
GridCell facing(GridCell from, GridCell toward);

/// The straight line between them meets no wall, nor passes between two that touch at a corner. It is the same from
/// both ends, and units block nothing.
bool in_sight(const Grid& grid, const Revision& revision, GridCell a, GridCell b);

/// Appends up to `length` cells of the line from `from` through `toward`, without the first, as far as a wall.
void trace(const Grid& grid, const Revision& revision, GridCell from, GridCell toward, int length,
           std::vector<GridCell>& cells);

/// Appends an area's floor cells: a line's from the caster outward, any other's in reading order.
void cover(const Grid& grid, const Revision& revision, Area::Shape shape, int size, GridCell caster, GridCell aim,
           std::vector<GridCell>& cells);

}  // namespace riposte
