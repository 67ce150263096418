#pragma once

#include <array>
#include <limits>
#include <span>
#include <vector>

#include "resolver/core/fixed.hpp"
#include "resolver/core/ids.hpp"

namespace riposte {

/// One level of a lookup table, in order of key.
struct TableRows {
  struct Row {
    /// A number, or a symbol.
    Fixed key;
    Fixed value;
    /// The second level, in a table of two keys.
    std::vector<Row> columns;
  };

  std::vector<Row> rows;
  int key_count = 1;
  /// By level: its keys are all numbers.
  std::array<bool, 2> numeric{};
};

/// What a formula looks up by: one number or id, or all of a unit's tags.
struct TableKey {
  Fixed value;
  const std::vector<Symbol>* tags = nullptr;
};

struct Table {
  enum class Between : std::uint8_t { kDefault, kStep, kLinear };

  TableRows content;
  Fixed fallback;
  Between between = Between::kDefault;

  /// Call once `content` is whole.
  void index_rows();

  /// For a table of one key, `inner` is any number.
  Fixed look_up(TableKey outer, TableKey inner) const {
    if (cells_.empty() || outer.tags != nullptr) return search(outer, inner);
    const Fixed* const row = &cells_[axes_[0].place_of(outer.value.micros) * axes_[1].size];
    return or_fallback(by_key(inner, [&](Fixed key) { return row[axes_[1].place_of(key.micros)]; }));
  }

 private:
  /// Out of any number's range. It stays in a register, which a `std::optional` does not.
  static constexpr Fixed kMissing{std::numeric_limits<std::int64_t>::min()};

  /// Numbers one level's keys from 1. Any other key has the place 0.
  struct Axis {
    std::uint64_t least = 0;
    /// By key less `least`, and then a 0.
    std::vector<std::uint32_t> places{0};
    std::size_t size = 1;

    std::size_t place_of(std::uint64_t key) const {
      return places[std::min<std::uint64_t>(key - least, places.size() - 1)];
    }
    bool number(std::span<const Fixed> keys);
  };

  /// What `value_at` gives for the key, or the product of what it gives for the key's tags.
  static Fixed by_key(TableKey key, const auto& value_at) {
    if (key.tags == nullptr) return value_at(key.value);
    Fixed total = kOne;
    std::int64_t found_any = 0;
    for (const Symbol tag : *key.tags) {
      const Fixed factor = value_at(Fixed{static_cast<std::int64_t>(tag)});
      // A mask, since a branch on it would be a coin toss.
      const std::int64_t found = -std::int64_t{factor != kMissing};
      total = total * Fixed{(factor.micros & found) | (Fixed::kScale & ~found)};
      found_any |= found;
    }
    return found_any != 0 ? total : kMissing;
  }

  Fixed or_fallback(Fixed found) const { return found != kMissing ? found : fallback; }
  Fixed search(TableKey outer, TableKey inner) const;
  Fixed between_rows(std::span<const TableRows::Row> rows, Fixed key, const auto& value_of) const;

  /// The same entries as a grid, if the keys are text and that takes little room.
  std::array<Axis, 2> axes_;
  std::vector<Fixed> cells_;
};

}  // namespace riposte
