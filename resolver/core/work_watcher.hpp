#pragma once

#include <functional>
#include <utility>

namespace riposte {

/// While it lives, the engine calls it every few milliseconds of work on this thread. It can't change a battle, but may
/// throw to end the work, and that battle must then be dropped.
class WorkWatcher {
 public:
  explicit WorkWatcher(std::function<void()> look) : look_(std::move(look)), outer_(std::exchange(innermost_, this)) {}
  WorkWatcher(const WorkWatcher&) = delete;
  WorkWatcher& operator=(const WorkWatcher&) = delete;
  ~WorkWatcher() { innermost_ = outer_; }

  static void notify() {
    for (const WorkWatcher* watcher = innermost_; watcher != nullptr; watcher = watcher->outer_) watcher->look_();
  }

 private:
  static inline thread_local const WorkWatcher* innermost_ = nullptr;

  std::function<void()> look_;
  const WorkWatcher* outer_;
};

}  // namespace riposte
