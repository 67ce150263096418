#include "service/arena/events.hpp"

#include "service/arena/attacks.hpp"
#include "service/arena/documents.hpp"
#include "service/arena/rank_store.hpp"

namespace riposte {
namespace {

constexpr std::int64_t kTopListed = 10;

void write_attack_event(App& app, JsonWriter& out, const std::string& subject) {
  write_attack(out,
               numbered_attack(app, [&](Connection& db) { return store::attack_by_seq(db, std::stoll(subject)); }));
}

/// The best of those in no group.
void write_top(JsonWriter& out, Connection& db, const Arena& arena, std::int64_t board_id) {
  const auto top = store::listed_as_of(db, {board_id}, kPresentMoment, 1, kTopOfBoard, kTopListed);
  const PlayersById players = players_of(db, top);
  std::int64_t rank = 0;
  out.key("top").begin_array();
  for (const Standing& standing : top) write_ranked(out, arena, players, standing, ++rank);
  out.end_array();
}

void write_season_event(App& app, JsonWriter& out, const std::string& subject) {
  app.db.read([&](Connection& db) {
    const Season season = store::season_by_id(db, std::stoll(subject));
    const Arena arena{store::arena_by_id(db, season.arena_id)};
    write_season(out.begin_object().member("arena", arena.name), season);
    write_top(out.member("players", store::count_listed(db, season.id)), db, arena, season.id);
    out.end_object();
  });
}

void write_snapshot_event(App& app, JsonWriter& out, const std::string& subject) {
  app.db.read([&](Connection& db) {
    const std::optional<Snapshot> snapshot = store::snapshot_by_seq(db, std::stoll(subject));
    if (!snapshot) throw std::runtime_error("the snapshot has been deleted");
    const Arena arena{store::arena_by_id(db, snapshot->arena_id)};
    write_snapshot(out.begin_object().member("arena", arena.name), *snapshot);
    write_top(out, db, arena, snapshot->board_id());
    out.end_object();
  });
}

}  // namespace

constinit const EventKind kAttackSettled{"attack.settled", write_attack_event};
constinit const EventKind kAttackFailed{"attack.failed", write_attack_event};
constinit const EventKind kSeasonEnded{"season.ended", write_season_event};
constinit const EventKind kSnapshotReady{"snapshot.ready", write_snapshot_event};

}  // namespace riposte
