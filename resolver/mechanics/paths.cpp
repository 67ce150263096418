#include "resolver/mechanics/paths.hpp"

#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/geometry.hpp"

namespace riposte {
namespace {

constexpr std::uint8_t kUnvisited = 0xFF;
constexpr std::size_t kCellsPerWork = 16;

void clear_search(Battle& battle) {
  const Field& field = battle.field;
  battle.scratch.came_by.resize(field.grid->walls.size(), kUnvisited);
  for (const GridCell old : battle.scratch.frontier) battle.scratch.came_by[field.grid->place_of(old)] = kUnvisited;
  battle.scratch.frontier.clear();
}

void visit(Battle& battle, GridCell cell, std::size_t way) {
  const Field& field = battle.field;
  battle.scratch.came_by[field.grid->place_of(cell)] = way;
  battle.scratch.frontier.push_back(cell);
}

/// Goes on from the visited cells, and gives the first for which `is_wanted` holds, or nowhere. `scratch.frontier` then
/// holds all that it came to. `may_enter` is asked about new cells of the floor, with the steps that lead there.
GridCell spread(Battle& battle, const auto& may_enter, const auto& is_wanted) {
  Field& field = battle.field;
  const Grid& grid = *field.grid;
  GridCell found;
  int steps = 0;
  for (std::size_t i = 0, ring_end = 0; i < battle.scratch.frontier.size() && !found; ++i) {
    if (i == ring_end) {
      ring_end = battle.scratch.frontier.size();
      ++steps;
    }
    const GridCell cell = battle.scratch.frontier[i];
    if (is_wanted(cell)) found = cell;
    for (std::size_t way = 0; way < kSteps.size(); ++way) {
      const GridCell next = cell + kSteps[way];
      if (grid.is_floor(next) && battle.scratch.came_by[grid.place_of(next)] == kUnvisited && may_enter(next, steps))
        visit(battle, next, way);
    }
  }
  battle.spend_work(static_cast<std::int64_t>(1 + battle.scratch.frontier.size() / kCellsPerWork));
  return found;
}

GridCell flood(Battle& battle, GridCell start, const auto& may_enter, const auto& is_wanted) {
  clear_search(battle);
  visit(battle, start, 0);
  return spread(battle, may_enter, is_wanted);
}

auto free_within(const Field& field, int most) {
  return [&field, most](GridCell cell, int steps) { return steps <= most && field.is_free(cell); };
}

/// Looks from the goal's end for a small pocket, as in a melee, which from the walker's end takes the whole grid to
/// see.
bool is_hemmed_in(Battle& battle, GridCell from, const Destination& goal) {
  constexpr int kWidestPocket = 8;
  if (goal.within > kWidestPocket) return false;
  Field& field = battle.field;
  clear_search(battle);
  for (int y = -goal.within; y <= goal.within; ++y) {
    for (int x = std::abs(y) - goal.within; x <= goal.within - std::abs(y); ++x) {
      if (const GridCell cell = goal.cell + GridCell::at(x, y); field.is_free(cell)) visit(battle, cell, 0);
    }
  }
  const auto is_free = [&](GridCell cell, int /*steps*/) { return field.is_free(cell); };
  return !spread(battle, is_free, [&](GridCell cell) {
    return distance(cell, from) == 1 || distance(cell, goal.cell) > goal.within + kWidestPocket;
  });
}

enum class Through : std::uint8_t { kFreeCells, kUnitsToo };

/// Leaves out the cells that only a longer detour than so far allowed could use, and allows more until it succeeds.
/// Every shortest path survives that, so ties fall as they would in a search of the whole grid.
GridCell seek(Battle& battle, GridCell from, const Destination& goal, Through through) {
  constexpr int kFirstDetour = 4;
  const auto least_left = [&](GridCell cell) { return std::max(0, distance(cell, goal.cell) - goal.within); };
  for (int detour = kFirstDetour;; detour *= 4) {
    const int longest = least_left(from) + detour;
    bool left_out = false;
    const auto may_enter = [&](GridCell cell, int steps) {
      if (through == Through::kFreeCells && !battle.field.is_free(cell)) return false;
      const bool is_near = steps + least_left(cell) <= longest;
      left_out |= !is_near;
      return is_near;
    };
    const GridCell end = flood(battle, from, may_enter, [&](GridCell cell) { return has_reached(battle, cell, goal); });
    if (end || !left_out) return end;
    if (through == Through::kFreeCells && detour == kFirstDetour && is_hemmed_in(battle, from, goal)) return {};
  }
}

void mark_cells_near(Battle& battle, std::span<const GridCell> goals, int within) {
  const Grid& grid = *battle.field.grid;
  std::vector<std::uint8_t>& near = battle.scratch.near_a_goal;
  near.assign(grid.walls.size(), 0);
  battle.spend_work(static_cast<std::int64_t>(goals.size() * std::min(2 * within + 1, grid.height) / kCellsPerWork));
  for (const GridCell goal : goals) {
    for (int y = std::max(goal.y - within, 0); y <= std::min(goal.y + within, grid.height - 1); ++y) {
      const int across = within - std::abs(y - goal.y);
      std::uint8_t* const row = &near[grid.place_of(GridCell::at(0, y))];
      std::fill(row + std::max(goal.x - across, 0), row + std::min(goal.x + across + 1, grid.width), 1);
    }
  }
}

/// One search for all of the goals, each as near as `like` asks.
GridCell seek_any(Battle& battle, GridCell from, std::span<const GridCell> goals, const Destination& like,
                  Through through) {
  mark_cells_near(battle, goals, like.within);
  const auto may_enter = [&](GridCell cell, int /*steps*/) {
    return through == Through::kUnitsToo || battle.field.is_free(cell);
  };
  return flood(battle, from, may_enter, [&](GridCell cell) {
    if (battle.scratch.near_a_goal[battle.field.grid->place_of(cell)] == 0) return false;
    battle.spend_work(static_cast<std::int64_t>(goals.size() / kCellsPerWork));
    return std::ranges::any_of(goals, [&](GridCell goal) {
      if (distance(cell, goal) > like.within) return false;
      battle.spend_work();
      return has_reached(battle, cell, {goal, like.within, like.sight});
    });
  });
}

void retrace(Battle& battle, GridCell start, GridCell end) {
  const Field& field = battle.field;
  battle.scratch.cells.clear();
  for (GridCell cell = end; end && cell != start;
       cell = cell + kSteps[(battle.scratch.came_by[field.grid->place_of(cell)] + 2) % kSteps.size()]) {
    battle.scratch.cells.push_back(cell);
  }
  std::ranges::reverse(battle.scratch.cells);
}

}  // namespace

int stride_of(Battle& battle, UnitId id) {
  if (battle.field.grid == nullptr || overlap(battle.units[id].states, battle.rules->rooting)) return 0;
  return evaluate_cells(battle, battle.rules->battle.move, Context::of(id));
}

bool has_reached(const Battle& battle, GridCell from, const Destination& goal) {
  return distance(from, goal.cell) <= goal.within &&
         (!goal.sight || in_sight(*battle.field.grid, battle.revision(), from, goal.cell));
}

bool find_path(Battle& battle, GridCell from, const Destination& goal, std::span<const GridCell> others) {
  GridCell end;
  for (const Through through : {Through::kFreeCells, Through::kUnitsToo}) {
    if (!end) end = seek(battle, from, goal, through);
    if (!end && !others.empty()) end = seek_any(battle, from, others, goal, through);
  }
  retrace(battle, from, end);
  return static_cast<bool>(end);
}

void find_retreat(Battle& battle, GridCell from, GridCell threat, int steps, int far_enough) {
  GridCell best = from;
  flood(battle, from, free_within(battle.field, steps), [&](GridCell cell) {
    if (distance(cell, threat) > distance(best, threat)) best = cell;
    return distance(best, threat) >= far_enough;
  });
  retrace(battle, from, best);
}

void find_reachable(Battle& battle, GridCell from, int steps) {
  flood(battle, from, free_within(battle.field, steps), [](GridCell /*cell*/) { return false; });
  battle.scratch.cells.assign(battle.scratch.frontier.begin() + 1, battle.scratch.frontier.end());
}

GridCell nearest_free(Battle& battle, GridCell wanted) {
  const Field& field = battle.field;
  if (field.grid->holds(wanted)) {
    const auto any_floor = [](GridCell /*cell*/, int /*steps*/) { return true; };
    if (const GridCell near = flood(battle, wanted, any_floor, [&](GridCell cell) { return field.is_free(cell); }))
      return near;
  }
  for (std::size_t place = 0; place < field.occupants.size(); ++place) {
    if (field.is_free(field.grid->cell_at(place))) return field.grid->cell_at(place);
  }
  return {};
}

}  // namespace riposte
