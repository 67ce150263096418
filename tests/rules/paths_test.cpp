#include "resolver/mechanics/paths.hpp"

#include "resolver/core/dice.hpp"
#include "resolver/mechanics/geometry.hpp"
#include "resolver/read/request_reader.hpp"
#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

using Path = std::vector<GridCell>;

/// The search as docs/battlefield.md words it, with no shortcut.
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
    find_path(battle, from, goal);
    if (battle.scratch.cells != (around.empty() ? breadth_first(battle, from, goal, true) : around)) FAIL(trial);
    battle.field.occupants[grid.place_of(from)] = stood_there;
  }
  CHECK(walks > 0);
  CHECK(barred > 0);
}

}  // namespace
}  // namespace riposte::test
