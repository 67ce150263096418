#include "service/db/database.hpp"

#include "service/db/postgres/database.hpp"
#include "service/db/sqlite/database.hpp"
#include "service/db/sqlite/read_only.hpp"

namespace riposte {

// NOLINTNEXTLINE(performance-unnecessary-value-param): an override keeps it
void Database::start_write(const Work& work, Ended ended, std::size_t /*in_line*/) {
  std::exception_ptr failure;
  try {
    run_write(work);
  } catch (...) {
    failure = std::current_exception();
  }
  ended(std::move(failure));
}

std::int64_t Database::settled_seq(std::string_view table) {
  return read([&](Connection& db) { return db.last_seq(table); });
}

bool is_database_url(std::string_view location) {
  // A mistyped URL, or libpq's other syntax, would otherwise become the name of a new file.
  const auto has = [&](std::string_view part) { return location.find(part) != std::string_view::npos; };
  return has("://") || location.starts_with("postgres:") || location.starts_with("postgresql:") || has("password=") ||
         has("dbname=");
}

std::unique_ptr<Database> open_database(const std::string& location, DatabaseUser user) {
  return is_database_url(location) ? open_postgres(location, user) : open_sqlite(location, user);
}

std::unique_ptr<Database> open_database_to_read(const std::string& location) {
  return is_database_url(location) ? open_postgres_read_only(location) : open_sqlite_read_only(location);
}

std::unique_ptr<Database> open_existing_database(const std::string& location, bool to_write) {
  if (!to_write) return open_database_to_read(location);
  if (is_database_url(location)) {
    open_postgres_read_only(location);
  } else {
    connect_as_it_is(location);
  }
  return open_database(location);
}

}  // namespace riposte
