#include "service/store/database.hpp"

#include "service/store/postgres/database.hpp"
#include "service/store/sqlite/database.hpp"
#include "service/store/sqlite/read_only.hpp"

namespace riposte {

std::unique_ptr<Database> open_database(const std::string& location, DatabaseUser user) {
  return is_database_url(location) ? open_postgres(location) : open_sqlite(location, user);
}

std::unique_ptr<Database> open_database_to_read(const std::string& location) {
  return is_database_url(location) ? open_postgres_read_only(location) : open_sqlite_read_only(location);
}

}  // namespace riposte
