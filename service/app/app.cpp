#include "service/app/app.hpp"

#include "service/app/impact_job.hpp"
#include "service/app/jobs.hpp"
#include "service/app/once.hpp"
#include "service/app/webhooks.hpp"

namespace riposte {

std::span<const EventKind* const> event_kinds() {
  static const std::vector<const EventKind*> kinds{};
  return kinds;
}

void start_workers(App& app) {
  const std::vector<const JobKind*> job_kinds{&kImpactJob};
  start_jobs(app, job_kinds);
  start_webhook_sender(app);
  app.workers.start("key expiry", std::chrono::minutes{1}, [&app] { return forget_expired_keys(app); });
}

}  // namespace riposte
