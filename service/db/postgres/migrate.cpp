#include "service/db/postgres/migrate.hpp"

#include "service/db/migrations.hpp"

namespace riposte::postgres {
namespace {

constexpr std::string_view kMigrationsFolder = "migrations/postgres/";

std::int64_t checked_format(Connection& db) {
  if (db.text("SELECT current_setting('server_encoding')") != "UTF8") {
    throw std::runtime_error("its encoding must be UTF8: createdb --encoding UTF8 --template template0 NAME");
  }
  const std::string tables = "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() ";
  if (!db.integer(tables + "AND tablename = 'riposte_format'")) {
    if (!db.integer(tables + "LIMIT 1")) return 0;
    throw std::runtime_error("it holds another program's tables; give Riposte an empty database or schema");
  }
  const std::int64_t format = db.integer("SELECT format FROM riposte_format").value();
  refuse_newer_format(kMigrationsFolder, format);
  return format;
}

}  // namespace

void migrate(PipelinedConnection& connection, DatabaseUser user) {
  const std::int64_t format = checked_format(connection);
  if (format > 0 && format < latest_format(kMigrationsFolder)) {
    if (user != DatabaseUser::kService) refuse_older_format(kMigrationsFolder, format);
    if (is_served(connection)) {
      throw std::runtime_error("nodes of an older release are serving it; stop them, and start this one again");
    }
  }
  for (const auto& [number, sql] : migrations_in(kMigrationsFolder)) {
    if (number <= format) continue;
    connection.script(sql);
    connection.execute("UPDATE riposte_format SET format = $1", {number});
  }
}

bool has_latest_format(Connection& connection) {
  return checked_format(connection) == latest_format(kMigrationsFolder);
}

void check_migrated(Connection& connection) { refuse_older_format(kMigrationsFolder, checked_format(connection)); }

bool is_served(Connection& connection) {
  return connection.integer("SELECT 1 FROM nodes WHERE leased_until > now() LIMIT 1").has_value();
}

bool is_half_copied(Connection& connection) { return connection.integer("SELECT copying FROM riposte_format") == 1; }

}  // namespace riposte::postgres
