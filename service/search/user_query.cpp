#include "service/search/user_query.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include "resolver/core/text.hpp"
#include "service/base/encoding.hpp"
#include "service/db/sqlite/read_only.hpp"
#include "service/search/battle_columns.hpp"
#include "service/search/virtual_tables.hpp"

namespace riposte {
namespace {

/// It hides the stored table of the same name, whose layout is not a promise.
std::string battles_view() {
  std::string columns;
  for (const BattleColumn& column : battle_columns()) {
    if (!column.sql.empty()) columns += fmt::format("{}{} AS {}", columns.empty() ? "" : ", ", column.sql, column.name);
  }
  return fmt::format("CREATE TEMP VIEW battles AS SELECT {} FROM main.battles", columns);
}

using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

[[noreturn]] void fail(sqlite3* handle) {
  const std::string message = printable(sqlite3_errmsg(handle));
  if (sqlite3_errcode(handle) == SQLITE_ERROR) throw BadQuery(message);
  throw std::runtime_error(message);
}

/// Moves `sql` past the statement. Null when only comments and semicolons are left.
Statement next_statement(sqlite3* handle, const char*& sql) {
  sqlite3_stmt* prepared = nullptr;
  while (prepared == nullptr && *sql != '\0') {
    if (sqlite3_prepare_v2(handle, sql, -1, &prepared, &sql) != SQLITE_OK) fail(handle);
  }
  return {prepared, sqlite3_finalize};
}

Cell read_cell(sqlite3_stmt* statement, int column) {
  const int type = sqlite3_column_type(statement, column);
  if (type == SQLITE_NULL) return {};
  if (type == SQLITE_INTEGER) return std::int64_t{sqlite3_column_int64(statement, column)};
  if (type == SQLITE_FLOAT) return sqlite3_column_double(statement, column);
  const auto* data = static_cast<const char*>(sqlite3_column_blob(statement, column));
  const std::string_view bytes{data, static_cast<std::size_t>(sqlite3_column_bytes(statement, column))};
  return type == SQLITE_TEXT && is_plain_text(bytes) ? std::string(bytes) : to_hex(bytes);
}

/// Makes the stored columns that would give away a battle still to be fought, or a secret, read as NULL. SQLite does
/// tell which view reads a column, but a query can give any name to one of its own; so the view calls a function.
class Secrets {
 public:
  explicit Secrets(SqliteConnection& connection) : connection_(connection) {
    sqlite3_create_function(connection.handle(), "shown_seed", 1, SQLITE_UTF8, this, shown_seed, nullptr, nullptr);
    sqlite3_set_authorizer(connection.handle(), withhold, this);
  }
  Secrets(const Secrets&) = delete;
  Secrets& operator=(const Secrets&) = delete;
  ~Secrets() { sqlite3_set_authorizer(connection_.handle(), nullptr, nullptr); }

 private:
  static int withhold(void* self, int action, const char* table, const char* column, const char* database,
                      const char* /*view*/) {
    constexpr auto kWithheld = std::to_array<std::string_view>(
        {"battles.seed", "battle_commands.command", "arena_attacks.seed", "webhooks.secret", "sqlite_dbpage.data"});
    if (action != SQLITE_READ || static_cast<Secrets*>(self)->is_own_query_) return SQLITE_OK;
    if (database != nullptr && std::string_view{database} == "temp") return SQLITE_OK;
    return std::ranges::count(kWithheld, std::string{table} + "." + column) > 0 ? SQLITE_IGNORE : SQLITE_OK;
  }

  static void shown_seed(sqlite3_context* context, int /*count*/, sqlite3_value** values) {
    Secrets& self = *static_cast<Secrets*>(sqlite3_user_data(context));
    self.is_own_query_ = true;
    try {
      const auto seed = self.connection_.integer("SELECT seed FROM main.battles WHERE seq = $1 AND status <> 'waiting'",
                                                 {std::int64_t{sqlite3_value_int64(values[0])}});
      seed ? sqlite3_result_int64(context, *seed) : sqlite3_result_null(context);
    } catch (const std::exception& error) {
      sqlite3_result_error(context, error.what(), -1);
    }
    self.is_own_query_ = false;
  }

  SqliteConnection& connection_;
  bool is_own_query_ = false;
};

}  // namespace

void run_user_query(const std::string& path, const std::string& sql, const QueryListener& listener) {
  if (!is_plain_text(sql)) throw BadQuery("it is not UTF-8 text");
  const auto connection = connect_read_only(path);
  sqlite3* handle = connection->handle();
  connection->script(battles_view());
  add_virtual_table(*connection, events_table());
  add_virtual_table(*connection, units_table());
  const Secrets secrets{*connection};
  // Otherwise a misspelt "column" is silently a string.
  sqlite3_db_config(handle, SQLITE_DBCONFIG_DQS_DML, 0, nullptr);

  const char* rest = sql.c_str();
  const Statement statement = next_statement(handle, rest);
  if (!statement) throw BadQuery("it has no statement");
  const int width = sqlite3_column_count(statement.get());
  // ATTACH and BEGIN count as reading, but have no columns.
  if (sqlite3_stmt_readonly(statement.get()) == 0 || width == 0) throw BadQuery("only a query that reads is allowed");
  if (next_statement(handle, rest)) throw BadQuery("it has more than one statement");

  std::vector<std::string> names(width);
  for (int i = 0; i < width; ++i) names[i] = sqlite3_column_name(statement.get(), i);
  listener.columns(names);
  std::vector<Cell> cells(width);
  // One snapshot for the statement and for the reads that its virtual tables make.
  connection->transact([&](Connection& /*same*/) {
    for (int code = 0; (code = sqlite3_step(statement.get())) != SQLITE_DONE;) {
      if (code != SQLITE_ROW) fail(handle);
      for (int i = 0; i < width; ++i) cells[i] = read_cell(statement.get(), i);
      listener.row(cells);
    }
  });
}

}  // namespace riposte
