#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace riposte {

/// Threads that listen for work and do it, only a few at a time. One for each core gets the most done, since nothing
/// takes its core or spoils its caches. The rest sleep, until one of the few waits for something or takes long.
class Crew {
 public:
  /// Each thread calls `serve`, which calls `listen` before each piece of work. The destructor waits for all to return.
  Crew(std::size_t threads, std::size_t at_once, const std::function<void()>& serve);

  /// Sleeps until this thread has a place, and then calls `await_work`.
  static void listen(const std::function<void()>& await_work);
  /// Call it before a wait. If this thread is of a crew, another takes its place.
  static void step_aside();

 private:
  using Steady = std::chrono::steady_clock;
  struct Member;

  void await_place(Member& member);
  void begin_work(Member& member);
  /// Wakes a spare if there is a place for it, and nobody listens. Call it with `mutex_` locked.
  void fill_place();
  void replace_the_slow(const std::stop_token& stop);

  static thread_local Member* this_member_;

  const std::size_t at_once_;
  std::mutex mutex_;
  std::size_t listening_ = 0;
  /// Those at work that still count.
  std::vector<Member*> working_;
  /// The last to fall asleep wakes first, since its memory is the warmest.
  std::vector<Member*> spares_;
  bool is_watching_ = false;
  std::condition_variable_any none_listens_;
  std::jthread watcher_;
  std::vector<std::jthread> threads_;
};

}  // namespace riposte
