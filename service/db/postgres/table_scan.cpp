#include "service/db/postgres/table_scan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace riposte::postgres {
namespace {

constexpr std::int64_t kRowsPerBatch = 1'000;

std::string placeholders(std::size_t count) {
  std::string list;
  for (std::size_t i = 1; i <= count; ++i) list += fmt::format("{}${}", i == 1 ? "" : ", ", i);
  return list;
}

std::string column_names(const Table& table) {
  std::string list;
  for (const Column& column : table.columns) list += (list.empty() ? "" : ", ") + column.name;
  return list;
}

Cell cell_of(const Row& row, int index, const Column& column) {
  if (row.is_null(index)) return {};
  if (column.type == "INTEGER") return row.integer(index);
  if (column.type == "REAL") return row.real(index);
  return column.type == "BLOB" ? row.blob(index) : row.text(index);
}

}  // namespace

std::string Table::insert() const {
  return fmt::format("INSERT INTO {} ({}) VALUES ({})", name, column_names(*this), placeholders(columns.size()));
}

SqlValues Table::values_of(const OwnedRow& row) const {
  SqlValues values(row.size(), nullptr);
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (const auto* whole = std::get_if<std::int64_t>(&row[i])) values[i] = *whole;
    if (const auto* real = std::get_if<double>(&row[i])) values[i] = *real;
    if (const auto* bytes = std::get_if<std::string>(&row[i])) {
      values[i] = columns[i].type == "BLOB" ? SqlValue{Blob{*bytes}} : SqlValue{*bytes};
    }
  }
  return values;
}

TableScan::TableScan(const Table& table) : table_(table) {
  for (const Column& column : table.columns) {
    if (column.is_key) keys_.push_back(column.name);
  }
}

std::vector<OwnedRow> TableScan::next(Connection& db) {
  const std::string where = last_.empty() ? "" : "WHERE " + key_is(">");
  return select(db, fmt::format("{} ORDER BY {} LIMIT {}", where, fmt::join(keys_, ", "), kRowsPerBatch),
                table_.values_of(last_));
}

void TableScan::pass_all(Connection& db) {
  select(db, fmt::format("ORDER BY {} DESC LIMIT 1", fmt::join(keys_, " DESC, ")), {});
}

std::int64_t TableScan::count_passed(Connection& db) const {
  if (last_.empty()) return 0;
  return *db.integer(fmt::format("SELECT count(*) FROM {} WHERE {}", table_.name, key_is("<=")),
                     table_.values_of(last_));
}

std::vector<OwnedRow> TableScan::select(Connection& db, const std::string& rest, const SqlValues& values) {
  const std::string sql = fmt::format("SELECT {} FROM {} {}", column_names(table_), table_.name, rest);
  std::vector<OwnedRow> rows = db.all(sql, values, [&](const Row& row) {
    OwnedRow cells;
    for (const Column& column : table_.columns) cells.push_back(cell_of(row, static_cast<int>(cells.size()), column));
    return cells;
  });
  if (!rows.empty()) last_.assign(rows.back().begin(), rows.back().begin() + std::ssize(keys_));
  return rows;
}

std::string TableScan::key_is(std::string_view comparison) const {
  return fmt::format("({}) {} ({})", fmt::join(keys_, ", "), comparison, placeholders(keys_.size()));
}

}  // namespace riposte::postgres
