#include "tests/support/grid_checks.hpp"

#include <fmt/format.h>

#include <map>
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

void check_terrain(const Json& request, const Json& move) {
  const Json* terrains = request.find_pointer("/ruleset/terrains");
  const std::string& reason = move.at("reason").text();
  if (terrains == nullptr || reason == "place") return;
  std::int64_t cost = 0;
  for (const Json& step : move.at("path").children()) {
    const GridCell cell = cell_from(step);
    const char symbol = request.find_pointer("/encounter/grid")->children()[cell.y].text()[cell.x];
    ++cost;
    for (const Json& terrain : terrains->children()) {
      if (terrain.at("symbol").text().front() != symbol) continue;
      forbid(text_at(terrain, "passable") == "false", "impassable terrain on the path", move);
      if (terrain.find("cost") != nullptr) cost += whole_at(terrain, "cost") - 1;
    }
  }
  forbid(reason == "walk" && cost > whole_at(request, "ruleset/battle/move"), "a walk that costs too much", move);
}

}  // namespace

void check_positions(const Json& request, std::span<const Json> events) {
  const std::set<std::string> floor = floor_of(request.at("encounter").at("grid"));
  const bool passes_allies = request.find_pointer("/ruleset/battle/pass_through") != nullptr;
  // By cell, the side of the unit on it.
  std::map<std::string, std::string> taken;
  std::map<std::string, std::string> sides;
  LogReader reader{LogReader::game_of(request)};
  for (const Json& event : events) {
    if (const Json* shown = event.find("units")) {
      for (const Json& unit : shown->children()) sides[unit.at("id").text()] = unit.at("side").text();
    }
    if (const Json* path = event.find("path")) {
      const std::string& reason = event.at("reason").text();
      const std::string& side = sides.at(event.at("target").text());
      for (const Json& step : path->children()) {
        const auto there = taken.find(step.dump());
        forbid(!floor.contains(step.dump()), "a wall on the path", event);
        forbid(there != taken.end() && !(passes_allies && reason == "walk" && there->second == side),
               "a unit on the path", event);
      }
      check_terrain(request, event);
      if (reason != "teleport" && reason != "place")
        check_steps(cell_from(Json::parse(reader.units().at(event.at("target").text()).at)), event);
    }
    reader.read(event);
    taken.clear();
    for (const auto& [id, unit] : reader.units()) {
      if (!unit.alive || unit.place != "-") continue;
      forbid(!floor.contains(unit.at), "a unit off the floor", event);
      forbid(!taken.emplace(unit.at, sides.at(id)).second, "a shared cell", event);
    }
  }
}

}  // namespace riposte::test
