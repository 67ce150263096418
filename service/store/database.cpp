#include "service/store/database.hpp"

#include "service/store/sqlite/database.hpp"
#include "service/store/sqlite/read_only.hpp"

namespace riposte {

std::unique_ptr<Database> open_database(const std::string& location, DatabaseUser user) {
  // A URL may hold a password, so the message leaves it out.
  if (location.find("://") != std::string::npos) {
    throw std::runtime_error("the database must be the path of a SQLite file, not a URL");
  }
  return open_sqlite(location, user);
}

std::unique_ptr<Database> open_database_to_read(const std::string& location) { return open_sqlite_read_only(location); }

}  // namespace riposte
