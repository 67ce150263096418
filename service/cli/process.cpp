#include "service/cli/process.hpp"

#include <malloc.h>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <thread>

namespace riposte {
namespace {

sigset_t stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  return signals;
}

}  // namespace

std::int64_t most_connections() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  // The rest are for the database and for webhooks.
  return static_cast<std::int64_t>(files.rlim_cur - std::min<rlim_t>(files.rlim_cur / 2, 512));
}

void prepare_for_threads() {
  const sigset_t signals = stop_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);

  // The default follows `ulimit -s`, which may be too small for the deepest input that is allowed.
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 8 << 20);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);

  // Left to itself, glibc raises both after the first large block, and each thread's heap then keeps tens of MB.
  mallopt(M_MMAP_THRESHOLD, 1 << 20);  // NOLINT(concurrency-mt-unsafe)
  mallopt(M_TRIM_THRESHOLD, 2 << 20);  // NOLINT(concurrency-mt-unsafe)
  // Its default of eight heaps a core doubles the peak, since what is freed in one heap is of no use to the others.
  mallopt(M_ARENA_MAX, static_cast<int>(std::thread::hardware_concurrency()));  // NOLINT(concurrency-mt-unsafe)
}

void wait_for_stop(std::chrono::seconds limit) {
  const sigset_t signals = stop_signals();
  int received = 0;
  sigwait(&signals, &received);
  // Whatever was acknowledged is on disk, so it is safe to leave the rest.
  std::signal(SIGALRM, [](int /*number*/) { _exit(1); });
  alarm(limit.count());
}

}  // namespace riposte
