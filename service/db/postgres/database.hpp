#pragma once

#include "service/db/database.hpp"

namespace riposte {

/// A PostgreSQL database that other nodes may be using too, with a pool of connections that read and write side by
/// side.
std::unique_ptr<Database> open_postgres(const std::string& url, DatabaseUser user);

/// One whose tables exist. It may be a standby, or a role that can't write. Its `write` throws.
std::unique_ptr<Database> open_postgres_read_only(const std::string& url);

}  // namespace riposte
