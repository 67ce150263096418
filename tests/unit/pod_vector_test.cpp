#include "resolver/core/pod_vector.hpp"

#include <vector>

#include "tests/support/catch.hpp"

namespace riposte {
namespace {

std::vector<int> copy_of(const PodVector<int>& items) { return {items.begin(), items.end()}; }

TEST_CASE("a PodVector takes one of its own items while it grows") {
  PodVector<int> items;
  items.push_back(7);
  for (int i = 1; i < 100; ++i) items.push_back(items.back());
  CHECK(copy_of(items) == std::vector<int>(100, 7));
}

TEST_CASE("a PodVector's copy is its own, and cutting back never adds") {
  PodVector<int> items;
  for (const int item : {2, 3, 4, 5}) items.push_back(item);
  PodVector<int> copy = items;
  copy.erase_above(1, [](int item) { return item % 2 == 0; });
  copy.cut_back(9);
  CHECK(copy_of(copy) == std::vector{2, 3, 5});
  copy = items;
  items.cut_back(1);
  CHECK(copy_of(copy) == std::vector{2, 3, 4, 5});
  CHECK(copy_of(items) == std::vector{2});
}

}  // namespace
}  // namespace riposte
