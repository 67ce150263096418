#pragma once

#include "service/db/postgres/connection.hpp"

namespace riposte::postgres {

/// Applies the files in `migrations/postgres/` whose number is past the database's. Call it inside a write, so that of
/// nodes that start together, one does it. Throws if the tables are another program's or a newer release's.
/// Only a service upgrades tables that exist, and only when no other node is using them.
void migrate(PipelinedConnection& connection, DatabaseUser user);

/// Throws as `migrate` does.
bool has_latest_format(Connection& connection);

/// Throws unless the tables are those of this release.
void check_migrated(Connection& connection);

/// Whether any node holds a lease.
bool is_served(Connection& connection);

/// Whether `riposte copy` has begun to fill the database, and not finished.
bool is_half_copied(Connection& connection);

}  // namespace riposte::postgres
