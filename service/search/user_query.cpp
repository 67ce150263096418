#include "service/search/user_query.hpp"

#include <sqlite3.h>

#include "resolver/core/text.hpp"
#include "service/base/encoding.hpp"
#include "service/db/sqlite/read_only.hpp"
#include "service/search/virtual_tables.hpp"

namespace riposte {
namespace {

/// It hides the stored table of the same name, whose layout is not a promise.
constexpr std::string_view kBattlesView = R"(
CREATE TEMP VIEW battles AS
SELECT seq, id,
  strftime('%Y-%m-%dT%H:%M:%S', created_at / 1000, 'unixepoch') || printf('.%03dZ', created_at % 1000) AS created_at,
  status, ruleset_name, ruleset_version,
  (SELECT hash FROM ruleset_texts t WHERE t.id = ruleset_text_id) AS ruleset_hash,
  CASE WHEN status <> 'waiting' THEN seed END AS seed,
  arena, party_id, enemy_id, outcome, rounds, tags
FROM main.battles)";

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

/// Makes what would give away a waiting battle read as NULL in the stored tables, which the view does not cover.
int withhold_secrets(void* /*data*/, int action, const char* table, const char* column, const char* database,
                     const char* view) {
  const auto is = [](const char* name, std::string_view wanted) { return name != nullptr && name == wanted; };
  if (action != SQLITE_READ || !is(database, "main")) return SQLITE_OK;
  const bool is_seed = is(table, "battles") && is(column, "seed") && !is(view, "battles");
  return is_seed || (is(table, "battle_commands") && is(column, "command")) ? SQLITE_IGNORE : SQLITE_OK;
}

}  // namespace

void run_user_query(const std::string& path, const std::string& sql, const QueryListener& listener) {
  if (!is_plain_text(sql)) throw BadQuery("it is not UTF-8 text");
  const auto connection = connect_read_only(path);
  sqlite3* handle = connection->handle();
  connection->script(std::string(kBattlesView));
  add_virtual_table(*connection, events_table());
  add_virtual_table(*connection, units_table());
  sqlite3_set_authorizer(handle, withhold_secrets, nullptr);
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
