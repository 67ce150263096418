#include <fmt/format.h>

#include <map>

#include "service/base/logging.hpp"
#include "service/db/cluster.hpp"
#include "service/played/downtime.hpp"
#include "service/played/playing.hpp"

namespace riposte {
namespace {

class DeadlineKeeper {
 public:
  explicit DeadlineKeeper(App& app) : app_(app) {}

  bool operator()() {
    note_uptime(app_);
    const Time now = app_.now();
    std::erase_if(put_off_, [&](const auto& battle) { return battle.second <= now; });
    const std::int64_t limit = kBatch + std::ssize(put_off_);
    const auto ids = app_.cluster != nullptr
                         ? store::claim_overdue_battles(*app_.cluster, now, limit)
                         : app_.db.read([&](Connection& db) { return store::overdue_battles(db, now, limit); });
    for (const std::string& id : ids) {
      if (!put_off_.contains(id)) expire(id, now);
    }
    return std::ssize(ids) == limit;
  }

 private:
  static constexpr std::int64_t kBatch = 64;
  static constexpr std::chrono::minutes kPauseAfterFailure{10};

  void expire(const std::string& id, Time now) {
    try {
      with_open_game(app_, id, [](OpenGame& open) { open.expire_if_overdue(); });
    } catch (const StoreUnavailable&) {
      throw;
    } catch (const std::exception& error) {
      log_error(fmt::format("battle {} is past its deadline, but can't be ended: {}", id, error.what()));
      put_off_.emplace(id, now + kPauseAfterFailure);
    }
  }

  App& app_;
  /// Those that could not be ended, and when to try again, so that they hold up no others.
  std::map<std::string, Time> put_off_;
};

}  // namespace

void start_deadline_keeper(App& app) {
  app.workers.start("deadlines", std::chrono::milliseconds{250}, DeadlineKeeper{app});
}

}  // namespace riposte
