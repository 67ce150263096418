#include "service/arena/deletion.hpp"

#include "service/arena/player_store.hpp"
#include "service/arena/rank_store.hpp"
#include "service/arena/settling.hpp"
#include "service/arena/snapshot_store.hpp"

namespace riposte {
namespace {

constexpr std::int64_t kCalledOffInSlice = 64;

/// Tells whether there may be more.
bool purge_slice(Connection& db, std::int64_t arena_id, Time now) {
  const std::vector<Season> seasons = store::list_seasons(db, arena_id, kPresentMoment, kPresentMoment);
  for (const Season& season : seasons) {
    const auto queued = season.status == "ended" ? std::vector<std::int64_t>{}
                                                 : store::queued_attacks(db, season.id, kCalledOffInSlice);
    if (queued.empty()) continue;
    call_off_attacks(db, queued, now);
    return true;
  }
  for (const Snapshot& snapshot : store::all_snapshots(db)) {
    if (snapshot.arena_id != arena_id) continue;
    store::delete_snapshot_slice(db, snapshot.seq);
    return true;
  }
  return store::remove_some_players(db, arena_id) || std::ranges::any_of(seasons, [&](const Season& season) {
           return store::delete_some_standings(db, season.id);
         });
}

JobResult work_on_purge(App& app, const Job& job) {
  return in_slices(app, [id = std::stoll(job.subject)](Connection& db, Time now) { return purge_slice(db, id, now); });
}

}  // namespace

constinit const JobKind kPurgeJob{
    .name = "arena purge", .priority = JobKind::Priority::kBackground, .most_threads = 1, .work = work_on_purge};

void delete_arena(App& app, std::string_view name, const Precondition& precondition, const Author& author) {
  app.db.write([&](Connection& db) {
    const Time now = app.now();
    lock_arena(db, name, LockMode::kAlone);
    const Arena arena = require_arena(db, name);
    precondition.check(arena.version);
    store::mark_arena_deleted(db, arena.id);
    store::enqueue_job(db, kPurgeJob.name, std::to_string(arena.id), now);
    AuditedChange change = change_to(arena, "arena.delete");
    change.before = audited_settings(arena);
    store::audit(db, author, change, now);
  });
  wake_jobs(app);
}

}  // namespace riposte
