#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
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

/// Another write holds a lock that this one needs.
class StoreBusy : public StoreUnavailable {
 public:
  using StoreUnavailable::StoreUnavailable;
};

/// Marks a parameter as bytes rather than text.
struct Blob {
  std::string_view bytes;
};

/// A statement's parameter. It does not own its text. A Time is stored as milliseconds since 1970. A list is for
/// `= ANY($1)`.
struct SqlValue {
  SqlValue(std::nullptr_t) {}
  SqlValue(std::integral auto number) : value(static_cast<std::int64_t>(number)) {}
  SqlValue(double number) : value(number) {}
  SqlValue(std::string_view text) : value(text) {}
  SqlValue(const std::string& text) : value(std::string_view{text}) {}
  SqlValue(const char* text) : value(std::string_view{text}) {}
  SqlValue(Blob blob) : value(blob) {}
  SqlValue(Time time) : SqlValue(time.time_since_epoch().count()) {}
  SqlValue(const std::vector<std::int64_t>& list) : value(std::span{list}) {}
  SqlValue(const std::vector<std::string>& list) : value(std::span{list}) {}
  template <typename T>
  SqlValue(const std::optional<T>& maybe) : SqlValue(maybe ? SqlValue{*maybe} : SqlValue{nullptr}) {}

  std::variant<std::monostate, std::int64_t, double, std::string_view, Blob, std::span<const std::int64_t>,
               std::span<const std::string>>
      value;
};

using SqlValues = std::vector<SqlValue>;

inline SqlValue null_if_empty(std::string_view text) { return text.empty() ? SqlValue{nullptr} : SqlValue{text}; }

/// What `pick` gives for each item, as a parameter.
template <typename Items, typename Pick>
auto list_of(const Items& items, Pick pick) {
  std::vector<std::decay_t<std::invoke_result_t<Pick, decltype(*items.begin())>>> list;
  list.reserve(items.size());
  for (const auto& item : items) list.push_back(std::invoke(pick, item));
  return list;
}

/// The row that a query has reached. Columns count from 0, and a NULL reads as 0 or as empty.
class Row {
 public:
  virtual bool is_null(int column) const = 0;
  virtual std::int64_t integer(int column) const = 0;
  virtual double real(int column) const = 0;
  virtual std::string text(int column) const = 0;
  virtual std::string blob(int column) const = 0;
  Time time(int column) const { return Time{std::chrono::milliseconds{integer(column)}}; }
  std::optional<std::int64_t> maybe_integer(int column) const {
    return is_null(column) ? std::nullopt : std::optional{integer(column)};
  }
  std::optional<Time> maybe_time(int column) const {
    return is_null(column) ? std::nullopt : std::optional{time(column)};
  }

 protected:
  ~Row() = default;
};

enum class LockMode : std::uint8_t { kAlone, kShared };

/// One connection, inside a transaction. Parameters are `$1`, `$2` and so on, and statements stay prepared, so
/// values belong in parameters and never in the SQL. A query in a write may end in `FOR UPDATE`.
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

  /// A write whose outcome is not needed. On a remote database it travels with the next query, and fails there.
  virtual void send(std::string_view sql, const SqlValues& values = {}) { execute(sql, values); }

  /// Sends an INSERT whose `$1` is the new row's `seq`, and gives that. `values` starts with a null in its place.
  virtual std::int64_t insert_next(std::string_view table, std::string_view sql, SqlValues values) = 0;

  /// The last `seq` that has been given in such a table, even if that row is gone; 0 if there is none.
  virtual std::int64_t last_seq(std::string_view table) = 0;

  // The rest matter only where writers run side by side. docs/contribute/architecture.md gives the order of locks.

  virtual bool has_parallel_writers() const { return false; }

  /// Holds a lock of this name until the write ends. Queries after it see all that its earlier holders committed.
  virtual void lock(std::string_view /*name*/, LockMode /*mode*/) {}
  void lock(std::string_view name) { lock(name, LockMode::kAlone); }

  /// Has the numbers for so many calls of `insert_next` fetched with the next query.
  virtual void reserve(std::string_view /*table*/, std::int64_t /*count*/) {}
};

}  // namespace riposte
