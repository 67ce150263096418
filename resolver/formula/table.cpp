#include "resolver/formula/table.hpp"

#include <algorithm>

namespace riposte {
namespace {

using Row = TableRows::Row;

bool is_little_room(std::uint64_t size, std::size_t entries) { return size <= 16 * entries + 256; }

}  // namespace

bool Table::Axis::number(std::span<const Fixed> keys) {
  if (keys.empty()) return true;
  const auto [first, last] = std::ranges::minmax(keys);
  if (!is_little_room(last.micros - first.micros, keys.size())) return false;
  least = first.micros;
  places.resize(last.micros - least + 2);
  for (const Fixed key : keys) {
    if (std::uint32_t& place = places[key.micros - least]; place == 0) place = size++;
  }
  return true;
}

void Table::index_rows() {
  if (content.numeric[0] || (content.key_count == 2 && content.numeric[1])) return;
  std::vector<Fixed> outer;
  std::vector<Fixed> inner;
  for (const Row& row : content.rows) {
    outer.push_back(row.key);
    for (const Row& column : row.columns) inner.push_back(column.key);
  }
  if (!axes_[0].number(outer) || !axes_[1].number(inner)) return;
  if (!is_little_room(axes_[0].size * axes_[1].size, outer.size() + inner.size())) return;
  cells_.assign(axes_[0].size * axes_[1].size, kMissing);
  for (const Row& row : content.rows) {
    Fixed* const cells = &cells_[axes_[0].place_of(row.key.micros) * axes_[1].size];
    if (content.key_count == 1) cells[0] = row.value;
    for (const Row& column : row.columns) cells[axes_[1].place_of(column.key.micros)] = column.value;
  }
}

Fixed Table::between_rows(std::span<const Row> rows, Fixed key, const auto& value_of) const {
  const bool linear = between == Between::kLinear;
  const auto above = std::ranges::upper_bound(rows, key, {}, &Row::key);
  if (above == rows.begin()) return linear && !rows.empty() ? value_of(*above) : kMissing;
  const Row& below = above[-1];
  if (!linear || above == rows.end()) return value_of(below);
  const Fixed low = or_fallback(value_of(below));
  const Fixed high = or_fallback(value_of(*above));
  const Int128 rise = Int128{high.micros} - low.micros;
  const Int128 run = Int128{above->key.micros} - below.key.micros;
  // The product of two spans of the whole range would not fit even 128 bits.
  const Int128 along = std::min<Int128>(Int128{key.micros} - below.key.micros, Fixed::kMaxMicros);
  return Fixed{static_cast<std::int64_t>(low.micros + rise * along / run)};
}

Fixed Table::search(TableKey outer, TableKey inner) const {
  const auto find = [&](std::span<const Row> rows, TableKey key, bool numeric, const auto& value_of) {
    if (between != Between::kDefault && numeric && key.tags == nullptr) return between_rows(rows, key.value, value_of);
    return by_key(key, [&](Fixed wanted) {
      const auto row = std::ranges::lower_bound(rows, wanted, {}, &Row::key);
      return row != rows.end() && row->key == wanted ? value_of(*row) : kMissing;
    });
  };
  const auto value_in = [&](const Row& row) {
    if (content.key_count == 1) return row.value;
    return find(row.columns, inner, content.numeric[1], [](const Row& column) { return column.value; });
  };
  return or_fallback(find(content.rows, outer, content.numeric[0], value_in));
}

}  // namespace riposte
