#include "resolver/mechanics/paths.hpp"

#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/geometry.hpp"

namespace riposte {
namespace {

constexpr std::uint8_t kUnvisited = 0xFF;

// A search counts by what it found, not by the cells that it took to find it, so that a better one can count the same.

void count_cells(Battle& battle, std::size_t cells) {
  battle.spend_work(work::of(std::min(cells, battle.field.grid->walls.size()), work::kCell));
}

/// How many cells lie within so many steps of one, on open ground.
std::size_t cells_within(std::size_t steps) { return 2 * (steps + 1) * (steps + 1); }

/// Each of `cells` that is near enough to the goal must also be tried for its sight of it.
void count_search(Battle& battle, std::size_t cells, const Destination& goal) {
  count_cells(battle, cells);
  battle.spend_work(work::of(std::min(cells, cells_within(goal.within)), goal.within));
}

/// The box around both ends, widened by the detour that the path takes. It counts three times for a long detour.
void count_path(Battle& battle, GridCell from, const Destination& goal, int length) {
  constexpr int kLongDetour = 16;
  const Grid& grid = *battle.field.grid;
  const int detour = length - std::max(0, distance(from, goal.cell) - goal.within);
  const int margin = 5 + 2 * detour;
  const std::size_t width = std::min(std::abs(from.x - goal.cell.x) + margin, grid.width);
  const std::size_t height = std::min(std::abs(from.y - goal.cell.y) + margin, grid.height);
  count_search(battle, std::min(width * height, cells_within(length + 1)), goal);
  if (detour > kLongDetour) battle.spend_work(work::of(width * height, 2 * work::kCell));
}

void clear_search(Battle& battle) {
  Scratch& scratch = battle.scratch;
  const Grid& grid = *battle.field.grid;
  scratch.came_by.resize(grid.walls.size(), kUnvisited);
  std::uint8_t* const came_by = scratch.came_by.data();
  for (const GridCell old : scratch.frontier) came_by[grid.place_of(old)] = kUnvisited;
  scratch.frontier.clear();
}

void start_at(Battle& battle, GridCell cell) {
  battle.scratch.came_by[battle.field.grid->place_of(cell)] = 0;
  battle.scratch.frontier.push_back(cell);
}

enum class Through : std::uint8_t { kFreeCells, kUnitsToo };

/// Goes on from the visited cells, and gives the first for which `is_wanted` holds, or nowhere. `scratch.frontier` then
/// holds all that it came to. `may_enter` is asked about each new cell that it could enter, with the steps to it.
GridCell spread(Battle& battle, Through through, const auto& may_enter, const auto& is_wanted) {
  // Most of a large battle's time goes here, and a write to `came_by` would have the compiler load all of these again.
  const int width = battle.field.grid->width;
  const int height = battle.field.grid->height;
  const std::uint8_t* const walls = battle.field.grid->walls.data();
  const UnitId* const occupants = battle.field.occupants.data();
  std::uint8_t* const came_by = battle.scratch.came_by.data();
  PodVector<GridCell>& frontier = battle.scratch.frontier;
  int steps = 0;
  for (std::size_t i = 0, ring_end = 0; i < frontier.size(); ++i) {
    if (i == ring_end) {
      ring_end = frontier.size();
      ++steps;
    }
    const GridCell cell = frontier[i];
    if (is_wanted(cell)) return cell;
    const auto try_step = [&](std::uint8_t way) {
      const GridCell next = cell + kSteps[way];
      const int place = next.y * width + next.x;
      if (came_by[place] != kUnvisited || walls[place] != 0) return;
      if ((through == Through::kFreeCells && occupants[place] != UnitId::kNone) || !may_enter(next, steps)) return;
      came_by[place] = way;
      frontier.push_back(next);
    };
    if (cell.y > 0) try_step(0);
    if (cell.x < width - 1) try_step(1);
    if (cell.y < height - 1) try_step(2);
    if (cell.x > 0) try_step(3);
  }
  return {};
}

GridCell flood(Battle& battle, GridCell start, Through through, const auto& may_enter, const auto& is_wanted) {
  clear_search(battle);
  start_at(battle, start);
  return spread(battle, through, may_enter, is_wanted);
}

auto within_steps(int most) {
  return [most](GridCell /*cell*/, int steps) { return steps <= most; };
}
constexpr auto kAnyCell = [](GridCell /*cell*/, int /*steps*/) { return true; };

GridCell step_back(const Battle& battle, GridCell cell) {
  return cell + kSteps[(battle.scratch.came_by[battle.field.grid->place_of(cell)] + 2) % kSteps.size()];
}

int steps_between(const Battle& battle, GridCell start, GridCell end) {
  int steps = 0;
  for (GridCell cell = end; cell != start; cell = step_back(battle, cell)) ++steps;
  return steps;
}

/// For a search with nothing to steer by: all that is as near as what it found, or else all that it can get to.
void count_flood(Battle& battle, GridCell start, GridCell end) {
  count_cells(battle, end ? cells_within(steps_between(battle, start, end)) : battle.scratch.frontier.size());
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
      if (const GridCell cell = goal.cell + GridCell::at(x, y); field.is_free(cell)) start_at(battle, cell);
    }
  }
  return !spread(battle, Through::kFreeCells, kAnyCell, [&](GridCell cell) {
    return distance(cell, from) == 1 || distance(cell, goal.cell) > goal.within + kWidestPocket;
  });
}

/// Leaves out the cells that only a longer detour than so far allowed could use, and allows more until it succeeds.
/// Every shortest path survives that, so ties fall as they would in a search of the whole grid.
GridCell seek(Battle& battle, GridCell from, const Destination& goal, Through through) {
  constexpr int kFirstDetour = 4;
  const auto least_left = [goal](GridCell cell) {
    return std::max(0, std::abs(cell.x - goal.cell.x) + std::abs(cell.y - goal.cell.y) - goal.within);
  };
  for (int detour = kFirstDetour;; detour *= 4) {
    const int longest = least_left(from) + detour;
    bool left_out = false;
    const auto may_enter = [&](GridCell cell, int steps) {
      const bool is_near = steps + least_left(cell) <= longest;
      left_out |= !is_near;
      return is_near;
    };
    const GridCell end = flood(battle, from, through, may_enter,
                               [&](GridCell cell) { return least_left(cell) == 0 && has_reached(battle, cell, goal); });
    if (end) {
      count_path(battle, from, goal, steps_between(battle, from, end));
      return end;
    }
    const std::size_t region = battle.scratch.frontier.size();
    const bool hemmed_in = through == Through::kFreeCells && detour == kFirstDetour && is_hemmed_in(battle, from, goal);
    if (!hemmed_in && left_out) continue;
    // To show that there is no way takes the goal's pocket, or else all that the walker can get to.
    count_search(battle, hemmed_in ? cells_within(goal.within + 2) : region, goal);
    if (!hemmed_in) battle.spend_work(work::of(region, work::kCell));
    return {};
  }
}

void mark_cells_near(Battle& battle, std::span<const GridCell> goals, int within) {
  const Grid& grid = *battle.field.grid;
  std::vector<std::uint8_t>& near = battle.scratch.near_a_goal;
  near.assign(grid.walls.size(), 0);
  battle.spend_work(work::of(goals.size(), std::min(2 * within + 1, grid.height)) + work::of(near.size() / 64));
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
  const GridCell end = flood(battle, from, through, kAnyCell, [&](GridCell cell) {
    if (battle.scratch.near_a_goal[battle.field.grid->place_of(cell)] == 0) return false;
    battle.spend_work(work::of_scan(goals.size()));
    return std::ranges::any_of(goals, [&](GridCell goal) {
      if (distance(cell, goal) > like.within) return false;
      battle.spend_work(work::of(1 + distance(cell, goal), work::kSmall));
      return has_reached(battle, cell, {goal, like.within, like.sight});
    });
  });
  count_flood(battle, from, end);
  return end;
}

void retrace(Battle& battle, GridCell start, GridCell end) {
  battle.scratch.cells.clear();
  for (GridCell cell = end; end && cell != start; cell = step_back(battle, cell)) battle.scratch.cells.push_back(cell);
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
  count_cells(battle, cells_within(steps));
  GridCell best = from;
  flood(battle, from, Through::kFreeCells, within_steps(steps), [&](GridCell cell) {
    if (distance(cell, threat) > distance(best, threat)) best = cell;
    return distance(best, threat) >= far_enough;
  });
  retrace(battle, from, best);
}

void find_reachable(Battle& battle, GridCell from, int steps) {
  count_cells(battle, cells_within(steps));
  flood(battle, from, Through::kFreeCells, within_steps(steps), [](GridCell /*cell*/) { return false; });
  battle.scratch.cells.assign(battle.scratch.frontier.begin() + 1, battle.scratch.frontier.end());
}

GridCell nearest_free(Battle& battle, GridCell wanted) {
  const Field& field = battle.field;
  if (field.grid->holds(wanted)) {
    const GridCell near =
        flood(battle, wanted, Through::kUnitsToo, kAnyCell, [&](GridCell cell) { return field.is_free(cell); });
    count_flood(battle, wanted, near);
    if (near) return near;
  }
  std::size_t place = 0;
  while (place < field.occupants.size() && !field.is_free(field.grid->cell_at(place))) ++place;
  battle.spend_work(work::of(place));
  return place < field.occupants.size() ? field.grid->cell_at(place) : GridCell{};
}

}  // namespace riposte
