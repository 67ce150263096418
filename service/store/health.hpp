#pragma once

#include "service/store/sql.hpp"

namespace riposte::store {

/// Throws unless the tables can be read.
inline void check_readable(Connection& db) { db.execute("SELECT 1 FROM ruleset_versions LIMIT 1"); }

}  // namespace riposte::store
