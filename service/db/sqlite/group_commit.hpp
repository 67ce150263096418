#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "service/db/database.hpp"

namespace riposte {

/// One thread that commits together all the writes that arrived during the last commit, so that they share a sync.
class GroupCommit {
 public:
  /// Runs work between BEGIN and COMMIT, and throws unless it committed.
  using Transact = std::function<void(const Database::Work&)>;

  /// `in_lull`, which must not throw, is called when a commit's writes have their answers and no other is waiting.
  explicit GroupCommit(Transact transact, std::function<void()> in_lull = {});

  /// See Database::write.
  void write(const Database::Work& work);
  /// See Database::start_write.
  void start(const Database::Work& work, Database::Ended ended, std::size_t in_line = 0);

 private:
  struct Write {
    const Database::Work* work;
    Database::Ended ended;
    std::exception_ptr failure;
  };

  void run(const std::stop_token& stop);
  static void count(const std::vector<Write>& group, std::chrono::nanoseconds taken);
  void commit(std::vector<Write>& group);

  Transact transact_;
  std::function<void()> in_lull_;
  std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::vector<Write> waiting_;
  /// Whether those that wait are enough for a commit.
  bool is_due_ = false;
  std::jthread thread_;
};

}  // namespace riposte
