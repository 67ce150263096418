#pragma once

#include "service/db/sqlite/connection.hpp"

namespace riposte {

/// A connection to a database that exists. It takes no write lock, so it can be used beside a running service.
std::unique_ptr<SqliteConnection> connect_read_only(const std::string& path);

/// The same as a Database, for one thread. Its `write` throws.
std::unique_ptr<Database> open_sqlite_read_only(const std::string& path);

}  // namespace riposte
