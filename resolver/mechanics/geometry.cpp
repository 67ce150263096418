#include "resolver/mechanics/geometry.hpp"

namespace riposte {
namespace {

/// The Nth cell of the line from `from` through `toward`, which differ. Halves round away from `from`.
GridCell along(GridCell from, GridCell toward, int n) {
  const int dx = toward.x - from.x;
  const int dy = toward.y - from.y;
  const int span = std::max(std::abs(dx), std::abs(dy));
  const auto part = [&](int delta) { return (2 * delta * n + (delta < 0 ? -span : span)) / (2 * span); };
  return GridCell::at(from.x + part(dx), from.y + part(dy));
}

/// Whether a step of a line squeezes between two walls.
bool is_sealed(const Grid& grid, const Revision& revision, GridCell from, GridCell to) {
  return from.x != to.x && from.y != to.y && !grid.is_floor({from.x, to.y}) && !grid.is_floor({to.x, from.y}) &&
         !revision.sees_through_corners;
}

/// Follows `along` without its divisions, with the checks of `is_sealed`.
bool is_clear(const Grid& grid, const Revision& revision, GridCell from, GridCell to) {
  const int dx = std::abs(to.x - from.x);
  const int dy = std::abs(to.y - from.y);
  const int span = std::max(dx, dy);
  const int across = to.x < from.x ? -1 : 1;
  const int down = to.y < from.y ? -1 : 1;
  const auto is_floor = [&](int x, int y) { return grid.is_floor(GridCell::at(x, y)); };
  for (int n = 1, x = from.x, y = from.y, x_rest = span, y_rest = span; n <= span; ++n) {
    const bool goes_across = (x_rest += 2 * dx) >= 2 * span;
    const bool goes_down = (y_rest += 2 * dy) >= 2 * span;
    if (goes_across && goes_down && !is_floor(x + across, y) && !is_floor(x, y + down) &&
        !revision.sees_through_corners)
      return false;
    if (goes_across) {
      x += across;
      x_rest -= 2 * span;
    }
    if (goes_down) {
      y += down;
      y_rest -= 2 * span;
    }
    if (n < span && !is_floor(x, y)) return false;
  }
  return true;
}

bool is_in_shape(Area::Shape shape, int size, int dx, int dy, GridCell forward) {
  if (shape == Area::Shape::kCircle) return dx * dx + dy * dy <= size * size;
  if (shape == Area::Shape::kCross) return dx == 0 || dy == 0;
  const int ahead = dx * forward.x + dy * forward.y;
  return ahead > 0 && std::abs(dx * forward.y + dy * forward.x) <= ahead;
}

}  // namespace

GridCell facing(GridCell from, GridCell toward) {
  return std::ranges::max(kSteps, {},
                          [&](GridCell step) { return step.x * (toward.x - from.x) + step.y * (toward.y - from.y); });
}

bool in_sight(const Grid& grid, const Revision& revision, GridCell a, GridCell b) {
  return a && b && (distance(a, b) <= 1 || is_clear(grid, revision, a, b) || is_clear(grid, revision, b, a));
}

void trace(const Grid& grid, const Revision& revision, GridCell from, GridCell toward, int length,
           std::vector<GridCell>& cells) {
  if (from == toward) return;
  // Where only the line from the far end is clear, follow that one, so that what is in sight can be hit.
  const int span = std::max(std::abs(toward.x - from.x), std::abs(toward.y - from.y));
  const bool backwards = !is_clear(grid, revision, from, toward) && is_clear(grid, revision, toward, from);
  cells.reserve(cells.size() + length);
  GridCell last = from;
  for (int n = 1; n <= length; ++n) {
    const GridCell cell = backwards && n < span ? along(toward, from, span - n) : along(from, toward, n);
    if (!grid.is_floor(cell) || is_sealed(grid, revision, last, cell)) return;
    cells.push_back(last = cell);
  }
}

void cover(const Grid& grid, const Revision& revision, Area::Shape shape, int size, GridCell caster, GridCell aim,
           std::vector<GridCell>& cells) {
  if (!aim || !caster) return;
  if (shape == Area::Shape::kLine) return trace(grid, revision, caster, aim, size, cells);
  const GridCell centre = shape == Area::Shape::kCone ? caster : aim;
  const GridCell forward = facing(caster, aim);
  for (int y = std::max(centre.y - size, 0); y <= std::min(centre.y + size, grid.height - 1); ++y) {
    for (int x = std::max(centre.x - size, 0); x <= std::min(centre.x + size, grid.width - 1); ++x) {
      const GridCell cell = GridCell::at(x, y);
      if (grid.is_floor(cell) && is_in_shape(shape, size, x - centre.x, y - centre.y, forward) &&
          in_sight(grid, revision, centre, cell))
        cells.push_back(cell);
    }
  }
}

}  // namespace riposte
