#pragma once

#include "service/db/sql.hpp"

namespace riposte {

struct ImpactRow {
  std::int64_t seq = 0;
  std::string id;
  Time created_at;
  /// `queued`, `running`, `finished`, `cancelled` or `failed`.
  std::string status = "queued";
  /// The candidate. The name is empty when it came inline.
  std::string ruleset_name;
  std::int64_t ruleset_version = 0;
  std::string ruleset_hash;
  /// A JSON object, as it was posted.
  std::string filter;
  std::int64_t most_battles = 0;
  /// The battles still to do lie below this `seq`.
  std::int64_t before_seq = 0;
  std::optional<std::int64_t> total;
  std::int64_t done = 0;
  std::string failure;
  /// JSON. Empty in a list.
  std::string findings;

  bool is_under_way() const { return status == "queued" || status == "running"; }
};

namespace store {

/// Every write that adds or changes one holds it.
inline void lock_impacts(Connection& db) { db.lock("impacts"); }

void insert_impact(Connection& db, const ImpactRow& impact, std::string_view ruleset_text);
/// Writes what can change: its status, progress, failure and findings.
void update_impact(Connection& db, const ImpactRow& impact);

std::optional<ImpactRow> find_impact(Connection& db, std::string_view id);
/// Newest first, from below `before`.
std::vector<ImpactRow> list_impacts(Connection& db, std::int64_t before, std::int64_t limit);
std::int64_t count_impacts_under_way(Connection& db);

}  // namespace store
}  // namespace riposte
