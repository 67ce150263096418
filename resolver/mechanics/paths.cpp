#include "resolver/mechanics/paths.hpp"

#include <functional>

#include "resolver/mechanics/geometry.hpp"

namespace riposte {
namespace {

constexpr std::uint8_t kUnvisited = 0xFF;

// A search counts by what it found, not by the cells that it took to find it, so that a better one can count the same.

std::int64_t cell_work(const Walker& walker) { return walker.is_plain() ? work::kCell : work::kCostedCell; }

void count_cells(Battle& battle, const Walker& walker, std::size_t cells) {
  battle.spend_work(work::of(std::min(cells, battle.field.grid->walls.size()), cell_work(walker)));
  battle.show_progress();
}

/// How many cells lie within so many steps of one, on open ground.
std::size_t cells_within(std::size_t steps) { return 2 * (steps + 1) * (steps + 1); }

/// Each of `cells` that is near enough to the goal must also be tried for its sight of it.
void count_search(Battle& battle, const Walker& walker, std::size_t cells, const Destination& goal) {
  count_cells(battle, walker, cells);
  battle.spend_work(work::of(std::min(cells, cells_within(goal.within)), goal.within));
}

/// The box around both ends, widened by the detour that the path takes. It counts three times for a long detour.
void count_path(Battle& battle, const Walker& walker, const Destination& goal, int length) {
  constexpr int kLongDetour = 16;
  const GridCell from = walker.at;
  const Grid& grid = *battle.field.grid;
  const int detour = length - std::max(0, distance(from, goal.cell) - goal.within);
  const int margin = 5 + 2 * detour;
  const std::size_t width = std::min(std::abs(from.x - goal.cell.x) + margin, grid.width);
  const std::size_t height = std::min(std::abs(from.y - goal.cell.y) + margin, grid.height);
  count_search(battle, walker, std::min(width * height, cells_within(length + 1)), goal);
  if (detour > kLongDetour) battle.spend_work(work::of(width * height, 2 * cell_work(walker)));
}

void clear_search(Battle& battle) {
  Scratch& scratch = battle.scratch;
  const Grid& grid = *battle.field.grid;
  scratch.came_by.resize(grid.walls.size(), kUnvisited);
  std::uint8_t* const came_by = scratch.came_by.data();
  if (32 * scratch.frontier.size() > grid.walls.size()) {
    std::ranges::fill(scratch.came_by, kUnvisited);
  } else {
    for (const GridCell old : scratch.frontier) came_by[grid.place_of(old)] = kUnvisited;
  }
  scratch.frontier.clear();
}

void start_at(Battle& battle, GridCell cell) {
  battle.scratch.came_by[battle.field.grid->place_of(cell)] = 0;
  battle.scratch.frontier.push_back(cell);
}

enum class Through : std::uint8_t { kThoseItPasses, kFreeCells, kUnitsToo };

/// `spread`, for a walker that is not plain. A step costs the same from every side, so the first way to a cell is its
/// cheapest.
[[gnu::noinline]] GridCell spread_by_cost(Battle& battle, const Walker& walker, Through through, const auto& may_enter,
                                          const auto& is_wanted) {
  const Grid& grid = *battle.field.grid;
  Scratch& scratch = battle.scratch;
  auto& heap = scratch.cheapest;
  heap.clear();
  for (std::uint32_t i = 0; i < scratch.frontier.size(); ++i) heap.emplace_back(0, i);
  const auto is_open = [&](UnitId occupant) {
    return occupant == UnitId::kNone || through == Through::kUnitsToo ||
           (through == Through::kThoseItPasses && walker.goes_through(occupant));
  };
  while (!heap.empty()) {
    std::pop_heap(heap.begin(), heap.end(), std::greater{});
    const auto [cost, place] = heap.back();
    heap.pop_back();
    const GridCell cell = scratch.frontier[place];
    if (is_wanted(cell)) return cell;
    for (std::size_t way = 0; way < kSteps.size(); ++way) {
      const GridCell next = cell + kSteps[way];
      if (!grid.is_floor(next) || scratch.came_by[grid.place_of(next)] != kUnvisited) continue;
      const int step = walker.cost_of(grid, next);
      if (step == 0 || !is_open(battle.field.occupant(next)) || !may_enter(next, cost + step)) continue;
      scratch.came_by[grid.place_of(next)] = static_cast<std::uint8_t>(way);
      heap.emplace_back(cost + step, scratch.frontier.size());
      std::push_heap(heap.begin(), heap.end(), std::greater{});
      scratch.frontier.push_back(next);
    }
  }
  return {};
}

/// Goes on from the visited cells, and gives the first for which `is_wanted` holds, or nowhere. `scratch.frontier` then
/// holds all that it came to. `may_enter` is asked about each new cell that it could enter, with the cost to it.
[[gnu::noinline, gnu::flatten]] GridCell spread(Battle& battle, const Walker& walker, Through through,
                                                const auto& may_enter, const auto& is_wanted) {
  if (!walker.is_plain()) return spread_by_cost(battle, walker, through, may_enter, is_wanted);
  // Most of a large battle's time goes here, and a write to `came_by` would have the compiler load all of these again.
  const std::ptrdiff_t width = battle.field.grid->width;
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
    const std::ptrdiff_t here = cell.y * width + cell.x;
    const auto try_step = [&](std::uint8_t way) {
      const std::ptrdiff_t place = here + kSteps[way].y * width + kSteps[way].x;
      if (came_by[place] != kUnvisited || walls[place] != 0) return;
      const GridCell next = cell + kSteps[way];
      if ((through != Through::kUnitsToo && occupants[place] != UnitId::kNone) || !may_enter(next, steps)) return;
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

/// From the walker's cell. `is_wanted` is not asked about a cell that it can only pass through.
GridCell flood(Battle& battle, const Walker& walker, Through through, const auto& may_enter, const auto& is_wanted) {
  clear_search(battle);
  start_at(battle, walker.at);
  if (through != Through::kThoseItPasses || walker.passes.empty())
    return spread(battle, walker, through, may_enter, is_wanted);
  return spread_by_cost(battle, walker, through, may_enter, [&](GridCell cell) {
    return !walker.goes_through(battle.field.occupant(cell)) && is_wanted(cell);
  });
}

auto within_steps(int most) {
  return [most](GridCell /*cell*/, int steps) { return steps <= most; };
}
constexpr auto kAnyCell = [](GridCell /*cell*/, int /*steps*/) { return true; };

GridCell step_back(const Battle& battle, GridCell cell) {
  return cell + kSteps[(battle.scratch.came_by[battle.field.grid->place_of(cell)] + 2) % kSteps.size()];
}

int cost_to(const Battle& battle, const Walker& walker, GridCell end) {
  int cost = 0;
  for (GridCell cell = end; cell != walker.at; cell = step_back(battle, cell))
    cost += walker.cost_of(*battle.field.grid, cell);
  return cost;
}

/// For a search with nothing to steer by: all that is as near as what it found, or else all that it can get to.
void count_flood(Battle& battle, const Walker& walker, GridCell end) {
  count_cells(battle, walker, end ? cells_within(cost_to(battle, walker, end)) : battle.scratch.frontier.size());
}

/// Looks from the goal's end for a small pocket, as in a melee, which from the walker's end takes the whole grid to
/// see.
bool is_hemmed_in(Battle& battle, const Walker& walker, const Destination& goal, Through through) {
  constexpr int kWidestPocket = 8;
  if (goal.within > kWidestPocket) return false;
  Field& field = battle.field;
  clear_search(battle);
  for (int y = -goal.within; y <= goal.within; ++y) {
    for (int x = std::abs(y) - goal.within; x <= goal.within - std::abs(y); ++x) {
      if (const GridCell cell = goal.cell + GridCell::at(x, y); field.is_free(cell)) start_at(battle, cell);
    }
  }
  return !spread(battle, walker, through, kAnyCell, [&](GridCell cell) {
    return steps_apart(cell, walker.at) == 1 || steps_apart(cell, goal.cell) > goal.within + kWidestPocket;
  });
}

/// Looks depth first for a path whose every step is toward the goal. If there is any, this is the one that `flood`
/// would find, since both try the steps in the same order.
GridCell head_straight_for(Battle& battle, const Walker& walker, const Destination& goal, Through through) {
  const Field& field = battle.field;
  clear_search(battle);
  start_at(battle, walker.at);
  for (GridCell cell = walker.at;; cell = step_back(battle, cell)) {
    const auto steps = [&](std::uint8_t way) {
      const GridCell next = cell + kSteps[way];
      std::uint8_t& came_by = battle.scratch.came_by[field.grid->place_of(next)];
      if (came_by != kUnvisited || field.grid->walls[field.grid->place_of(next)] != 0 ||
          (through != Through::kUnitsToo && field.occupant(next) != UnitId::kNone))
        return false;
      came_by = way;
      battle.scratch.frontier.push_back(cell = next);
      return true;
    };
    const auto advances = [&] {
      return (goal.cell.y < cell.y && steps(0)) || (goal.cell.x > cell.x && steps(1)) ||
             (goal.cell.y > cell.y && steps(2)) || (goal.cell.x < cell.x && steps(3));
    };
    int left = steps_apart(cell, goal.cell) - goal.within;
    while (left > 0 && advances()) --left;
    if (left <= 0 && has_reached(battle, cell, goal)) return cell;
    if (cell == walker.at) return {};
  }
}

/// Leaves out the cells that only a longer detour than so far allowed could use, and allows more until it succeeds.
/// Every shortest path survives that, so ties fall as they would in a search of the whole grid.
GridCell seek(Battle& battle, const Walker& walker, const Destination& goal, Through through) {
  constexpr int kFirstDetour = 4;
  constexpr int kLastDetour = 64;
  constexpr int kAnyDetour = 1 << 30;
  const auto least_left = [goal](GridCell cell) { return std::max(0, steps_apart(cell, goal.cell) - goal.within); };
  if (walker.is_plain() && battle.field.grid->holds(goal.cell)) {
    if (const GridCell end = head_straight_for(battle, walker, goal, through)) {
      count_path(battle, walker, goal, least_left(walker.at));
      return end;
    }
  }
  for (int detour = kFirstDetour;; detour = detour < kLastDetour ? 4 * detour : kAnyDetour) {
    const int longest = least_left(walker.at) + detour;
    bool left_out = false;
    const auto may_enter = [&](GridCell cell, int steps) {
      const bool is_near = steps + least_left(cell) <= longest;
      left_out |= !is_near;
      return is_near;
    };
    const GridCell end = flood(battle, walker, through, may_enter,
                               [&](GridCell cell) { return least_left(cell) == 0 && has_reached(battle, cell, goal); });
    if (end) {
      count_path(battle, walker, goal, cost_to(battle, walker, end));
      return end;
    }
    const std::size_t region = battle.scratch.frontier.size();
    const bool hemmed_in =
        through != Through::kUnitsToo && detour == kFirstDetour && is_hemmed_in(battle, walker, goal, through);
    if (!hemmed_in && left_out) continue;
    // To show that there is no way takes the goal's pocket, or else all that the walker can get to.
    count_search(battle, walker, hemmed_in ? cells_within(goal.within + 2) : region, goal);
    if (!hemmed_in) battle.spend_work(work::of(region, cell_work(walker)));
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
GridCell seek_any(Battle& battle, const Walker& walker, std::span<const GridCell> goals, const Destination& like,
                  Through through) {
  mark_cells_near(battle, goals, like.within);
  const GridCell end = flood(battle, walker, through, kAnyCell, [&](GridCell cell) {
    if (battle.scratch.near_a_goal[battle.field.grid->place_of(cell)] == 0) return false;
    battle.spend_work(work::of_scan(goals.size()));
    return std::ranges::any_of(goals, [&](GridCell goal) {
      if (distance(cell, goal) > like.within) return false;
      battle.spend_work(work::of(1 + distance(cell, goal), work::kSmall));
      return has_reached(battle, cell, {goal, like.within, like.sight, like.at_least});
    });
  });
  count_flood(battle, walker, end);
  return end;
}

void retrace(Battle& battle, GridCell start, GridCell end) {
  battle.scratch.cells.clear();
  for (GridCell cell = end; end && cell != start; cell = step_back(battle, cell)) battle.scratch.cells.push_back(cell);
  std::ranges::reverse(battle.scratch.cells);
}

}  // namespace

[[gnu::noinline]] bool has_reached(const Battle& battle, GridCell from, const Destination& goal) {
  const int away = distance(from, goal.cell);
  return away <= goal.within && away >= goal.at_least &&
         (!goal.sight || in_sight(*battle.field.grid, battle.revision(), from, goal.cell));
}

bool find_path(Battle& battle, const Walker& walker, const Destination& goal, std::span<const GridCell> others) {
  const auto finds = [&](Through through) {
    GridCell end = seek(battle, walker, goal, through);
    if (!end && !others.empty()) end = seek_any(battle, walker, others, goal, through);
    retrace(battle, walker.at, end);
    return static_cast<bool>(end);
  };
  if (!finds(Through::kThoseItPasses)) return finds(Through::kUnitsToo);
  // A crowd may be too deep to get through in one turn.
  const std::vector<GridCell>& path = battle.scratch.cells;
  const bool is_stuck = !walker.passes.empty() && !path.empty() && steps_along(battle.field, walker, path) == 0;
  return !is_stuck || finds(Through::kFreeCells) || finds(Through::kUnitsToo);
}

void find_retreat(Battle& battle, const Walker& walker, GridCell threat, int far_enough) {
  count_cells(battle, walker, cells_within(walker.stride));
  GridCell best = walker.at;
  flood(battle, walker, Through::kThoseItPasses, within_steps(walker.stride), [&](GridCell cell) {
    if (distance(cell, threat) > distance(best, threat)) best = cell;
    return distance(best, threat) >= far_enough;
  });
  retrace(battle, walker.at, best);
}

void find_reachable(Battle& battle, const Walker& walker) {
  count_cells(battle, walker, cells_within(walker.stride));
  battle.scratch.cells.clear();
  flood(battle, walker, Through::kThoseItPasses, within_steps(walker.stride), [&](GridCell cell) {
    if (cell != walker.at) battle.scratch.cells.push_back(cell);
    return false;
  });
}

GridCell nearest_free(Battle& battle, GridCell wanted, UnitId id) {
  const Field& field = battle.field;
  const auto suits = [&](GridCell cell) {
    return field.is_free(cell) && (id == UnitId::kNone || can_stand_on(battle, id, field.terrain_at(cell)));
  };
  if (field.grid->holds(wanted)) {
    const GridCell near = flood(battle, {wanted}, Through::kUnitsToo, kAnyCell, suits);
    count_flood(battle, {wanted}, near);
    if (near) return near;
  }
  std::size_t place = 0;
  while (place < field.occupants.size() && !suits(field.grid->cell_at(place))) ++place;
  battle.spend_work(work::of(place));
  return place < field.occupants.size() ? field.grid->cell_at(place) : GridCell{};
}

}  // namespace riposte
