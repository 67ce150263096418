#pragma once

#include <any>
#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "service/base/clock.hpp"

namespace riposte {

/// The database is locked, full or out of reach. The same call may succeed later.
class StoreUnavailable : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

/// Marks a parameter as bytes rather than text.
struct Blob {
  std::string_view bytes;
};

/// A statement's parameter. It does not own its text. A Time is stored as milliseconds since 1970.
struct SqlValue {
  SqlValue(std::nullptr_t) {}
  SqlValue(std::integral auto number) : value(static_cast<std::int64_t>(number)) {}
  SqlValue(double number) : value(number) {}
  SqlValue(std::string_view text) : value(text) {}
  SqlValue(const std::string& text) : value(std::string_view{text}) {}
  SqlValue(const char* text) : value(std::string_view{text}) {}
  SqlValue(Blob blob) : value(blob) {}
  SqlValue(Time time) : SqlValue(time.time_since_epoch().count()) {}
  template <typename T>
  SqlValue(const std::optional<T>& maybe) : SqlValue(maybe ? SqlValue{*maybe} : SqlValue{nullptr}) {}

  std::variant<std::monostate, std::int64_t, double, std::string_view, Blob> value;
};

using SqlValues = std::vector<SqlValue>;

inline SqlValue null_if_empty(std::string_view text) { return text.empty() ? SqlValue{nullptr} : SqlValue{text}; }

/// The row that a query has reached. Columns count from 0, and a NULL reads as 0 or as empty.
class Row {
 public:
  virtual bool is_null(int column) const = 0;
  virtual std::int64_t integer(int column) const = 0;
  virtual double real(int column) const = 0;
  virtual std::string text(int column) const = 0;
  virtual std::string blob(int column) const = 0;
  Time time(int column) const { return Time{std::chrono::milliseconds{integer(column)}}; }

 protected:
  ~Row() = default;
};

/// A query for a few rows by their key, whose answer a connection may fetch early and remember.
struct Lookup {
  std::string_view sql;
  SqlValues values;
};

/// One connection, inside a transaction. Parameters are `$1`, `$2` and so on, and statements stay prepared, so
/// values belong in parameters and never in the SQL.
class Connection {
 public:
  using Visitor = std::function<void(const Row&)>;

  virtual ~Connection() = default;

  /// Runs a statement to its end and shows `visit` each row. For a write, gives the number of rows changed.
  virtual std::int64_t each(std::string_view sql, const SqlValues& values, const Visitor& visit) = 0;

  std::int64_t execute(std::string_view sql, const SqlValues& values = {}) { return each(sql, values, {}); }

  /// Every row, as `read` makes it.
  template <typename Read, typename T = std::invoke_result_t<Read, const Row&>>
  std::vector<T> all(std::string_view sql, const SqlValues& values, Read read) {
    std::vector<T> rows;
    each(sql, values, [&](const Row& row) { rows.push_back(read(row)); });
    return rows;
  }

  /// The row of a statement that gives at most one.
  template <typename Read, typename T = std::invoke_result_t<Read, const Row&>>
  std::optional<T> one(std::string_view sql, const SqlValues& values, Read read) {
    std::optional<T> found;
    each(sql, values, [&](const Row& row) { found.emplace(read(row)); });
    return found;
  }

  std::optional<std::int64_t> integer(std::string_view sql, const SqlValues& values = {}) {
    return one(sql, values, [](const Row& row) { return row.integer(0); });
  }

  std::optional<std::string> text(std::string_view sql, const SqlValues& values = {}) {
    return one(sql, values, [](const Row& row) { return row.text(0); });
  }

  /// Runs `work` under a savepoint. If it throws, only its own writes are undone, and its exception is returned.
  /// An exception from this function itself means that the whole transaction is lost.
  virtual std::exception_ptr attempt(const std::function<void()>& work);

  // The rest save round trips on the busy paths, and a local database just runs each at once. A remote one remembers
  // lookups and notes until the transaction ends, anything is undone, or `each` runs a statement that writes.

  virtual bool is_remote() const { return false; }

  /// A write that travels with the next query. `stale` must list every lookup whose answer it changes. It should be one
  /// that can't be refused: unless `flush` is called first, its failure fails every write of the commit.
  virtual void send(std::string_view sql, const SqlValues& values, std::initializer_list<Lookup> stale = {});
  /// The same for one that fails unless it changes exactly one row.
  virtual void send_for_one_row(std::string_view sql, const SqlValues& values, std::initializer_list<Lookup> stale);
  /// Sends an INSERT whose `$1` is the new row's `seq`, and gives that. `values` starts with a null in its place.
  virtual std::int64_t insert_next(std::string_view table, std::string_view sql, SqlValues values) = 0;
  /// The last `seq` that `insert_next` has committed in the table, even if that row is gone; 0 if there is none.
  virtual std::int64_t last_seq(std::string_view table) = 0;
  /// Waits for all that was sent, and throws its failure.
  virtual void flush() {}

  /// Has a lookup travel with the next query.
  virtual void foresee(const Lookup& /*lookup*/) {}
  virtual void recall(const Lookup& lookup, const Visitor& visit) { each(lookup.sql, lookup.values, visit); }

  template <typename Read, typename T = std::invoke_result_t<Read, const Row&>>
  std::optional<T> one(const Lookup& lookup, Read read) {
    std::optional<T> found;
    recall(lookup, [&](const Row& row) { found.emplace(read(row)); });
    return found;
  }

  std::optional<std::int64_t> integer(const Lookup& lookup) {
    return one(lookup, [](const Row& row) { return row.integer(0); });
  }

  /// What `load` read earlier in this transaction, for the caller to keep in step with what it sends. Null unless the
  /// database is remote.
  template <typename Load, typename T = std::invoke_result_t<Load>>
  T* note(std::string_view name, std::int64_t id, Load load) {
    std::any* kept = note_slot(name, id);
    if (kept != nullptr && !kept->has_value()) *kept = load();
    return std::any_cast<T>(kept);
  }

 protected:
  virtual std::any* note_slot(std::string_view /*name*/, std::int64_t /*id*/) { return nullptr; }
};

}  // namespace riposte
