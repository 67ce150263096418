#pragma once

#include "service/db/sqlite/connection.hpp"

namespace riposte {

/// A connection to a database that exists, in this format or an older one. It takes no write lock, so it can be used
/// beside a running service.
std::unique_ptr<SqliteConnection> connect_as_it_is(const std::string& path);

/// The same with today's tables: a file in an older format is copied to a temporary one, which is upgraded.
std::unique_ptr<SqliteConnection> connect_read_only(const std::string& path);

/// The same as a Database, for one thread. Its `write` throws.
std::unique_ptr<Database> open_sqlite_read_only(const std::string& path);

}  // namespace riposte
