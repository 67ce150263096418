#include "service/jobs/jobs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "resolver/core/text.hpp"
#include "service/base/logging.hpp"
#include "service/base/metrics.hpp"
#include "service/db/cluster.hpp"

namespace riposte {
namespace {

constexpr std::string_view kWorkerName = "jobs";
constexpr std::chrono::milliseconds kPollPause{200};
/// A batch that has taken this long commits what it has, so that slow jobs do not hold quick ones back.
constexpr std::chrono::milliseconds kBatchTime{100};
constexpr std::int64_t kMostDoublings = 8;

struct Attempt {
  const Job& job;
  JobResult result;
  std::exception_ptr failure;
};

std::string cause_of(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const std::exception& error) {
    return error.what();
  }
}

void commit(Connection& db, const Job& job, const JobResult& result) {
  if (const auto again = result.commit ? result.commit(db) : std::nullopt) {
    store::requeue_job(db, job, *again, {}, 0);
  } else {
    store::delete_job(db, job);
  }
}

void record_failure(App& app, const JobKind& kind, const Job& job, const std::string& cause) {
  const std::int64_t failures = job.failures + 1;
  ++metrics().job_failures;
  log_error(fmt::format("{} job {} failed on attempt {}: {}", kind.name, quote(job.subject), failures, cause));
  const std::chrono::seconds pause{1 << std::min(job.failures, kMostDoublings)};
  // It is put back first, so that a hook that fails too cannot hold up the jobs behind it.
  const bool held = app.db.write([&](Connection& db) {
    if (!store::holds_job(db, job)) return false;
    store::requeue_job(db, job, app.now(), pause, failures);
    return true;
  });
  if (!held || failures < kind.attempts || kind.give_up == nullptr) return;

  Job spent = job;
  ++spent.turn;
  const JobResult result = kind.give_up(app, spent, cause);
  app.db.write([&](Connection& db) {
    if (store::holds_job(db, spent)) commit(db, spent, result);
    db.flush();
  });
  for (const std::string& topic : result.topics) app.topics.publish(topic);
}

/// A savepoint copies every page that is changed under it, so jobs get one each only after their batch has failed.
void commit_batch(App& app, std::vector<Attempt>& attempts) {
  const auto is_ready = [](Connection& db, const Attempt& attempt) {
    return !attempt.failure && store::holds_job(db, attempt.job);
  };
  try {
    app.db.write(
        [&](Connection& db) {
          for (const Attempt& attempt : attempts) {
            if (is_ready(db, attempt)) commit(db, attempt.job, attempt.result);
          }
          db.flush();
        },
        [&](Connection& db) {
          for (const Attempt& attempt : attempts) {
            store::foresee_job(db, attempt.job);
            if (attempt.result.foresee) attempt.result.foresee(db);
          }
        });
  } catch (const StoreUnavailable&) {
    throw;
  } catch (const std::exception&) {
    if (attempts.size() == 1) {
      attempts.front().failure = std::current_exception();
      return;
    }
    app.db.write([&](Connection& db) {
      for (Attempt& attempt : attempts) {
        if (!is_ready(db, attempt)) continue;
        attempt.failure = db.attempt([&] {
          commit(db, attempt.job, attempt.result);
          db.flush();
        });
      }
    });
  }
}

std::vector<JobWork> load_batch(App& app, const JobKind& kind, const std::vector<Job>& jobs) {
  try {
    return kind.load != nullptr ? kind.load(app, jobs) : std::vector<JobWork>{};
  } catch (const StoreUnavailable&) {
    throw;
  } catch (const std::exception&) {
    // The job that is at fault will fail again, alone.
    return {};
  }
}

/// Gives how many it had time for.
std::size_t run_batch(App& app, const JobKind& kind, const std::vector<Job>& jobs) {
  const std::vector<JobWork> loaded = load_batch(app, kind, jobs);
  const auto stop_at = std::chrono::steady_clock::now() + kBatchTime;
  std::vector<Attempt> attempts;
  for (const Job& job : jobs) {
    Attempt& attempt = attempts.emplace_back(Attempt{.job = job});
    try {
      attempt.result = loaded.empty() ? kind.work(app, job) : loaded[attempts.size() - 1]();
    } catch (const StoreUnavailable&) {
      // Not the job's fault, so it costs no attempt.
      throw;
    } catch (const std::exception&) {
      attempt.failure = std::current_exception();
    }
    if (std::chrono::steady_clock::now() > stop_at) break;
  }

  commit_batch(app, attempts);
  for (const Attempt& attempt : attempts) {
    for (const std::string& topic : attempt.result.topics) app.topics.publish(topic);
  }
  for (const Attempt& attempt : attempts) {
    if (attempt.failure) record_failure(app, kind, attempt.job, cause_of(attempt.failure));
  }
  return attempts.size();
}

/// Shares the due jobs among threads. Their claims are in memory, so they cost no commit and a crash frees them; those
/// of several nodes are leases in the database too. Claims only save work: it is `holds_job` that keeps a job from
/// committing twice.
class Dispatcher {
 public:
  Dispatcher(App& app, std::span<const JobKind* const> kinds) : app_(app) {
    for (const JobKind* kind : kinds) lanes_.push_back({.kind = kind, .batch = kind->batch});
    std::ranges::stable_sort(lanes_, {}, [](const Lane& lane) { return lane.kind->priority; });
  }

  bool step() {
    Claim claim{*this};
    if (claim.lane == nullptr) return false;
    Lane& lane = *claim.lane;
    const std::size_t done = run_batch(app_, *lane.kind, claim.jobs);
    const std::lock_guard lock{mutex_};
    lane.batch = done < claim.jobs.size() ? done : std::min(2 * lane.batch, lane.kind->batch);
    return true;
  }

 private:
  struct Lane {
    const JobKind* kind;
    /// It shrinks while jobs are slow, or most of each batch would be claimed and read again and again.
    std::size_t batch;
    std::size_t threads = 0;
    std::set<std::int64_t> claimed;
  };

  std::vector<Job> take(const Lane& lane, Time now) {
    const std::string_view kind = lane.kind->name;
    const auto batch = static_cast<std::int64_t>(lane.batch);
    if (app_.cluster != nullptr) return store::claim_jobs(*app_.cluster, kind, now, batch, lane.claimed);
    std::vector<Job> jobs =
        app_.db.read([&](Connection& db) { return store::due_jobs(db, kind, now, std::ssize(lane.claimed) + batch); });
    std::erase_if(jobs, [&](const Job& job) { return lane.claimed.contains(job.id); });
    jobs.resize(std::min(jobs.size(), lane.batch));
    return jobs;
  }

  /// A batch of the first kind that has jobs due and a thread to spare.
  struct Claim {
    explicit Claim(Dispatcher& dispatcher) : mutex(dispatcher.mutex_) {
      const Time now = dispatcher.app_.now();
      const std::lock_guard lock{mutex};
      for (Lane& each : dispatcher.lanes_) {
        if (each.threads >= each.kind->most_threads) continue;
        jobs = dispatcher.take(each, now);
        if (jobs.empty()) continue;
        lane = &each;
        break;
      }
      if (lane == nullptr) return;
      ++lane->threads;
      for (const Job& job : jobs) lane->claimed.insert(job.id);
    }
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim() {
      if (lane == nullptr) return;
      const std::lock_guard lock{mutex};
      --lane->threads;
      for (const Job& job : jobs) lane->claimed.erase(job.id);
    }

    std::mutex& mutex;
    Lane* lane = nullptr;
    std::vector<Job> jobs;
  };

  App& app_;
  std::mutex mutex_;
  std::vector<Lane> lanes_;
};

}  // namespace

void start_jobs(App& app, std::span<const JobKind* const> kinds) {
  const auto dispatcher = std::make_shared<Dispatcher>(app, kinds);
  for (std::int64_t i = 0; i < app.settings.job_threads; ++i) {
    app.workers.start(std::string{kWorkerName}, kPollPause, [dispatcher] { return dispatcher->step(); });
  }
}

void wake_jobs(App& app) { app.workers.wake(kWorkerName); }

}  // namespace riposte
