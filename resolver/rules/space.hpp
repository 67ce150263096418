#pragma once

#include <array>
#include <vector>

#include "resolver/core/grid_cell.hpp"
#include "resolver/rules/definition.hpp"
#include "resolver/rules/fields.hpp"

namespace riposte {

struct Buff;

/// The character that stands for a terrain in a grid.
struct TerrainSymbol {
  char character = 0;
};

struct Terrain : Definition {
  static constexpr std::string_view kName = "terrain";
  static constexpr std::string_view kDoc = "A kind of floor. In its formulas, `self` is the unit that moves.";

  TerrainSymbol symbol;
  WholeFormula cost{1};
  Formula passable{kOne};
  const Buff* buff = nullptr;

  void describe(auto& field) {
    const Scope scope = field.scope().cached();
    field.required("symbol", symbol,
                   "What stands for it in a `grid`: a letter, digit or sign of ASCII other than `#`, `P` and `E`. The "
                   "terrain that has `.` also lies under `P` and `E`.");
    field.optional("cost", whole(cost, 1), "How much of `battle.move` a step onto it takes. Default: 1.", scope);
    field.optional("passable", passable, "Whether the unit can be on it at all. Default: `true`.", scope);
    field.optional("buff", buff, "Borne by whoever stands on it.");
    field.labels(tags);
  }
};

/// Rows of `.` for floor, `#` for a wall, `P` or `E` for floor that the party or the enemy starts on, and the symbols
/// of terrains.
struct Grid {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> walls;
  /// By side, in reading order.
  std::array<std::vector<GridCell>, 2> starts;
  /// Those that it has, after a null for cells with none; and by cell, a place among them. Both are empty without any.
  std::vector<const Terrain*> terrains;
  std::vector<std::uint8_t> kinds;

  bool holds(GridCell cell) const {
    return static_cast<unsigned>(cell.x) < static_cast<unsigned>(width) &&
           static_cast<unsigned>(cell.y) < static_cast<unsigned>(height);
  }
  std::size_t place_of(GridCell cell) const { return static_cast<std::size_t>(cell.y) * width + cell.x; }
  GridCell cell_at(std::size_t place) const {
    return GridCell::at(static_cast<int>(place) % width, static_cast<int>(place) / width);
  }
  bool is_floor(GridCell cell) const { return holds(cell) && walls[place_of(cell)] == 0; }
  const Terrain* terrain_at(GridCell cell) const {
    return kinds.empty() || !cell ? nullptr : terrains[kinds[place_of(cell)]];
  }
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
    field.optional("affects", choice(affects, kSidePoolNames), "Whom it reaches there. Default: `enemies`.");
  }
};

}  // namespace riposte
