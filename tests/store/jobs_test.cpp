#include "service/jobs/jobs.hpp"

#include <array>
#include <atomic>
#include <future>
#include <thread>

#include "tests/store/scratch_database.hpp"
#include "tests/support/catch.hpp"

namespace riposte::test {
namespace {

/// Leaves a row of the kind `noted`. The subject `slices` runs three times, and `faulty` cannot commit.
JobResult note(App& /*app*/, const Job& job) {
  return {.commit = [job](Connection& db) -> std::optional<Time> {
            store::enqueue_job(db, "noted", job.subject, {});
            if (job.subject == "faulty") throw std::runtime_error("no good");
            return job.subject == "slices" && job.turn < 2 ? std::optional{Time{}} : std::nullopt;
          },
          .topics = {job.subject}};
}

JobResult note_failure(App& app, const Job& /*job*/, const std::string& cause) { return note(app, {.subject = cause}); }

constexpr JobKind kSlow{.name = "slow", .priority = JobKind::Priority::kBackground, .work = note};
constexpr JobKind kUrgent{.name = "urgent", .batch = 8, .attempts = 1, .work = note, .give_up = note_failure};

TEST_CASE("jobs run by priority and in slices, and one that fails is undone alone") {
  const ScratchDatabase database;
  std::promise<void> done;
  App app{.db = *database, .now = [] { return Time{std::chrono::seconds{1}}; }, .settings = {.job_threads = 1}};
  app.db.write([](Connection& db) {
    store::enqueue_job(db, "slow", "slices", {});
    store::schedule_job(db, "slow", "last", Time{std::chrono::seconds{1}});
    store::schedule_job(db, "urgent", "not due", Time{std::chrono::seconds{2}});
    for (const char* subject : {"first", "faulty", "second"}) store::enqueue_job(db, "urgent", subject, {});
  });
  const Topics::Subscription end{app.topics, "last", [&] { done.set_value(); }};
  start_jobs(app, std::array{&kSlow, &kUrgent});
  done.get_future().wait();

  const auto committed = app.db.read([](Connection& db) {
    return db.all("SELECT subject FROM jobs WHERE kind = 'noted' ORDER BY id", {},
                  [](const Row& row) { return row.text(0); });
  });
  CHECK(committed == std::vector<std::string>{"first", "second", "no good", "slices", "slices", "slices", "last"});
  CHECK(app.db.read([](Connection& db) { return store::count_jobs(db, "urgent") + store::count_jobs(db, "slow"); }) ==
        1);
}

std::atomic<std::size_t> lengthy_loads = 0;

/// Each takes longer than a batch may.
std::vector<JobWork> load_lengthy(App& app, std::span<const Job> jobs) {
  lengthy_loads += jobs.size();
  std::vector<JobWork> work;
  for (const Job& job : jobs) {
    work.emplace_back([&app, job] {
      std::this_thread::sleep_for(std::chrono::milliseconds{110});
      return note(app, job);
    });
  }
  return work;
}

constexpr JobKind kLengthy{.name = "lengthy", .batch = 64, .work = note, .load = load_lengthy};

TEST_CASE("jobs too slow to fill a batch are not read again and again") {
  constexpr std::size_t kJobs = 10;
  const ScratchDatabase database;
  std::promise<void> done;
  App app{.db = *database, .settings = {.job_threads = 1}};
  app.db.write([](Connection& db) {
    for (std::size_t n = 1; n <= kJobs; ++n) store::enqueue_job(db, "lengthy", std::to_string(n), {});
  });
  lengthy_loads = 0;
  const Topics::Subscription end{app.topics, std::to_string(kJobs), [&] { done.set_value(); }};
  start_jobs(app, std::array{&kLengthy});
  done.get_future().wait();
  // Full batches would read 10 + 9 + ... + 1.
  CHECK(lengthy_loads <= 3 * kJobs);
}

TEST_CASE("a claim is out of date once its job has been put back") {
  const ScratchDatabase database;
  (*database).write([](Connection& db) {
    store::enqueue_job(db, "slow", "subject", {});
    const Job claimed = store::due_jobs(db, {.kind = "slow"}).at(0);
    CHECK(store::hold_jobs(db, {&claimed, 1}).contains(claimed.id));
    store::requeue_job(db, claimed, {}, {}, 0);
    CHECK(store::hold_jobs(db, {&claimed, 1}).empty());
  });
}

}  // namespace
}  // namespace riposte::test
