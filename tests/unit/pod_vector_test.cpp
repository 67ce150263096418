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

TEST_CASE("items go in and out at any place, and the rest keep their order") {
  PodVector<int> items;
  for (int i = 0; i < 9; ++i) items.insert(items.size() / 2, i);
  CHECK(std::vector<int>{items.begin(), items.end()} == std::vector{1, 3, 5, 7, 8, 6, 4, 2, 0});

  for (const std::size_t place : {8, 0, 3}) items.erase(&items[place]);
  CHECK(std::vector<int>{items.begin(), items.end()} == std::vector{3, 5, 7, 6, 4, 2});
}

}  // namespace
}  // namespace riposte
