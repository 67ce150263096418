#include "service/store/group_commit.hpp"

#include <utility>

namespace riposte {

GroupCommit::GroupCommit(Transact transact)
    : transact_(std::move(transact)), thread_([this](const std::stop_token& stop) { run(stop); }) {}

void GroupCommit::write(const Database::Work& work) {
  if (std::this_thread::get_id() == thread_.get_id()) throw std::logic_error("a write cannot start another write");
  std::future<void> done;
  {
    const std::lock_guard lock{mutex_};
    waiting_.push_back({.work = &work});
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
  }
}

void GroupCommit::commit(std::vector<Write>& group) {
  try {
    transact_([&](Connection& connection) {
      for (Write& write : group) write.failure = connection.attempt([&] { (*write.work)(connection); });
    });
  } catch (...) {
    // A write's own refusal is replaced too: it may rest on a neighbour that is now undone.
    for (Write& write : group) write.failure = std::current_exception();
  }
  for (Write& write : group) {
    if (write.failure) {
      write.done.set_exception(std::exchange(write.failure, nullptr));
    } else {
      write.done.set_value();
    }
  }
}

}  // namespace riposte
