#include "resolver/formula/table.hpp"

#include <algorithm>
#include <optional>

#include "resolver/formula/formula.hpp"

namespace riposte {
namespace {

using Row = TableRows::Row;

class Lookup {
 public:
  Lookup(const Table& table, std::span<const TableKey> keys) : table_(table), keys_(keys) {}

  std::optional<Fixed> find(std::span<const Row> rows, std::size_t level) const {
    const TableKey& key = keys_[level];
    if (key.tags != nullptr) return product(rows, level, *key.tags);
    if (table_.content.numeric[level] && table_.between != Table::Between::kDefault)
      return between(rows, level, key.value);
    return exactly(rows, level, key.value);
  }

 private:
  std::optional<Fixed> value_of(const Row& row, std::size_t level) const {
    return level + 1 == keys_.size() ? row.value : find(row.columns, level + 1);
  }

  std::optional<Fixed> exactly(std::span<const Row> rows, std::size_t level, Fixed key) const {
    const auto row = std::ranges::lower_bound(rows, key, {}, &Row::key);
    return row != rows.end() && row->key == key ? value_of(*row, level) : std::nullopt;
  }

  std::optional<Fixed> product(std::span<const Row> rows, std::size_t level, std::span<const Symbol> tags) const {
    std::optional<Fixed> total;
    for (const Symbol tag : tags) {
      if (const auto factor = exactly(rows, level, as_operand(tag))) total = total ? *total * *factor : *factor;
    }
    return total;
  }

  std::optional<Fixed> between(std::span<const Row> rows, std::size_t level, Fixed key) const {
    const bool linear = table_.between == Table::Between::kLinear;
    const auto above = std::ranges::upper_bound(rows, key, {}, &Row::key);
    if (above == rows.begin()) return linear && !rows.empty() ? value_of(*above, level) : std::nullopt;
    const Row& below = above[-1];
    if (!linear || above == rows.end()) return value_of(below, level);
    const Fixed low = value_of(below, level).value_or(table_.fallback);
    const Fixed high = value_of(*above, level).value_or(table_.fallback);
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

Fixed Table::look_up(std::span<const TableKey> keys) const {
  return Lookup{*this, keys}.find(content.rows, 0).value_or(fallback);
}

}  // namespace riposte
