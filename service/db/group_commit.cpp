#include "service/db/group_commit.hpp"

#include <algorithm>
#include <utility>

#include "service/base/metrics.hpp"

namespace riposte {
namespace {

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

void GroupCommit::write(const Database::Work& work, const Database::Work& foresee) {
  if (std::this_thread::get_id() == thread_.get_id()) throw std::logic_error("a write cannot start another write");
  std::future<void> done;
  {
    const std::lock_guard lock{mutex_};
    waiting_.push_back({.work = &work, .foresee = &foresee});
    done = waiting_.back().done.get_future();
  }
  arrived_.notify_one();
  done.get();
}

void GroupCommit::run(const std::stop_token& stop) {
  std::unique_lock lock{mutex_};
  while (arrived_.wait(lock, stop, [&] { return !waiting_.empty(); })) {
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
  metrics().commits.add(taken);
  metrics().writes += std::ssize(group);
  if (std::ranges::any_of(group,
                          [](const Write& write) { return write.failure && is_unavailability(write.failure); })) {
    ++metrics().commit_failures;
    metrics().writes_failing = true;
  } else if (std::ranges::any_of(group, [](const Write& write) { return !write.failure; })) {
    // A commit of refusals alone writes nothing, and so shows nothing.
    metrics().writes_failing = false;
  }
}

void GroupCommit::commit(std::vector<Write>& group) {
  const auto start = std::chrono::steady_clock::now();
  metrics().commit_started_at = start;
  try {
    transact_([&](Connection& connection) {
      for (const Write& write : group) {
        // Whatever it throws, the write itself will meet again.
        if (*write.foresee) connection.attempt([&] { (*write.foresee)(connection); });
      }
      for (Write& write : group) write.failure = connection.attempt([&] { (*write.work)(connection); });
    });
  } catch (...) {
    // A write's own refusal is replaced too: it may rest on a neighbour that is now undone.
    for (Write& write : group) write.failure = std::current_exception();
  }
  count(group, std::chrono::steady_clock::now() - start);
  metrics().commit_started_at = Metrics::kNever;
  for (Write& write : group) {
    if (write.failure) {
      write.done.set_exception(std::exchange(write.failure, nullptr));
    } else {
      write.done.set_value();
    }
  }
}

}  // namespace riposte
