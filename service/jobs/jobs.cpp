#include "service/jobs/jobs.hpp"

#include <algorithm>
#include <list>

#include "service/jobs/batch.hpp"

namespace riposte {
namespace {

constexpr std::string_view kWorkerName = "jobs";
constexpr std::chrono::milliseconds kPollPause{200};

/// Shares the due jobs among threads. Their claims are in memory, so they cost no commit and a crash frees them; those
/// of several nodes are leases in the database too. Claims only save work: it is `hold_jobs` that keeps a job from
/// committing twice.
class Dispatcher {
 public:
  Dispatcher(App& app, std::span<const JobKind* const> kinds) : app_(app) {
    for (const JobKind* kind : kinds) lanes_.push_back({.kind = kind, .batch = kind->batch});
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
    std::vector<std::int64_t> claimed;
    std::int64_t last_owner = -1;
    /// When it last gave a batch, as a count of all batches.
    std::int64_t served = 0;
  };

  /// Those of the next owner that has any, and of the owners after it.
  std::vector<Job> take(Lane& lane, Time now) {
    store::JobsWanted wanted{lane.kind->name, now, static_cast<std::int64_t>(lane.batch), lane.last_owner,
                             lane.claimed};
    const auto find = [&] {
      if (app_.cluster != nullptr) return store::claim_jobs(*app_.cluster, wanted);
      return app_.db.read([&](Connection& db) { return store::due_jobs(db, wanted); });
    };
    std::vector<Job> jobs = find();
    if (jobs.empty() && std::exchange(wanted.after_owner, -1) != -1) jobs = find();
    // Only the first is sure to be worked on.
    lane.last_owner = jobs.empty() ? -1 : jobs.front().owner;
    return jobs;
  }

  bool has_room(const Lane& lane) const {
    std::int64_t long_threads = 0;
    for (const Lane& each : lanes_) long_threads += each.kind->is_long ? static_cast<std::int64_t>(each.threads) : 0;
    return lane.threads < lane.kind->most_threads &&
           (!lane.kind->is_long || long_threads < std::max<std::int64_t>(app_.settings.job_threads - 1, 1));
  }

  /// A batch of the first kind that has jobs due and a thread to spare. Kinds of one priority take turns.
  struct Claim {
    explicit Claim(Dispatcher& dispatcher) : mutex(dispatcher.mutex_) {
      const Time now = dispatcher.app_.now();
      const std::lock_guard lock{mutex};
      const auto due = dispatcher.app_.db.glance([&](Connection& db) { return store::due_kinds(db, now); });
      const auto order = [](const Lane& each) { return std::pair{each.kind->priority, each.served}; };
      dispatcher.lanes_.sort([&](const Lane& one, const Lane& other) { return order(one) < order(other); });
      for (Lane& each : dispatcher.lanes_) {
        if (!due.contains(each.kind->name) || !dispatcher.has_room(each)) continue;
        jobs = dispatcher.take(each, now);
        if (jobs.empty()) continue;
        lane = &each;
        break;
      }
      if (lane == nullptr) return;
      ++lane->threads;
      lane->served = ++dispatcher.batches_;
      for (const Job& job : jobs) lane->claimed.push_back(job.id);
    }
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim() {
      if (lane == nullptr) return;
      const std::lock_guard lock{mutex};
      --lane->threads;
      for (const Job& job : jobs) std::erase(lane->claimed, job.id);
    }

    std::mutex& mutex;
    Lane* lane = nullptr;
    std::vector<Job> jobs;
  };

  App& app_;
  std::mutex mutex_;
  std::list<Lane> lanes_;
  std::int64_t batches_ = 0;
};

}  // namespace

JobResult in_slices(App& app, std::function<bool(Connection&, Time now)> slice) {
  return {.commit = [&app, slice = std::move(slice)](Connection& db) {
    const Time now = app.now();
    return slice(db, now) ? std::optional{now} : std::nullopt;
  }};
}

void start_jobs(App& app, std::span<const JobKind* const> kinds) {
  const auto dispatcher = std::make_shared<Dispatcher>(app, kinds);
  for (std::int64_t i = 0; i < app.settings.job_threads; ++i) {
    app.workers.start(std::string{kWorkerName}, kPollPause, [dispatcher] { return dispatcher->step(); });
  }
}

void wake_jobs(App& app) { app.workers.wake(kWorkerName); }

}  // namespace riposte
