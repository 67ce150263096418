#include "resolver/core/pile.hpp"

#include <vector>

#include "tests/support/catch.hpp"

namespace riposte {
namespace {

std::vector<int> piled(const Pile<int>& pile) { return {pile.begin(), pile.end()}; }

TEST_CASE("a pile takes one of its own items while it grows") {
  Pile<int> pile;
  pile.push_back(7);
  for (int i = 1; i < 100; ++i) pile.push_back(pile.back());
  CHECK(piled(pile) == std::vector<int>(100, 7));
}

TEST_CASE("a pile's copy is its own, and cutting back never adds") {
  Pile<int> pile;
  for (const int item : {2, 3, 4, 5}) pile.push_back(item);
  Pile<int> copy = pile;
  copy.erase_above(1, [](int item) { return item % 2 == 0; });
  copy.cut_back(9);
  CHECK(piled(copy) == std::vector{2, 3, 5});
  copy = pile;
  pile.cut_back(1);
  CHECK(piled(copy) == std::vector{2, 3, 4, 5});
  CHECK(piled(pile) == std::vector{2});
}

}  // namespace
}  // namespace riposte
