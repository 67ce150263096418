#pragma once

#include <array>
#include <vector>

#include "resolver/core/grid_cell.hpp"
#include "resolver/rules/fields.hpp"

namespace riposte {

/// Rows of `.` for floor, `#` for a wall, and `P` or `E` for floor that the party or the enemy starts on.
struct Grid {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> walls;
  /// By side, in reading order.
  std::array<std::vector<GridCell>, 2> starts;

  bool holds(GridCell cell) const { return cell.x >= 0 && cell.y >= 0 && cell.x < width && cell.y < height; }
  std::size_t place_of(GridCell cell) const { return static_cast<std::size_t>(cell.y) * width + cell.x; }
  GridCell cell_at(std::size_t place) const {
    return GridCell::at(static_cast<int>(place) % width, static_cast<int>(place) / width);
  }
  bool is_floor(GridCell cell) const { return holds(cell) && walls[place_of(cell)] == 0; }
};

/// `[x, y]`, each a formula.
struct CellFormula {
  Formula x;
  Formula y;
};

struct Area {
  static constexpr std::string_view kName = "area";
  static constexpr std::string_view kDoc = "Cells around an aim. Walls shelter what lies behind them.";

  enum class Shape : std::uint8_t { kCircle, kCross, kLine, kCone };
  static constexpr auto kShapeNames = std::to_array<std::string_view>({"circle", "cross", "line", "cone"});

  Shape shape = Shape::kCircle;
  Formula size;
  Pool affects = Pool::kEnemies;

  void describe(auto& field) {
    field.required(
        "shape", choice(shape, kShapeNames),
        "A `circle` or `cross` lies around the aim. A `line` or a quarter-turn `cone` goes from the caster toward it.");
    field.required("size", size, "The radius or the length, in cells.");
    field.optional("affects", choice(affects, kPoolNames), "Whom it reaches there. Default: `enemies`.");
  }
};

}  // namespace riposte
