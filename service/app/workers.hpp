#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <string>
#include <thread>

namespace riposte {

/// Background threads. Destroying this lets each finish its step, and joins it.
class Workers {
 public:
  /// Does a little work, and tells whether more is ready now. An exception is logged and counts as no.
  using Step = std::function<bool()>;

  Workers() = default;
  ~Workers();

  /// Adds a thread that calls `step` until nothing is ready, then rests for `pause` or until it is woken.
  void start(std::string name, std::chrono::milliseconds pause, Step step);
  /// Ends the rest of the threads of this name, if there are any.
  void wake(std::string_view name);

 private:
  struct Worker {
    std::string name;
    bool woken = false;
    std::condition_variable_any alarm;
    std::jthread thread;
  };

  std::mutex mutex_;
  std::list<Worker> workers_;
};

}  // namespace riposte
