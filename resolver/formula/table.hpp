#pragma once

#include <array>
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

  /// A hash table of the rows of both levels.
  struct Slot {
    Fixed key;
    const TableRows::Row* level = nullptr;
    const TableRows::Row* row = nullptr;
  };
  std::vector<Slot> slots;
  unsigned slot_shift = 0;

  /// Call once `content` is whole.
  void index_rows();
  Fixed look_up(std::span<const TableKey> keys) const;
};

}  // namespace riposte
