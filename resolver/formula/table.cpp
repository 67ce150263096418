#include "resolver/formula/table.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "resolver/formula/formula.hpp"

namespace riposte {
namespace {

using Row = TableRows::Row;

/// Out of any number's range. It stays in a register, which a `std::optional` does not.
constexpr Fixed kMissing{std::numeric_limits<std::int64_t>::min()};

Fixed or_fallback(const Table& table, Fixed found) { return found != kMissing ? found : table.fallback; }

std::size_t first_slot(const Table& table, std::span<const Row> rows, Fixed key) {
  return ((std::bit_cast<std::uintptr_t>(rows.data()) << 16U) + key.micros) * 0x9e3779b97f4a7c15U >> table.slot_shift;
}

template <std::size_t level, bool interpolates>
class Lookup {
 public:
  Lookup(const Table& table, std::span<const TableKey> keys) : table_(table), keys_(keys) {}

  Fixed find(std::span<const Row> rows) const {
    const TableKey& key = keys_[level];
    if (key.tags != nullptr) return product(rows, *key.tags);
    if (interpolates && table_.content.numeric[level]) return between(rows, key.value);
    return exactly(rows, key.value);
  }

 private:
  Fixed value_of(const Row& row) const {
    if constexpr (level == 0) {
      if (keys_.size() > 1) return Lookup<1, interpolates>{table_, keys_}.find(row.columns);
    }
    return row.value;
  }

  Fixed exactly(std::span<const Row> rows, Fixed key) const {
    for (std::size_t slot = first_slot(table_, rows, key); table_.slots[slot].row != nullptr; ++slot) {
      const Table::Slot& found = table_.slots[slot];
      if (found.key == key && found.level == rows.data()) return value_of(*found.row);
    }
    return kMissing;
  }

  Fixed product(std::span<const Row> rows, std::span<const Symbol> tags) const {
    Fixed total = kMissing;
    for (const Symbol tag : tags) {
      const Fixed factor = exactly(rows, as_operand(tag));
      if (factor != kMissing) total = total != kMissing ? total * factor : factor;
    }
    return total;
  }

  Fixed between(std::span<const Row> rows, Fixed key) const {
    const bool linear = table_.between == Table::Between::kLinear;
    const auto above = std::ranges::upper_bound(rows, key, {}, &Row::key);
    if (above == rows.begin()) return linear && !rows.empty() ? value_of(*above) : kMissing;
    const Row& below = above[-1];
    if (!linear || above == rows.end()) return value_of(below);
    const Fixed low = or_fallback(table_, value_of(below));
    const Fixed high = or_fallback(table_, value_of(*above));
    const Int128 rise = Int128{high.micros} - low.micros;
    const Int128 run = Int128{above->key.micros} - below.key.micros;
    // The product of two spans of the whole range would not fit even 128 bits.
    const Int128 along = std::min<Int128>(Int128{key.micros} - below.key.micros, Fixed::kMaxMicros);
    return Fixed{static_cast<std::int64_t>(low.micros + rise * along / run)};
  }

  const Table& table_;
  std::span<const TableKey> keys_;
};

[[gnu::noinline]] Fixed interpolated(const Table& table, std::span<const TableKey> keys) {
  return or_fallback(table, Lookup<0, true>{table, keys}.find(table.content.rows));
}

}  // namespace

void Table::index_rows() {
  std::size_t count = content.rows.size();
  for (const Row& row : content.rows) count += row.columns.size();
  const std::size_t starts = std::bit_ceil(4 * count + 2);
  slot_shift = 64 - std::countr_zero(starts);
  // With room past the last start, a search ends at an empty slot and never has to wrap.
  slots.resize(starts + count);
  const auto add = [&](std::span<const Row> rows) {
    for (const Row& row : rows) {
      std::size_t slot = first_slot(*this, rows, row.key);
      while (slots[slot].row != nullptr) ++slot;
      slots[slot] = {row.key, rows.data(), &row};
    }
  };
  add(content.rows);
  for (const Row& row : content.rows) add(row.columns);
}

[[gnu::flatten]] Fixed Table::look_up(std::span<const TableKey> keys) const {
  if (between != Between::kDefault) return interpolated(*this, keys);
  return or_fallback(*this, Lookup<0, false>{*this, keys}.find(content.rows));
}

}  // namespace riposte
