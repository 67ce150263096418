#include "service/base/priority.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <future>

#include "service/base/crew.hpp"

namespace riposte {
namespace {

void lower_thread_priority() {
  // About a tenth of a normal thread's share, so that it still gets on when the machine is full.
  constexpr int kSteps = 10;
  constexpr int kNicest = 19;
  // On Linux the nice value belongs to the thread. The process's id names its first thread, which keeps its own.
  setpriority(PRIO_PROCESS, gettid(), std::min(getpriority(PRIO_PROCESS, getpid()) + kSteps, kNicest));
}

}  // namespace

std::size_t core_count() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

// A thread of its own, since an unprivileged thread can't raise its priority again.
void at_low_priority(const std::function<void()>& work) {
  const auto lowered = [&] {
    lower_thread_priority();
    work();
  };
  Crew::step_aside();
  std::async(std::launch::async, lowered).get();
}

}  // namespace riposte
