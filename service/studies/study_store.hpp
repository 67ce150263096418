#pragma once

#include <chrono>

#include "service/db/sql.hpp"

namespace riposte {

struct StudyRow {
  std::int64_t seq = 0;
  std::string id;
  Time created_at;
  std::string tool;
  /// `queued`, `running`, `finished`, `cancelled` or `failed`.
  std::string status = "queued";
  /// The name is empty when the rules came inline.
  std::string ruleset_name;
  std::int64_t ruleset_version = 0;
  std::string ruleset_hash;
  /// In battles.
  std::int64_t done = 0;
  std::optional<std::int64_t> total;
  std::string failure;
  /// JSON. Empty in a list, and until it has finished.
  std::string result;

  bool is_under_way() const { return status == "queued" || status == "running"; }
};

/// What only a study that is under way has.
struct StudyWork {
  /// As it was posted, with its seed and without its ruleset.
  std::string request;
  /// A bit for each of the `done` battles.
  std::string journal;
  /// The release that wrote the journal. Another might have asked for other battles.
  std::string release;
  std::chrono::milliseconds spent{};
};

namespace store {

/// Every write that adds or changes one holds it.
inline void lock_studies(Connection& db) { db.lock("studies"); }

void insert_study(Connection& db, const StudyRow& study, std::string_view ruleset_text, std::string_view request);
/// Writes its status, progress, failure and result. Once it has ended, its work is dropped.
void update_study(Connection& db, const StudyRow& study);
/// Writes all but the request.
void update_study_work(Connection& db, std::string_view id, const StudyWork& work);

std::optional<StudyRow> find_study(Connection& db, std::string_view id);
/// Nothing once it has ended.
std::optional<StudyWork> find_study_work(Connection& db, std::string_view id);
/// Newest first, from below `before`.
std::vector<StudyRow> list_studies(Connection& db, std::int64_t before, std::int64_t limit);
std::int64_t count_studies_under_way(Connection& db);

}  // namespace store
}  // namespace riposte
