#include "resolver/battle/paths.hpp"

#include "resolver/battle/evaluate.hpp"
#include "resolver/battle/geometry.hpp"

namespace riposte {
namespace {

constexpr std::uint8_t kUnvisited = 0xFF;
constexpr int kAnyDistance = std::numeric_limits<int>::max();

enum class Through : std::uint8_t { kFreeCells, kUnitsToo };

/// Gives the first cell for which `is_wanted` holds, or nowhere. `field.frontier` then holds all that it came to.
GridCell flood(Battle& battle, GridCell start, int steps, Through through, const auto& is_wanted) {
  constexpr std::size_t kCellsPerWork = 16;
  Field& field = battle.field;
  const Grid& grid = *field.grid;
  field.came_by.resize(grid.walls.size(), kUnvisited);
  for (const GridCell old : field.frontier) field.came_by[grid.place_of(old)] = kUnvisited;
  field.frontier.assign(1, start);
  field.came_by[grid.place_of(start)] = 0;

  GridCell found;
  std::size_t ring_end = 1;
  for (std::size_t i = 0; i < field.frontier.size() && !found; ++i) {
    if (i == ring_end) {
      ring_end = field.frontier.size();
      --steps;
    }
    const GridCell cell = field.frontier[i];
    if (is_wanted(cell)) found = cell;
    for (std::size_t way = 0; way < kSteps.size() && steps > 0; ++way) {
      const GridCell next = cell + kSteps[way];
      if (!(through == Through::kUnitsToo ? grid.is_floor(next) : field.is_free(next)) ||
          field.came_by[grid.place_of(next)] != kUnvisited)
        continue;
      field.came_by[grid.place_of(next)] = way;
      field.frontier.push_back(next);
    }
  }
  battle.spend_work(static_cast<std::int64_t>(1 + field.frontier.size() / kCellsPerWork));
  return found;
}

void retrace(Field& field, GridCell start, GridCell end) {
  field.cells.clear();
  for (GridCell cell = end; end && cell != start;
       cell = cell + kSteps[(field.came_by[field.grid->place_of(cell)] + 2) % kSteps.size()]) {
    field.cells.push_back(cell);
  }
  std::ranges::reverse(field.cells);
}

}  // namespace

int stride_of(Battle& battle, UnitId id) {
  if (battle.field.grid == nullptr || overlap(battle.units[id].states, battle.rules->rooting)) return 0;
  return evaluate_cells(battle, battle.rules->battle.move, Context::of(id));
}

bool has_reached(const Battle& battle, GridCell from, const Destination& goal) {
  return distance(from, goal.cell) <= goal.within && in_sight(*battle.field.grid, from, goal.cell);
}

void find_path(Battle& battle, GridCell from, const Destination& goal) {
  const auto is_there = [&](GridCell cell) { return has_reached(battle, cell, goal); };
  GridCell end = flood(battle, from, kAnyDistance, Through::kFreeCells, is_there);
  if (!end) end = flood(battle, from, kAnyDistance, Through::kUnitsToo, is_there);
  retrace(battle.field, from, end);
}

void find_retreat(Battle& battle, GridCell from, GridCell threat, int steps, int far_enough) {
  GridCell best = from;
  flood(battle, from, steps, Through::kFreeCells, [&](GridCell cell) {
    if (distance(cell, threat) > distance(best, threat)) best = cell;
    return distance(best, threat) >= far_enough;
  });
  retrace(battle.field, from, best);
}

void find_reachable(Battle& battle, GridCell from, int steps) {
  flood(battle, from, steps, Through::kFreeCells, [](GridCell /*cell*/) { return false; });
  battle.field.cells.assign(battle.field.frontier.begin() + 1, battle.field.frontier.end());
}

GridCell nearest_free(Battle& battle, GridCell wanted) {
  const Field& field = battle.field;
  if (field.grid->holds(wanted)) {
    if (const GridCell near =
            flood(battle, wanted, kAnyDistance, Through::kUnitsToo, [&](GridCell cell) { return field.is_free(cell); }))
      return near;
  }
  for (std::size_t place = 0; place < field.occupants.size(); ++place) {
    if (field.is_free(field.grid->cell_at(place))) return field.grid->cell_at(place);
  }
  return {};
}

}  // namespace riposte
