#include "service/arena/snapshots.hpp"

#include <fmt/format.h>

#include "resolver/core/text.hpp"
#include "service/arena/dates.hpp"
#include "service/arena/documents.hpp"
#include "service/arena/events.hpp"
#include "service/arena/standing_store.hpp"
#include "service/base/entropy.hpp"
#include "service/base/problem.hpp"
#include "service/webhooks/webhook_store.hpp"

namespace riposte {
namespace {

constexpr std::int64_t kCopiedInSlice = 500;

struct SnapshotSlice {
  Snapshot snapshot;
  std::string arena;
  std::vector<Standing> listed;
  std::int64_t last_player = 0;
  bool is_last = false;
};

std::optional<SnapshotSlice> read_snapshot_slice(Connection& db, std::int64_t seq) {
  const std::optional<Snapshot> snapshot = store::snapshot_by_seq(db, seq);
  if (!snapshot || snapshot->status != "building") return std::nullopt;
  const Arena arena{store::arena_by_id(db, snapshot->arena_id)};
  const std::vector<Standing> live =
      store::standings_after(db, snapshot->season_id, snapshot->copied_to, kCopiedInSlice);
  SnapshotSlice slice{.snapshot = *snapshot,
                      .arena = arena.name,
                      .listed = store::standings_as_of(db, live, snapshot->moment, arena.rules.rating.key_of(1)),
                      .last_player = live.empty() ? snapshot->copied_to : live.back().player_id,
                      .is_last = std::ssize(live) < kCopiedInSlice};
  std::erase_if(slice.listed, [](const Standing& standing) { return !standing.shelf.listed; });
  for (Standing& standing : slice.listed) standing.board.id = snapshot->board_id();
  return slice;
}

/// Tells whether there is more to copy.
bool store_snapshot_slice(Connection& db, const SnapshotSlice& slice, Time now) {
  // Its arena may have been deleted.
  if (!store::snapshot_by_seq(db, slice.snapshot.seq)) return false;
  for (const Standing& standing : slice.listed) store::insert_standing(db, standing);
  Snapshot snapshot = slice.snapshot;
  snapshot.copied_to = slice.last_player;
  snapshot.players += std::ssize(slice.listed);
  if (slice.is_last) snapshot.status = "ready";
  store::update_snapshot(db, snapshot);
  if (slice.is_last) store::queue_event(db, kSnapshotReady.type, std::to_string(snapshot.seq), snapshot.id, now);
  return !slice.is_last;
}

JobResult copy_board(App& app, const Job& job) {
  auto slice = app.db.read([&](Connection& db) { return read_snapshot_slice(db, std::stoll(job.subject)); });
  if (!slice) return {};
  JobResult result =
      in_slices(app, [slice](Connection& db, Time now) { return store_snapshot_slice(db, *slice, now); });
  if (slice->is_last) result.topics = {snapshots_topic(slice->arena)};
  return result;
}

}  // namespace

constinit const JobKind kSnapshotJob{.name = "snapshot", .most_threads = 1, .work = copy_board};

Snapshot take_snapshot(Connection& db, const Arena& arena, const std::string& key, Time at, Time now) {
  if (auto taken = store::find_snapshot(db, arena.id, key)) return std::move(*taken);
  // No other write to the arena is under way, so all its later entries get higher numbers.
  Snapshot snapshot{.id = new_id(now),
                    .arena_id = arena.id,
                    .key = key,
                    .season_id = arena.board_id,
                    .taken_at = at,
                    .moment = db.last_seq("arena_history")};
  store::insert_snapshot(db, snapshot);
  store::enqueue_job(db, kSnapshotJob.name, std::to_string(snapshot.seq), now, {}, arena.id);
  return snapshot;
}

std::string post_snapshot(App& app, std::string_view arena_name, const Json& document, const Author& author,
                          const Once& once) {
  Faults faults;
  InputObject fields{Input{document, faults}};
  const auto given = fields.optional("key");
  const std::string key{given ? given->id().value_or("") : ""};
  if (key.starts_with("daily-")) given->fail("keys that start with 'daily-' are for the daily snapshots");
  fields.finish();
  faults.throw_if_any();
  std::string id;
  once.write(app, [&](Connection& db) {
    lock_arena(db, arena_name, LockMode::kAlone);
    const Arena arena = open_arena(db, arena_name, app.now());
    if (const auto taken = store::find_snapshot(db, arena.id, key)) return id = taken->id;
    const Time now = app.now();
    id = take_snapshot(db, arena, key, now, now).id;
    AuditedChange change = change_to(arena, "snapshot.take");
    change.after = audited_state("snapshot", id);
    store::audit(db, author, change, now);
    return id;
  });
  wake_jobs(app);
  return id;
}

Snapshot require_snapshot(Connection& db, const Arena& arena, std::string_view id_or_key) {
  if (auto snapshot = store::find_snapshot(db, arena.id, id_or_key)) return std::move(*snapshot);
  throw Problem(Problem::kNotFound,
                fmt::format("arena {} has no snapshot with the id or key {}", quote(arena.name), quote(id_or_key)));
}

Snapshot load_snapshot(App& app, std::string_view arena_name, std::string_view id_or_key) {
  return app.db.read([&](Connection& db) { return require_snapshot(db, require_arena(db, arena_name), id_or_key); });
}

std::string list_snapshots(App& app, std::string_view arena_name, const Page& page) {
  const std::int64_t before = page.after_integer(std::numeric_limits<std::int64_t>::max());
  const auto rows = app.db.read([&](Connection& db) {
    return store::list_snapshots(db, require_arena(db, arena_name).id, before, page.fetch());
  });
  return page.document(rows, write_listed_snapshot, [](const Snapshot& row) { return std::to_string(row.seq); });
}

std::string snapshots_topic(std::string_view arena) { return std::string{"snapshots "}.append(arena); }

}  // namespace riposte
