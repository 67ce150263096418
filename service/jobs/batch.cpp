#include "service/jobs/batch.hpp"

#include <fmt/format.h>

#include "resolver/core/text.hpp"
#include "service/base/logging.hpp"
#include "service/base/metrics.hpp"

namespace riposte {
namespace {

/// A batch that has taken this long commits what it has, so that slow jobs do not hold quick ones back.
constexpr std::chrono::milliseconds kBatchTime{100};
constexpr std::int64_t kMostDoublings = 8;

struct Attempt {
  Job job;
  JobResult result;
  std::optional<std::string> failure;
  bool is_long = false;
};

void commit_attempts(App& app, Connection& db, const JobKind& kind, std::span<const Attempt> attempts) {
  const std::set<std::int64_t> held = store::hold_jobs(db, list_of(attempts, &Attempt::job));
  std::vector<const std::any*> products;
  for (const auto& [job, result, failure, is_long] : attempts) {
    if (failure || !held.contains(job.id)) continue;
    if (result.product.has_value()) products.push_back(&result.product);
    if (is_long) {
      store::change_job_kind(db, job, kind.when_long->name);
    } else if (const auto again = result.commit ? result.commit(db) : std::nullopt) {
      store::requeue_job(db, job, *again, {}, 0);
    } else {
      store::delete_job(db, job);
    }
  }
  if (!products.empty()) kind.commit_together(app, db, products);
}

void publish_topics(App& app, std::span<const Attempt> attempts) {
  app.feeds.catch_up();
  std::set<std::string> topics;
  for (const Attempt& attempt : attempts) topics.insert(attempt.result.topics.begin(), attempt.result.topics.end());
  for (const std::string& topic : topics) app.topics.publish(topic);
}

/// A batch that can't commit is halved, until the jobs that fail, or that wait for a lock, are alone. Those that wait
/// stay in the queue.
void commit_batch(App& app, const JobKind& kind, std::span<Attempt> attempts) {
  std::optional<std::string> failure;
  try {
    app.db.try_write([&](Connection& db) { commit_attempts(app, db, kind, attempts); });
    return publish_topics(app, attempts);
  } catch (const StoreBusy&) {
    if (attempts.size() == 1) return;
  } catch (const StoreUnavailable&) {
    throw;
  } catch (const std::exception& error) {
    failure = error.what();
  }
  if (attempts.size() == 1) {
    attempts.front().failure = failure;
    return;
  }
  commit_batch(app, kind, attempts.first(attempts.size() / 2));
  commit_batch(app, kind, attempts.subspan(attempts.size() / 2));
}

void record_failure(App& app, const JobKind& kind, const Job& job, const std::string& cause) {
  const std::int64_t failures = job.failures + 1;
  ++metrics().job_failures;
  log_error(fmt::format("{} job {} failed on attempt {}: {}", kind.name, quote(job.subject), failures, cause));
  const std::chrono::seconds pause{1 << std::min(job.failures, kMostDoublings)};
  // It is put back first, so that a hook that fails too cannot hold up the jobs behind it.
  const bool held = app.db.write([&](Connection& db) {
    if (store::hold_jobs(db, {&job, 1}).empty()) return false;
    store::requeue_job(db, job, app.now(), pause, failures);
    return true;
  });
  if (!held || failures < kind.attempts || kind.give_up == nullptr) return;
  Attempt last{job};
  ++last.job.turn;
  last.result = kind.give_up(app, last.job, cause);
  app.db.write([&](Connection& db) { commit_attempts(app, db, kind, {&last, 1}); });
  publish_topics(app, {&last, 1});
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

}  // namespace

std::size_t run_batch(App& app, const JobKind& kind, const std::vector<Job>& jobs) {
  const std::vector<JobWork> loaded = load_batch(app, kind, jobs);
  const auto stop_at = std::chrono::steady_clock::now() + kBatchTime;
  std::vector<Attempt> attempts;
  for (const Job& job : jobs) {
    Attempt& attempt = attempts.emplace_back(Attempt{.job = job});
    try {
      const TaskPace pace{{.may_be_long = [&] { return kind.when_long == nullptr; }}};
      attempt.result = loaded.empty() ? kind.work(app, job) : loaded[attempts.size() - 1]();
    } catch (const Interrupted&) {
      attempt.is_long = true;
    } catch (const StoreUnavailable&) {
      // Not the job's fault, so it costs no attempt.
      throw;
    } catch (const std::exception& error) {
      attempt.failure = error.what();
    }
    if (std::chrono::steady_clock::now() > stop_at) break;
  }
  commit_batch(app, kind, attempts);
  for (const Attempt& attempt : attempts) {
    if (attempt.failure) record_failure(app, kind, attempt.job, *attempt.failure);
  }
  return attempts.size();
}

}  // namespace riposte
