#pragma once

#include <set>

#include "service/db/cluster.hpp"

namespace riposte {

struct Job {
  std::int64_t id = 0;
  /// What to work on: a key that its kind understands, and never a player's id.
  std::string subject;
  /// In a row, since its last good slice.
  std::int64_t failures = 0;
  std::int64_t turn = 0;
};

struct JobBacklog {
  std::int64_t size = 0;
  /// When the one that has waited longest fell due.
  Time oldest;
};

namespace store {

/// Call it in the write that stores the subject, and `wake_jobs` after that write if the job is due at once.
void enqueue_job(Connection& db, std::string_view kind, std::string_view subject, Time now,
                 std::chrono::milliseconds pause = {});
/// The same for a job that must not run before a date, whatever the clock does meanwhile.
void schedule_job(Connection& db, std::string_view kind, std::string_view subject, Time date);

/// The longest due first.
std::vector<Job> due_jobs(Connection& db, std::string_view kind, Time now, std::int64_t limit);
/// The same among several nodes. It gives this node's earlier claims again, unless they are `busy`. Taking a job from
/// another node raises its turn, so that `holds_job` fails there.
std::vector<Job> claim_jobs(Cluster& cluster, std::string_view kind, Time now, std::int64_t limit,
                            const std::set<std::int64_t>& busy);
JobBacklog job_backlog(Connection& db, std::string_view kind, Time now);
std::int64_t count_jobs(Connection& db, std::string_view kind);

void foresee_job(Connection& db, const Job& job);
/// Whether the job is still as it was claimed. Ask in the write that commits its work.
bool holds_job(Connection& db, const Job& job);
void delete_job(Connection& db, const Job& job);
/// A worker that has claimed one of them will find that it no longer holds it.
void delete_jobs_about(Connection& db, std::string_view kind, std::string_view subject);
void requeue_job(Connection& db, const Job& job, Time now, std::chrono::milliseconds pause, std::int64_t failures);

}  // namespace store
}  // namespace riposte
