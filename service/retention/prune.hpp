#pragma once

#include "service/audit/audit_store.hpp"
#include "service/db/database.hpp"

namespace riposte {

struct PruneOrder {
  /// What ended before this goes.
  Time cutoff;
  /// The most rows of one kind in a commit.
  std::int64_t batch = 200;
  bool dry_run = false;
  /// The audit trail is kept unless this is set.
  bool with_audit = false;
  Author author;
};

/// How many of each kind were deleted, or would be.
struct Pruned {
  std::int64_t battles = 0;
  std::int64_t attacks = 0;
  std::int64_t history_entries = 0;
  std::int64_t snapshots = 0;
  std::int64_t results = 0;
  std::int64_t audit_entries = 0;
  std::int64_t impacts = 0;
  std::int64_t studies = 0;
  std::int64_t failed_deliveries = 0;
  std::int64_t defenses = 0;
  /// A dry run leaves out those that only its battles, impact jobs and studies use.
  std::int64_t inline_rulesets = 0;
  /// The old events that a webhook is still to get. Their battles and attacks are kept.
  std::int64_t undelivered_events = 0;
};

/// Each batch leaves the database consistent, so it may be stopped at any moment and run again.
Pruned prune(Database& database, const PruneOrder& order, Time now);

}  // namespace riposte
