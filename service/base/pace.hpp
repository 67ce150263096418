#pragma once

#include <chrono>
#include <functional>

#include <optional>
#include "resolver/core/work_watcher.hpp"

namespace riposte {

/// Ends a task that has written nothing. It is no std::exception, so that nothing takes it for a failure.
struct Interrupted {
  /// False if it is to start again once there is room for long work.
  bool is_unwanted = false;
};

/// Watches the task on this thread: a request, or a job. One that turns out to be long needs leave to go on, and stops
/// when nobody wants it any more. Once it has written, it runs to its end.
class TaskPace {
 public:
  struct Terms {
    /// Asked once, when the task proves long.
    std::function<bool()> may_be_long;
    /// Asked now and then after that, from any thread.
    std::function<bool()> is_wanted = [] { return true; };
  };

  explicit TaskPace(Terms terms);
  TaskPace(const TaskPace&) = delete;
  TaskPace& operator=(const TaskPace&) = delete;
  ~TaskPace();

  // These act on the thread's task, if it has one.

  /// For long work outside the engine. Throws Interrupted.
  static void expect_long();
  static void note_write();
  static bool has_written();
  static bool was_interrupted();
  /// For the task's other threads to ask, while it lasts.
  static std::function<bool()> wanted_check();

 private:
  void look();
  void go_on_as_long();

  Terms terms_;
  std::optional<std::chrono::nanoseconds> timed_from_;
  bool is_long_ = false;
  bool has_written_ = false;
  bool was_interrupted_ = false;
  WorkWatcher watcher_{[this] { look(); }};
};

}  // namespace riposte
