#include "tests/support/grid_checks.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "resolver/core/grid_cell.hpp"
#include "tests/support/log_reader.hpp"

namespace riposte::test {
namespace {

void forbid(bool happens, std::string_view what, const Json& event) {
  if (happens) throw std::runtime_error(fmt::format("{}, at {}", what, event.dump()));
}

GridCell cell_from(const Json& pair) { return GridCell::at(whole_at(pair, "0"), whole_at(pair, "1")); }

std::set<std::string> floor_of(const Json& rows) {
  std::set<std::string> floor;
  for (std::size_t y = 0; y < rows.children().size(); ++y) {
    const std::string& row = rows.children()[y].text();
    for (std::size_t x = 0; x < row.size(); ++x) {
      if (row[x] != '#') floor.insert(fmt::format("[{},{}]", x, y));
    }
  }
  return floor;
}

void check_steps(GridCell from, const Json& move) {
  for (const Json& step : move.at("path").children()) {
    forbid(distance(from, cell_from(step)) != 1, "a jump", move);
    from = cell_from(step);
  }
}

}  // namespace

void check_positions(const Json& rows, std::span<const Json> events) {
  const std::set<std::string> floor = floor_of(rows);
  std::set<std::string> taken;
  LogReader reader;
  for (const Json& event : events) {
    if (const Json* path = event.find("path")) {
      for (const Json& step : path->children()) {
        forbid(!floor.contains(step.dump()), "a wall on the path", event);
        forbid(taken.contains(step.dump()), "a unit on the path", event);
      }
      const std::string& reason = event.at("reason").text();
      if (reason != "teleport" && reason != "place")
        check_steps(cell_from(Json::parse(reader.units().at(event.at("target").text()).at)), event);
    }
    reader.read(event);
    taken.clear();
    for (const auto& [id, unit] : reader.units()) {
      if (unit.hp == 0 || unit.place != "-") continue;
      forbid(!floor.contains(unit.at), "a unit off the floor", event);
      forbid(!taken.insert(unit.at).second, "a shared cell", event);
    }
  }
}

}  // namespace riposte::test
