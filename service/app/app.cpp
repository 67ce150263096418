#include "service/app/app.hpp"

#include "service/app/arena/defenses.hpp"
#include "service/app/arena/events.hpp"
#include "service/app/arena/seasons.hpp"
#include "service/app/arena/settling.hpp"
#include "service/app/impact_job.hpp"
#include "service/app/jobs.hpp"
#include "service/app/monitoring/monitoring.hpp"
#include "service/app/once.hpp"
#include "service/app/played/feed.hpp"
#include "service/app/played/playing.hpp"
#include "service/app/webhooks.hpp"

namespace riposte {

std::span<const EventKind* const> event_kinds() {
  static const std::vector<const EventKind*> kinds{
      &kAttackFailed,
      &kAttackSettled,
      &kBattleFinished,
      &kSeasonEnded,
  };
  return kinds;
}

std::span<const JobKind* const> job_kinds() {
  static const std::vector<const JobKind*> kinds{
      &kAttackJob, &kImpactJob, &kRecheckJob, &kSeasonCarryJob, &kSeasonDateJob,
  };
  return kinds;
}

void start_workers(App& app) {
  start_jobs(app, job_kinds());
  start_write_probe(app);
  start_webhook_sender(app);
  start_deadline_keeper(app);
  app.workers.start("key expiry", std::chrono::minutes{1}, [&app] { return forget_expired_keys(app); });
}

}  // namespace riposte
