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

struct Backlog {
  std::int64_t size = 0;
  /// When the one that has waited longest fell due.
  Time oldest;
};

inline Backlog job_backlog(Connection& db, std::string_view kind, Time now) {
  return *db.one("SELECT count(*), min(run_at) FROM jobs WHERE kind = $1 AND run_at <= $2", {kind, now},
                 [&](const Row& row) {
                   return Backlog{row.integer(0), row.is_null(1) ? now : row.time(1)};
                 });
}

struct Outbox {
  std::int64_t pending = 0;
  std::int64_t failed = 0;
};

inline Outbox outbox_size(Connection& db) {
  return *db.one("SELECT count(next_attempt_at), count(*) FROM webhook_deliveries", {}, [](const Row& row) {
    return Outbox{row.integer(0), row.integer(1) - row.integer(0)};
  });
}

}  // namespace riposte::store
