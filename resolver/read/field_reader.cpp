#include <fmt/format.h>

#include "resolver/core/text.hpp"
#include "resolver/read/reading.hpp"

// Grids, terrains, cells, encounters and behaviours.
namespace riposte::reader {
namespace {

std::vector<Input> pair_in(const Input& input) {
  if (input.json().is_array() && input.json().children().size() == 2) return input.items();
  input.fail_type("a cell, as [x, y]");
  return {};
}

/// Null if none has this symbol.
const Terrain* terrain_with(const Ruleset& rules, char symbol) {
  const auto found =
      std::ranges::find(rules.terrains, symbol, [](const Terrain& each) { return each.symbol.character; });
  return symbol != 0 && found != rules.terrains.end() ? &*found : nullptr;
}

/// Its place among the grid's, to which it is added if it is new.
std::uint8_t kind_of(const Reading& reading, const Terrain* terrain, Grid& grid) {
  const std::size_t kind = std::ranges::find(grid.terrains, terrain) - grid.terrains.begin();
  if (kind == grid.terrains.size()) {
    grid.terrains.push_back(terrain);
    reading.scope.note_use(reading.rules.vocabulary.terrains, terrain - reading.rules.terrains.data());
  }
  return static_cast<std::uint8_t>(kind);
}

void read_grid_row(const Reading& reading, const Input& row, std::string_view text, Grid& grid) {
  const auto is_known = [&](char symbol) {
    return std::string_view{".#PE"}.find(symbol) != std::string_view::npos ||
           terrain_with(reading.rules, symbol) != nullptr;
  };
  if (const std::size_t odd = std::ranges::find_if_not(text, is_known) - text.begin(); odd < text.size()) {
    return row.fail(
        fmt::format("character {} is none of '.', '#', 'P' and 'E', nor the 'symbol' of a terrain", odd + 1));
  }
  if (grid.height == 0) grid.width = static_cast<int>(text.size());
  if (std::ssize(text) != grid.width)
    return row.fail(fmt::format("this row has {} cells, and the first has {}", text.size(), grid.width));
  for (int x = 0; x < grid.width; ++x) {
    grid.walls.push_back(text[x] == '#' ? 1 : 0);
    const bool is_start = text[x] == 'P' || text[x] == 'E';
    if (is_start) grid.starts.at(text[x] == 'P' ? 0 : 1).push_back(GridCell::at(x, grid.height));
    grid.kinds.push_back(kind_of(reading, terrain_with(reading.rules, is_start ? '.' : text[x]), grid));
  }
  ++grid.height;
}

}  // namespace

GridCell read_cell(const Input& input) {
  const std::vector<Input> pair = pair_in(input);
  if (pair.empty()) return {};
  const auto x = pair[0].whole(0, limits::kGridSide - 1);
  const auto y = pair[1].whole(0, limits::kGridSide - 1);
  return x && y ? GridCell::at(*x, *y) : GridCell{};
}

void read(const Reading& /*reading*/, const Input& input, GridCell& value) { value = read_cell(input); }

void read(const Reading& reading, const Input& input, CellFormula& value) {
  const std::vector<Input> pair = pair_in(input);
  if (pair.empty()) return;
  read(reading, pair[0], value.x);
  read(reading, pair[1], value.y);
}

void read(const Reading& reading, const Input& input, TerrainSymbol& value) {
  const auto text = input.text();
  if (!text) return;
  if (text->size() != 1 || text->front() <= ' ' || text->front() > '~' || text->find_first_of("#PE") == 0)
    return input.fail("a symbol is one letter, digit or sign of ASCII, other than '#', 'P' and 'E'");
  if (const Terrain* other = terrain_with(reading.rules, text->front()))
    return input.fail(fmt::format("{} has this symbol too", quote(reading.symbols.text(other->id))));
  value.character = text->front();
}

void read(const Reading& reading, const Input& input, Grid& value) {
  value.terrains = {nullptr};
  const std::size_t earlier_faults = input.faults().count();
  const std::vector<Input> rows = input.items();
  for (const Input& row : rows) {
    const std::string_view text = row.text().value_or("");
    if (std::max(text.size(), rows.size()) > limits::kGridSide) {
      return input.fail(fmt::format("too large: the limit is {0} by {0} cells", limits::kGridSide));
    }
    if (row.json().is_string()) read_grid_row(reading, row, text, value);
  }
  if (value.terrains.size() == 1) {
    value.terrains.clear();
    value.kinds.clear();
  }
  if (input.faults().count() == earlier_faults && std::ranges::count(value.walls, 0) == 0)
    input.fail("a grid needs some floor");
}

void read(const Reading& reading, const Input& input, Behaviour& value) { read_object(reading, input, value.root); }

void read(const Reading& reading, const Input& input, Encounter& value) {
  read_object(reading, input, value);
  for (std::size_t i = 0; i < value.waves.size(); ++i) {
    for (std::size_t j = 0; j < value.waves[i].units.size(); ++j) {
      check_cells(input.faults(), fmt::format("{}/waves/{}/units/{}", input.pointer(), i, j), value.grid,
                  value.waves[i].units[j].spec);
    }
  }
}

void read(const Reading& reading, const Input& input, EncounterChoice& value) {
  if (!input.json().is_object()) return read(reading, input, value.encounter);
  auto own = std::make_shared<Encounter>();
  read(reading, input, *own);
  value = {own.get(), own};
}

void check_cells(Faults& faults, const std::string& pointer, const std::optional<Grid>& grid, const UnitSpec& spec) {
  // A team keeps its cells for the maps that have them.
  if (!grid) return;
  const auto check = [&](GridCell cell, const std::string& key) {
    if (!cell || grid->is_floor(cell)) return;
    faults.add(pointer + key,
               fmt::format("[{}, {}] is {}", cell.x, cell.y, grid->holds(cell) ? "a wall" : "outside the grid"));
  };
  check(spec.at, "/at");
  for (std::size_t i = 0; i < spec.patrol.size(); ++i) check(spec.patrol[i], fmt::format("/patrol/{}", i));
}

}  // namespace riposte::reader
