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
  /// Whose it is, such as an arena's id. Owners take turns.
  std::int64_t owner = 0;
};

struct JobBacklog {
  std::int64_t size = 0;
  /// When the one that has waited longest fell due.
  Time oldest;
};

namespace store {

/// Call it in the write that stores the subject, and `wake_jobs` after that write if the job is due at once.
void enqueue_job(Connection& db, std::string_view kind, std::string_view subject, Time now,
                 std::chrono::milliseconds pause = {}, std::int64_t owner = 0);
/// The same for a job that must not run before a date, whatever the clock does meanwhile.
void schedule_job(Connection& db, std::string_view kind, std::string_view subject, Time date);

/// The kinds that have a job due. It spares a query for each of the others.
std::set<std::string, std::less<>> due_kinds(Connection& db, Time now);

/// The jobs that a thread asks for.
struct JobsWanted {
  std::string_view kind;
  Time now;
  std::int64_t limit = 1;
  /// Only those of later owners.
  std::int64_t after_owner = -1;
  /// The ids that this node is working on.
  std::vector<std::int64_t> busy;
};

/// By owner, and then the longest due first.
std::vector<Job> due_jobs(Connection& db, const JobsWanted& wanted);

/// The same among several nodes. It gives this node's earlier claims again. Taking a job from another node raises its
/// turn, so that `hold_jobs` leaves it out there.
std::vector<Job> claim_jobs(Cluster& cluster, const JobsWanted& wanted);

JobBacklog job_backlog(Connection& db, std::string_view kind, Time now);
std::int64_t count_jobs(Connection& db, std::string_view kind);

/// Locks the jobs, and gives the ids of those that are still as they were claimed. Call it first in the write that
/// commits their work.
std::set<std::int64_t> hold_jobs(Connection& db, std::span<const Job> jobs);

void delete_job(Connection& db, const Job& job);
void requeue_job(Connection& db, const Job& job, Time now, std::chrono::milliseconds pause, std::int64_t failures);
void change_job_kind(Connection& db, const Job& job, std::string_view kind);

}  // namespace store
}  // namespace riposte
