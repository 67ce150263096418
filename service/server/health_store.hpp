#pragma once

#include "service/db/sql.hpp"

namespace riposte::store {

/// Throws unless the tables can be read.
inline void check_readable(Connection& db) { db.execute("SELECT 1 FROM ruleset_versions LIMIT 1"); }

/// A write that changes nothing of value.
inline void write_probe(Connection& db) {
  db.execute(
      "INSERT INTO write_probe (id, tries) VALUES (1, 1) ON CONFLICT (id) DO UPDATE SET tries = write_probe.tries + 1");
}

}  // namespace riposte::store
