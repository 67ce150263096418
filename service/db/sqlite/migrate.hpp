#pragma once

#include "service/db/sqlite/connection.hpp"

namespace riposte {

/// 0 for an empty file.
std::int64_t format_of(Connection& connection);
bool is_migrated(Connection& connection);

/// Throws, having written nothing, if the file is another program's or a newer release's.
void check_format(Connection& connection);

/// The same, and also if it lacks a migration.
void check_migrated(Connection& connection);

/// Applies, in one transaction, the files in `migrations/` whose number is past the database's.
void migrate(SqliteConnection& connection);

}  // namespace riposte
