#pragma once

#include <any>
#include <limits>
#include <span>

#include "service/app/app.hpp"
#include "service/jobs/job_store.hpp"

// The job queue. To add a kind, define a JobKind, list it in server/background.cpp, and call `store::enqueue_job`.
namespace riposte {

/// What a job's work comes to.
struct JobResult {
  /// Stores the work, in the write that takes the job off the queue, so exactly once. To have another slice run, it
  /// gives the present time. Without it, the job just ends. It may be undone and called again.
  std::function<std::optional<Time>(Connection&)> commit;
  /// Published once that is on disk.
  std::vector<std::string> topics;
  /// For a kind that has `commit_together`.
  std::any product;
};

using JobWork = std::function<JobResult()>;

struct JobKind {
  /// A kind runs only while no job of a kind above it is due.
  enum class Priority : std::uint8_t { kDeadline, kNormal, kBackground };

  std::string_view name;
  Priority priority = Priority::kNormal;
  /// How many jobs a thread may work through before it commits them together.
  std::size_t batch = 1;
  std::size_t most_threads = std::numeric_limits<std::size_t>::max();
  /// Long kinds together leave one thread free for the others.
  bool is_long = false;
  /// The kind that a job becomes if its work proves long.
  const JobKind* when_long = nullptr;
  /// Tries in a row, with a pause that starts at a second and doubles.
  std::int64_t attempts = 5;
  /// Works outside any write, for a fraction of a second. It may run again for the same slice, so it stores nothing
  /// itself. An exception, from it or from its `commit`, is a failed attempt.
  JobResult (*work)(App& app, const Job& job) = nullptr;
  /// Called after the last attempt. A kind that lacks it is tried for ever.
  JobResult (*give_up)(App& app, const Job& job, const std::string& cause) = nullptr;
  /// Reads what a whole batch needs at once, and gives what is left of each job's `work`. If it throws, or the kind
  /// lacks it, each job reads for itself.
  std::vector<JobWork> (*load)(App& app, std::span<const Job> jobs) = nullptr;
  /// Stores the products of a batch, in the write that takes their jobs off the queue.
  void (*commit_together)(App& app, Connection& db, std::span<const std::any* const> products) = nullptr;
};

/// All that the service has.
std::span<const JobKind* const> job_kinds();

/// For a job that only writes. It runs again for as long as `slice` gives true.
JobResult in_slices(App& app, std::function<bool(Connection&, Time now)> slice);

/// Starts `app.settings.job_threads` threads. The kinds must outlive them.
void start_jobs(App& app, std::span<const JobKind* const> kinds);

/// Has the threads look at the queue now rather than at their next poll.
void wake_jobs(App& app);

}  // namespace riposte
