#include <fmt/format.h>

#include "resolver/core/text.hpp"
#include "resolver/read/reading.hpp"

// Grids, cells, encounters and behaviours.
namespace riposte::reader {
namespace {

std::vector<Input> pair_in(const Input& input) {
  if (input.json().is_array() && input.json().children().size() == 2) return input.items();
  input.fail_type("a cell, as [x, y]");
  return {};
}

void read_grid_row(const Input& row, std::string_view text, Grid& grid) {
  if (const std::size_t odd = text.find_first_not_of(".#PE"); odd != std::string_view::npos) {
    return row.fail(fmt::format("character {} is none of '.', '#', 'P' and 'E'", odd + 1));
  }
  if (grid.height == 0) grid.width = static_cast<int>(text.size());
  if (std::ssize(text) != grid.width)
    return row.fail(fmt::format("this row has {} cells, and the first has {}", text.size(), grid.width));
  for (int x = 0; x < grid.width; ++x) {
    grid.walls.push_back(text[x] == '#' ? 1 : 0);
    if (text[x] == 'P' || text[x] == 'E')
      grid.starts.at(text[x] == 'P' ? 0 : 1).push_back(GridCell::at(x, grid.height));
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

void read(const Reading& /*reading*/, const Input& input, Grid& value) {
  const std::size_t earlier_faults = input.faults().count();
  const std::vector<Input> rows = input.items();
  for (const Input& row : rows) {
    const std::string_view text = row.text().value_or("");
    if (std::max(text.size(), rows.size()) > limits::kGridSide) {
      return input.fail(fmt::format("too large: the limit is {0} by {0} cells", limits::kGridSide));
    }
    if (row.json().is_string()) read_grid_row(row, text, value);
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
