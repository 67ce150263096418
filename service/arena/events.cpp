#include "service/arena/events.hpp"

#include "service/arena/documents.hpp"

namespace riposte {
namespace {

constexpr std::int64_t kTopListed = 10;

void write_attack_event(App& app, JsonWriter& out, const std::string& subject) {
  write_attack(out, app.db.read([&](Connection& db) { return store::attack_by_seq(db, std::stoll(subject)); }));
}

void write_season_event(App& app, JsonWriter& out, const std::string& subject) {
  app.db.read([&](Connection& db) {
    const Season season = store::season_by_id(db, std::stoll(subject));
    const Arena arena{store::arena_by_id(db, season.arena_id)};
    write_season(out.begin_object().member("arena", arena.name), season);
    out.member("players", store::count_listed(db, season.id)).key("top").begin_array();
    std::int64_t rank = 0;
    for (const BoardPlace& place : store::places_from(db, season.id, kListed, kTopOfBoard, kTopListed)) {
      write_ranked(out, db, arena, store::find_standing(db, season.id, place.player_id).value(), ++rank);
    }
    out.end_array().end_object();
  });
}

}  // namespace

constinit const EventKind kAttackSettled{"attack.settled", write_attack_event};
constinit const EventKind kAttackFailed{"attack.failed", write_attack_event};
constinit const EventKind kSeasonEnded{"season.ended", write_season_event};

}  // namespace riposte
