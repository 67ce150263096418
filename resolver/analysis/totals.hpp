#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <string_view>
#include <vector>

#include "resolver/core/fixed.hpp"
#include "resolver/state/statistics.hpp"

namespace riposte::simulation {

enum Outcome : std::uint8_t { kParty, kEnemy, kDraw };

template <class Item>
Item& at_or_new(std::vector<Item>& items, std::size_t index) {
  if (index >= items.size()) items.resize(index + 1);
  return items[index];
}

/// The runs that had one length and one outcome.
struct Ending {
  std::int64_t count = 0;
  std::int64_t first_run = std::numeric_limits<std::int64_t>::max();
};

/// One of the rules' named results.
struct ResultTotals {
  static constexpr std::size_t kMostValues = 16;

  std::string_view name;
  std::int64_t runs = 0;
  Int128 sum = 0;
  Fixed least = Fixed::max();
  Fixed most = -Fixed::max();
  /// The runs that had each value. It stops growing at one more than `kMostValues`, and then means nothing.
  std::map<Fixed, std::int64_t> by_value;

  void add(Fixed value);
  void add(const ResultTotals& other);
};

struct Totals {
  explicit Totals(std::size_t entrant_count) : entrants(entrant_count), units(entrant_count) {}

  std::int64_t runs = 0;
  std::int64_t turns = 0;
  std::array<std::int64_t, 3> outcomes{};
  /// By number of rounds, then by outcome.
  std::vector<std::array<Ending, 3>> endings;
  /// The first `entrants` of `units` are those of the request, and the rest are summons in the order met.
  std::size_t entrants;
  std::vector<UnitTotals> units;
  /// In order of name.
  std::vector<ResultTotals> results;

  /// The place in `units` of these summons.
  std::size_t summons_of(Side side, Symbol template_id);
  /// Adds other runs of the same battle.
  void add(const Totals& other);
};

}  // namespace riposte::simulation
