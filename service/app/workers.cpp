#include "service/app/workers.hpp"

#include <utility>

#include "service/base/logging.hpp"
#include "service/db/sql.hpp"

namespace riposte {

Workers::~Workers() {
  // All are joined before any is destroyed, since one may be waking another.
  for (Worker& worker : workers_) worker.thread.request_stop();
  for (Worker& worker : workers_) worker.thread.join();
}

void Workers::start(std::string name, std::chrono::milliseconds pause, Step step) {
  const std::lock_guard adding{mutex_};
  Worker& worker = workers_.emplace_back();
  worker.name = std::move(name);
  worker.thread = std::jthread{[this, &worker, pause, step = std::move(step)](const std::stop_token& stop) {
    bool was_cut_off = false;
    while (!stop.stop_requested()) {
      try {
        const bool more = step();
        was_cut_off = false;
        if (more) continue;
      } catch (const StoreUnavailable& error) {
        // Once for each outage, and not at every poll.
        if (!std::exchange(was_cut_off, true)) log_error(worker.name + " failed: " + error.what());
      } catch (const std::exception& error) {
        log_error(worker.name + " failed: " + error.what());
      }
      std::unique_lock lock{mutex_};
      worker.alarm.wait_for(lock, stop, pause, [&] { return std::exchange(worker.woken, false); });
    }
  }};
}

void Workers::wake(std::string_view name) {
  const std::lock_guard lock{mutex_};
  for (Worker& worker : workers_) {
    if (worker.name != name) continue;
    worker.woken = true;
    worker.alarm.notify_one();
  }
}

}  // namespace riposte
