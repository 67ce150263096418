#include "resolver/mechanics/paths.hpp"

#include "resolver/core/dice.hpp"
#include "resolver/mechanics/geometry.hpp"
#include "resolver/read/request_reader.hpp"
#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

using Path = std::vector<GridCell>;
constexpr int kNoWay = 1'000'000;

/// The search as docs/design/battlefield.md words it, with no shortcut.
Path breadth_first(const Battle& battle, GridCell from, const Destination& goal, bool through_units) {
  const Grid& grid = *battle.field.grid;
  std::vector<bool> seen(grid.walls.size());
  seen[grid.place_of(from)] = true;
  std::vector<Path> paths{{}};
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const GridCell end = i == 0 ? from : paths[i].back();
    if (has_reached(battle, end, goal)) return paths[i];
    for (const GridCell step : kSteps) {
      const GridCell next = end + step;
      if (!(through_units ? grid.is_floor(next) : battle.field.is_free(next)) || seen[grid.place_of(next)]) continue;
      seen[grid.place_of(next)] = true;
      Path longer = paths[i];
      longer.push_back(next);
      paths.push_back(std::move(longer));
    }
  }
  return {};
}

TEST_CASE("a path is the one that a search of the whole grid finds first") {
  constexpr int kSide = 24;
  constexpr std::array<std::int32_t, 1> kEvenCost{1};
  Dice dice{GENERATE(1U, 2U)};
  const int percent_blocked = GENERATE(10, 30, 45);
  Grid grid{.width = kSide, .height = kSide};
  const Request request = read_request(Scenario{}.party("a").enemy("b").request());
  Battle battle;
  battle.setup = request.setup.get();
  battle.work_left = work::kUnlimited;
  battle.field.grid = &grid;
  for (int place = 0; place < kSide * kSide; ++place) {
    const bool is_blocked = dice.below(100) < percent_blocked;
    const bool is_wall = is_blocked && dice.below(2) == 0;
    grid.walls.push_back(is_wall ? 1 : 0);
    grid.kinds.push_back(0);
    battle.field.occupants.push_back(is_blocked && !is_wall ? UnitId{0} : UnitId::kNone);
  }

  int walks = 0;
  int barred = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const GridCell from = grid.cell_at(dice.below(std::ssize(grid.walls)));
    const Destination goal{grid.cell_at(dice.below(std::ssize(grid.walls))), std::array{0, 1, 3, 9}.at(trial % 4)};
    if (!grid.is_floor(from) || has_reached(battle, from, goal)) continue;
    const UnitId stood_there = std::exchange(battle.field.occupants[grid.place_of(from)], UnitId{0});
    const Path around = breadth_first(battle, from, goal, false);
    ++(around.empty() ? barred : walks);
    find_path(battle, {from}, goal);
    if (battle.scratch.cells != (around.empty() ? breadth_first(battle, from, goal, true) : around)) FAIL(trial);
    const Path plain = battle.scratch.cells;
    find_path(battle, {.at = from, .costs = kEvenCost}, goal);
    if (battle.scratch.cells != plain) FAIL("with terrain, " << trial);
    battle.field.occupants[grid.place_of(from)] = stood_there;
  }
  CHECK(walks > 0);
  CHECK(barred > 0);
}

/// By cell: the least that it costs to get there, found by improving on it until nothing changes.
std::vector<int> least_costs(const Battle& battle, const Walker& walker) {
  const Grid& grid = *battle.field.grid;
  std::vector<int> costs(grid.walls.size(), kNoWay);
  costs[grid.place_of(walker.at)] = 0;
  for (bool improved = true; std::exchange(improved, false);) {
    for (std::size_t place = 0; place < costs.size(); ++place) {
      const GridCell cell = grid.cell_at(place);
      const bool is_open = battle.field.is_free(cell) || walker.goes_through(battle.field.occupant(cell));
      if (!is_open || walker.cost_of(grid, cell) == 0) continue;
      for (const GridCell step : kSteps) {
        const int cost =
            grid.holds(cell + step) ? costs[grid.place_of(cell + step)] + walker.cost_of(grid, cell) : kNoWay;
        improved |= cost < costs[place];
        costs[place] = std::min(costs[place], cost);
      }
    }
  }
  return costs;
}

TEST_CASE("over terrain and through allies, a path is a cheapest one, and the cells in reach are those it can afford") {
  constexpr int kSide = 12;
  constexpr UnitId kWalker{0};
  constexpr UnitId kAlly{1};
  constexpr UnitId kFoe{2};
  constexpr std::array<std::int32_t, 5> kCosts{1, 1, 2, 7, 0};
  constexpr std::array<std::uint8_t, 3> kPasses{0, 1, 0};
  Dice dice{GENERATE(1U, 2U, 3U, 4U)};
  Grid grid{.width = kSide, .height = kSide};
  const Request request = read_request(Scenario{}.party("a").enemy("b").request());
  Battle battle;
  battle.setup = request.setup.get();
  battle.work_left = work::kUnlimited;
  battle.field.grid = &grid;
  for (int place = 0; place < kSide * kSide; ++place) {
    grid.walls.push_back(0);
    grid.kinds.push_back(dice.below(kCosts.size()));
    battle.field.occupants.push_back(
        std::array{kAlly, kAlly, kFoe, UnitId::kNone}.at(std::min<int>(dice.below(12), 3)));
  }
  const Walker walker{GridCell::at(5, 5), 14, kCosts, kPasses};
  battle.field.occupants[grid.place_of(walker.at)] = kWalker;
  const std::vector<int> costs = least_costs(battle, walker);

  find_reachable(battle, walker);
  const Path reachable = battle.scratch.cells;
  CHECK(reachable.size() > 10);
  for (std::size_t place = 0; place < costs.size(); ++place) {
    const GridCell cell = grid.cell_at(place);
    const bool can_stop = battle.field.is_free(cell) && costs[place] <= walker.stride;
    REQUIRE(std::ranges::count(reachable, cell) == int{can_stop});
    if (!can_stop) continue;
    find_path(battle, walker, {cell});
    int cost = 0;
    for (const GridCell step : battle.scratch.cells) cost += walker.cost_of(grid, step);
    REQUIRE(cost == costs[place]);
    REQUIRE(steps_along(battle.field, walker, battle.scratch.cells) == battle.scratch.cells.size());
  }
}

}  // namespace
}  // namespace riposte::test
