#include "service/played/downtime.hpp"

#include <ctime>

#include "service/played/played_store.hpp"

namespace riposte {
namespace {

constexpr std::chrono::seconds kMarkPause{1};
/// A longer silence between two marks of a running node was an outage.
constexpr std::chrono::seconds kLongestSilence{3};

/// Unlike the steady clock, it goes on while the machine is suspended.
std::chrono::milliseconds time_since_boot() {
  timespec now{};
  clock_gettime(CLOCK_BOOTTIME, &now);
  return std::chrono::floor<std::chrono::milliseconds>(std::chrono::seconds{now.tv_sec} +
                                                       std::chrono::nanoseconds{now.tv_nsec});
}

}  // namespace

void note_uptime(App& app) {
  const std::lock_guard lock{app.uptime.mutex};
  const std::optional<Uptime::Mark> last = app.uptime.last_mark;
  Uptime::Mark mark{app.now(), time_since_boot()};
  if (last && mark.since_boot - last->since_boot < kMarkPause && mark.time - last->time < kMarkPause) return;

  if (app.db.glance(store::has_open_battles)) {
    app.db.write([&](Connection& db) {
      mark = {app.now(), time_since_boot()};
      if (!last || mark.since_boot - last->since_boot > kLongestSilence) {
        // Another node may have served meanwhile, and a clock that jumps ahead is no outage.
        const Time own_silence_began = last ? mark.time - (mark.since_boot - last->since_boot) : Time{};
        store::extend_deadlines(db, own_silence_began, mark.time);
      }
      store::set_served_until(db, mark.time);
    });
  }
  app.uptime.last_mark = mark;
}

}  // namespace riposte
