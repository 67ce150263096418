#include "resolver/formula/table.hpp"

#include <algorithm>
#include <bit>
#include <optional>

#include "resolver/formula/formula.hpp"

namespace riposte {
namespace {

using Row = TableRows::Row;

std::size_t first_slot(const Table& table, std::span<const Row> rows, Fixed key) {
  return ((std::bit_cast<std::uintptr_t>(rows.data()) << 16U) + key.micros) * 0x9e3779b97f4a7c15U >> std::countl_zero(table.slot_mask | 1U);
}

template <std::size_t level>
class Lookup {
 public:
  Lookup(const Table& table, std::span<const TableKey> keys) : table_(table), keys_(keys) {}

  std::optional<Fixed> find(std::span<const Row> rows) const {
    const TableKey& key = keys_[level];
    if (key.tags != nullptr) return product(rows, *key.tags);
    if (table_.content.numeric[level] && table_.between != Table::Between::kDefault)
      return between(rows, key.value);
    return exactly(rows, key.value);
  }

 private:
  std::optional<Fixed> value_of(const Row& row) const {
    if constexpr (level == 0) {
 if (keys_.size() > 1) return Lookup<1>{table_, keys_}.find(row.columns);
 }
 return row.value;
  }

  std::optional<Fixed> exactly(std::span<const Row> rows, Fixed key) const {
    for (std::size_t slot = first_slot(table_, rows, key); table_.slots[slot].row != nullptr; ++slot) {
      const Table::Slot& found = table_.slots[slot];
      if (found.key == key && found.level == rows.data()) return value_of(*found.row);
    }
    return std::nullopt;
  }

  std::optional<Fixed> product(std::span<const Row> rows, std::span<const Symbol> tags) const {
    std::optional<Fixed> total;
    for (const Symbol tag : tags) {
      if (const auto factor = exactly(rows, as_operand(tag))) total = total ? *total * *factor : *factor;
    }
    return total;
  }

  [[gnu::noinline]] std::optional<Fixed> between(std::span<const Row> rows, Fixed key) const {
    const bool linear = table_.between == Table::Between::kLinear;
    const auto above = std::ranges::upper_bound(rows, key, {}, &Row::key);
    if (above == rows.begin()) return linear && !rows.empty() ? value_of(*above) : std::nullopt;
    const Row& below = above[-1];
    if (!linear || above == rows.end()) return value_of(below);
    const Fixed low = value_of(below).value_or(table_.fallback);
    const Fixed high = value_of(*above).value_or(table_.fallback);
    const Int128 rise = Int128{high.micros} - low.micros;
    const Int128 run = Int128{above->key.micros} - below.key.micros;
    // The product of two spans of the whole range would not fit even 128 bits.
    const Int128 along = std::min<Int128>(Int128{key.micros} - below.key.micros, Fixed::kMaxMicros);
    return Fixed{static_cast<std::int64_t>(low.micros + rise * along / run)};
  }

  const Table& table_;
  std::span<const TableKey> keys_;
};

}  // namespace

void Table::index_rows() {
  std::size_t count = content.rows.size();
  for (const Row& row : content.rows) count += row.columns.size();
  slot_mask = std::bit_ceil(2 * count + 1) - 1;
  // With room past the mask, a search ends at an empty slot and never has to wrap.
  slots.resize(slot_mask + count + 2);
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
  return Lookup<0>{*this, keys}.find(content.rows).value_or(fallback);
}

}  // namespace riposte
