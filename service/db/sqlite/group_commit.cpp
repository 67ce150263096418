#include "service/db/sqlite/group_commit.hpp"

#include <algorithm>
#include <future>
#include <utility>

#include "service/base/crew.hpp"
#include "service/base/metrics.hpp"

namespace riposte {
namespace {

constexpr std::chrono::milliseconds kLongestGathering{3};

/// Runs `work` under a savepoint. If it throws, only its own writes are undone, and its exception is returned.
std::exception_ptr attempt(Connection& db, const Database::Work& work) {
  std::exception_ptr failure;
  db.execute("SAVEPOINT attempt");
  try {
    work(db);
  } catch (const StoreUnavailable&) {
    // The database may have rolled everything back already.
    throw;
  } catch (...) {
    failure = std::current_exception();
    db.execute("ROLLBACK TO attempt");
  }
  db.execute("RELEASE attempt");
  return failure;
}

bool is_unavailability(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const StoreUnavailable&) {
    return true;
  } catch (...) {
    return false;
  }
}

}  // namespace

GroupCommit::GroupCommit(Transact transact, std::function<void()> in_lull)
    : transact_(std::move(transact)),
      in_lull_(std::move(in_lull)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void GroupCommit::write(const Database::Work& work) {
  if (std::this_thread::get_id() == thread_.get_id()) throw std::logic_error("a write cannot start another write");
  const auto done = std::make_shared<std::promise<void>>();
  std::future<void> outcome = done->get_future();
  start(work,
        [done](std::exception_ptr failure) { failure ? done->set_exception(std::move(failure)) : done->set_value(); });
  Crew::step_aside();
  outcome.get();
}

void GroupCommit::start(const Database::Work& work, Database::Ended ended, std::size_t in_line) {
  {
    const std::lock_guard lock{mutex_};
    waiting_.push_back({.work = &work, .ended = std::move(ended)});
    // A commit costs as much as a dozen writes. While more are in line than wait, the cores have enough to do.
    is_due_ = is_due_ || waiting_.size() >= in_line;
    if (!is_due_ && waiting_.size() > 1) return;
  }
  arrived_.notify_one();
}

void GroupCommit::run(const std::stop_token& stop) {
  std::unique_lock lock{mutex_};
  while (arrived_.wait(lock, stop, [&] { return !waiting_.empty(); })) {
    arrived_.wait_for(lock, stop, kLongestGathering, [&] { return is_due_; });
    is_due_ = false;
    std::vector<Write> group = std::exchange(waiting_, {});
    lock.unlock();
    commit(group);
    lock.lock();
    if (!in_lull_ || !waiting_.empty()) continue;
    lock.unlock();
    in_lull_();
    lock.lock();
  }
}

void GroupCommit::count(const std::vector<Write>& group, std::chrono::nanoseconds taken) {
  Metrics::Commit end = Metrics::Commit::kRefused;
  for (const Write& write : group) {
    if (write.failure && is_unavailability(write.failure)) end = Metrics::Commit::kFailed;
    if (!write.failure && end == Metrics::Commit::kRefused) end = Metrics::Commit::kDone;
  }
  metrics().count_commit(std::ssize(group), taken, end);
}

void GroupCommit::commit(std::vector<Write>& group) {
  const auto start = std::chrono::steady_clock::now();
  metrics().commit_started_at = start;
  try {
    transact_([&](Connection& connection) {
      for (Write& write : group) write.failure = attempt(connection, *write.work);
    });
  } catch (...) {
    // A write's own refusal is replaced too: it may rest on a neighbour that is now undone.
    for (Write& write : group) write.failure = std::current_exception();
  }
  count(group, std::chrono::steady_clock::now() - start);
  metrics().commit_started_at = Metrics::kNever;
  for (Write& write : group) write.ended(std::exchange(write.failure, nullptr));
}

}  // namespace riposte
