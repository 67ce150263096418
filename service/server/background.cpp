#include "service/app/app.hpp"

#include "service/app/once.hpp"
#include "service/arena/dates.hpp"
#include "service/arena/defenses.hpp"
#include "service/arena/deletion.hpp"
#include "service/arena/events.hpp"
#include "service/arena/following.hpp"
#include "service/arena/ladder.hpp"
#include "service/arena/rank_store.hpp"
#include "service/arena/seasons.hpp"
#include "service/arena/settling.hpp"
#include "service/arena/snapshots.hpp"
#include "service/battles/battle_index.hpp"
#include "service/db/cluster.hpp"
#include "service/impacts/impact_job.hpp"
#include "service/jobs/jobs.hpp"
#include "service/played/feed.hpp"
#include "service/played/playing.hpp"
#include "service/retention/erase.hpp"
#include "service/server/monitoring.hpp"
#include "service/studies/studies.hpp"
#include "service/webhooks/webhooks.hpp"

namespace riposte {
namespace {

/// Lets a request that waits on one node hear of a write on another.
void start_relay(App& app, Cluster& cluster) {
  app.topics.relay_to([&cluster](std::string_view topic) { cluster.tell(topic); });
  app.workers.start("relay", std::chrono::seconds{1}, [&app, &cluster] {
    const Cluster::News news = cluster.exchange_news();
    if (news.may_lack_some) app.topics.publish_all_here();
    for (const std::string& topic : news.topics) app.topics.publish_here(topic);
    return true;
  });
}

}  // namespace

std::span<const EventKind* const> event_kinds() {
  static const std::vector<const EventKind*> kinds{
      &kAttackFailed, &kAttackSettled, &kBattleFinished, &kSeasonEnded, &kSnapshotReady,
  };
  return kinds;
}

std::span<const JobKind* const> job_kinds() {
  static const std::vector<const JobKind*> kinds{
      &kAttackJob, &kErasedSidesJob, &kImpactJob,   &kLadderJob, &kRecheckJob, &kSeasonCarryJob,
      &kDatesJob,  &kLongAttackJob,  &kSnapshotJob, &kFollowJob, &kPurgeJob,   &kStudyJob,
  };
  return kinds;
}

void start_workers(App& app) {
  if (app.cluster != nullptr) start_relay(app, *app.cluster);
  start_jobs(app, job_kinds());
  start_write_probe(app);
  start_webhook_sender(app);
  start_deadline_keeper(app);
  app.workers.start("indexing", std::chrono::milliseconds{200}, [&app] {
    const bool has_sealed = store::seal_next_block(app.db);
    return store::index_finished_battles(app.db) || has_sealed;
  });
  app.workers.start("ranking", std::chrono::milliseconds{100}, [&app] { return store::fold_rank_changes(app.db); });
  if (app.db.has_parallel_writers()) {
    app.workers.start("numbering the feeds", std::chrono::milliseconds{200}, [&app] {
      app.feeds.catch_up();
      return false;
    });
  }
  app.workers.start("key expiry", std::chrono::minutes{1}, [&app] { return forget_expired_keys(app); });
}

}  // namespace riposte
