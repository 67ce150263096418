#pragma once

#include "service/db/sql.hpp"

namespace riposte {

struct Job {
  std::int64_t id = 0;
  /// What to work on: a key that its kind understands, and never a player's id.
  std::string subject;
  /// In a row, since its last good slice.
  std::int64_t failures = 0;
  std::int64_t turn = 0;
};

namespace store {

/// Call it in the write that stores the subject, and `wake_jobs` after that write if the job is due at once.
void enqueue_job(Connection& db, std::string_view kind, std::string_view subject, Time run_at);

/// For this folder's queries: a job from its id, subject, failures and turn.
Job read_job(const Row& row);

/// The longest due first.
std::vector<Job> due_jobs(Connection& db, std::string_view kind, Time now, std::int64_t limit);
std::int64_t count_jobs(Connection& db, std::string_view kind);

void foresee_job(Connection& db, const Job& job);
/// Whether the job is still as it was claimed. Ask in the write that commits its work.
bool holds_job(Connection& db, const Job& job);
void delete_job(Connection& db, const Job& job);
/// A worker that has claimed one of them will find that it no longer holds it.
void delete_jobs_about(Connection& db, std::string_view kind, std::string_view subject);
void requeue_job(Connection& db, const Job& job, Time run_at, std::int64_t failures);

}  // namespace store
}  // namespace riposte
