#include "service/db/sqlite/migrate.hpp"

#include <fmt/format.h>

#include "service/db/migrations.hpp"

namespace riposte {
namespace {

/// "Rpst", in the file's header.
constexpr std::int64_t kApplicationId = 0x52707374;

constexpr std::string_view kSqliteMigrations = "migrations/";

}  // namespace

std::int64_t format_of(Connection& connection) { return *connection.integer("PRAGMA user_version"); }

bool is_migrated(Connection& connection) { return format_of(connection) == latest_format(kSqliteMigrations); }

void check_format(Connection& connection) {
  const std::int64_t format = format_of(connection);
  const bool is_new = format == 0 && connection.integer("SELECT count(*) FROM sqlite_schema") == 0;
  if (!is_new && connection.integer("PRAGMA application_id") != kApplicationId) {
    throw std::runtime_error("it belongs to another program");
  }
  refuse_newer_format(kSqliteMigrations, format);
}

void check_migrated(Connection& connection) {
  check_format(connection);
  refuse_older_format(kSqliteMigrations, format_of(connection));
}

void migrate(SqliteConnection& connection) {
  connection.transact([&](Connection& /*same*/) {
    for (const auto& [number, sql] : migrations_in(kSqliteMigrations)) {
      if (number <= format_of(connection)) continue;
      connection.script(sql);
      connection.script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", kApplicationId, number));
    }
  });
}

}  // namespace riposte
