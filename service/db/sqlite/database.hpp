#pragma once

#include "service/db/database.hpp"

namespace riposte {

/// A SQLite file in WAL mode, with one connection that writes and checkpoints, and others that only read.
std::unique_ptr<Database> open_sqlite(const std::string& path, DatabaseUser user);

}  // namespace riposte
