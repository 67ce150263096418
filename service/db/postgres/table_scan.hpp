#pragma once

#include "service/db/cell.hpp"
#include "service/db/sql.hpp"

// Any table's rows, read in the same way from either database.
namespace riposte::postgres {

struct Column {
  std::string name;
  /// SQLite's name for it: INTEGER, REAL, TEXT or BLOB.
  std::string type;
  bool is_key = false;
};

using OwnedRow = std::vector<Cell>;

struct Table {
  std::string name;
  /// Those of the primary key come first, in its order.
  std::vector<Column> columns;

  std::string insert() const;
  /// For the first columns, as many as `row` has.
  SqlValues values_of(const OwnedRow& row) const;
};

/// Walks a table in the order of its primary key, a batch at a time.
class TableScan {
 public:
  explicit TableScan(const Table& table);

  /// Empty at the end.
  std::vector<OwnedRow> next(Connection& db);
  /// Moves past the last row that `db` has.
  void pass_all(Connection& db);
  std::int64_t count_passed(Connection& db) const;

 private:
  std::vector<OwnedRow> select(Connection& db, const std::string& rest, const SqlValues& values);
  /// A condition on the key, such as `(a, b) > ($1, $2)`.
  std::string key_is(std::string_view comparison) const;

  const Table& table_;
  std::vector<std::string> keys_;
  /// The key of the last row passed.
  OwnedRow last_;
};

}  // namespace riposte::postgres
