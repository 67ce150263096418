#include "resolver/mechanics/geometry.hpp"

#include "resolver/core/dice.hpp"
#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

Grid grid_of(const Lines& rows) {
  Grid grid;
  grid.width = static_cast<int>(rows.front().size());
  grid.height = static_cast<int>(rows.size());
  for (const std::string& row : rows) {
    for (const char tile : row) grid.walls.push_back(tile == '#' ? 1 : 0);
  }
  return grid;
}

/// The rows, with `*` on each cell of the area.
Lines drawn_area(Lines rows, Area::Shape shape, int size, GridCell caster, GridCell aim,
                 const Revision& revision = {}) {
  std::vector<GridCell> cells;
  cover(grid_of(rows), revision, shape, size, caster, aim, cells);
  for (const GridCell cell : cells) rows.at(cell.y).at(cell.x) = '*';
  return rows;
}

/// The path of a unit that walks as far as it needs to, to stand beside its enemy.
Lines path_across(std::string_view rows) {
  Scenario fight{R"({"battle": {"move": 20}, "skills": {"poke": {"range": 1}}})"};
  return fight.set("/encounter/grid", rows).party("a", {.skills = {"poke"}}).enemy("b").fields("move", {"path"});
}

TEST_CASE("sight is the same from both ends, and a line can hit whatever is in sight") {
  Grid grid = grid_of(Lines(9, "........."));
  Dice dice{GENERATE(1U, 2U, 3U)};
  const Revision revision{GENERATE(1, 2)};
  for (std::uint8_t& wall : grid.walls) wall = dice.below(5) == 0 ? 1 : 0;
  std::array<int, 2> hidden_and_seen{};
  for (std::size_t i = 0; i < grid.walls.size(); ++i) {
    for (std::size_t j = 0; j < grid.walls.size(); ++j) {
      const GridCell from = grid.cell_at(i);
      const GridCell to = grid.cell_at(j);
      if (i == j || !grid.is_floor(from) || !grid.is_floor(to)) continue;
      std::vector<GridCell> line;
      trace(grid, revision, from, to, 9, line);
      const bool seen = in_sight(grid, revision, from, to);
      ++hidden_and_seen.at(seen ? 1 : 0);
      if (seen != in_sight(grid, revision, to, from) || seen != (std::ranges::count(line, to) == 1))
        FAIL(i << " and " << j);
    }
  }
  CHECK(std::ranges::min(hidden_and_seen) > 0);
}

TEST_CASE("ties on the grid go up, right, down, left") {
  CHECK(path_across(R"(["..E", "...", "P.."])") == Lines{"[[0,1],[0,0],[1,0]]"});
  CHECK(path_across(R"(["P..", "...", "..E"])") == Lines{"[[1,0],[2,0],[2,1]]"});
  CHECK(path_across(R"(["..P", "...", "E.."])") == Lines{"[[2,1],[2,2],[1,2]]"});
  CHECK(path_across(R"(["...", "P#E", "..."])") == Lines{"[[0,0],[1,0],[2,0]]"});
  CHECK(path_across(R"([".P.", ".#.", ".E."])") == Lines{"[[2,0],[2,1],[2,2]]"});

  CHECK(facing({1, 1}, {2, 0}) == kSteps[0]);
  CHECK(facing({1, 1}, {2, 2}) == kSteps[1]);
  CHECK(facing({1, 1}, {0, 2}) == kSteps[2]);
  CHECK(facing({1, 1}, {0, 0}) == kSteps[0]);
}

TEST_CASE("each shape of area has its cells") {
  using enum Area::Shape;
  const Lines open(5, ".....");

  CHECK(drawn_area(open, kCircle, 2, {0, 0}, {2, 2}) == Lines{"..*..", ".***.", "*****", ".***.", "..*.."});
  CHECK(drawn_area(open, kCircle, 3, {4, 4}, {0, 0}) == Lines{"****.", "***..", "***..", "*....", "....."});
  CHECK(drawn_area(open, kCircle, 0, {0, 0}, {1, 0}) == Lines{".*...", ".....", ".....", ".....", "....."});
  CHECK(drawn_area(open, kCross, 2, {0, 0}, {2, 1}) == Lines{"..*..", "*****", "..*..", "..*..", "....."});
  CHECK(drawn_area(open, kLine, 3, {0, 0}, {1, 1}) == Lines{".....", ".*...", "..*..", "...*.", "....."});
  CHECK(drawn_area(open, kCone, 2, {0, 2}, {3, 1}) == Lines{"..*..", ".**..", ".**..", ".**..", "..*.."});
}

TEST_CASE("a wall shelters what lies behind it from every shape") {
  using enum Area::Shape;
  const auto shape = GENERATE(kCircle, kCross, kLine, kCone);
  CHECK(drawn_area({"...#."}, shape, 4, {0, 0}, {1, 0}) == Lines{shape <= kCross ? "***#." : ".**#."});
}

TEST_CASE("no shape leaks between two walls that meet at a corner", "[sees_through_corners]") {
  using enum Area::Shape;
  const Lines sealed{"..#", ".#.", "#.."};
  const auto shape = GENERATE(kCircle, kLine, kCone);
  const GridCell caster{0, 1};
  const GridCell aim = shape == kCircle ? caster : GridCell{1, 2};

  CHECK(drawn_area(sealed, shape, 4, caster, aim).at(2) == "#..");
  CHECK(drawn_area(sealed, shape, 4, caster, aim, {1}).at(2).starts_with("#*"));
}

}  // namespace
}  // namespace riposte::test
