#include "service/arena/ladder.hpp"

#include "service/arena/players.hpp"

namespace riposte {
namespace {

constexpr std::int64_t kRungsInSlice = 500;
/// Above the first rung, where a removed player is in nobody's way.
constexpr double kOffLadder = 0;

/// Tells whether there is more to do now.
bool close_up_slice(Connection& db, Arena& arena, Time now) {
  if (!arena.close_up_from || arena.changing_season()) return false;
  auto rung = static_cast<double>(*arena.close_up_from);
  const auto places = store::places_from(db, arena.board_id, kEveryShelf, {.key = rung}, kRungsInSlice);
  for (const BoardPlace& place : places) {
    store::foresee_player(db, place.player_id);
    store::foresee_standing(db, arena.board_id, place.player_id);
  }
  for (const BoardPlace& place : places) {
    const Standing standing = standing_of(db, arena, place.player_id);
    if (store::player_by_id(db, place.player_id).removed) {
      Standing off = standing;
      off.place.key = kOffLadder;
      store::update_standing(db, standing, off);
      continue;
    }
    if (place.key != rung) adjust_rating(db, arena, standing, {.value = rung}, now);
    ++rung;
  }
  const bool more = std::ssize(places) == kRungsInSlice;
  arena.close_up_from = more ? std::optional{static_cast<std::int64_t>(rung)} : std::nullopt;
  store::save_arena(db, arena);
  return more;
}

JobResult work_ladder(App& app, const Job& job) {
  return {.commit = [id = std::stoll(job.subject), now = app.now()](Connection& db) {
    Arena arena{store::arena_by_id(db, id)};
    return close_up_slice(db, arena, now) ? std::optional{now} : std::nullopt;
  }};
}

}  // namespace

constinit const JobKind kLadderJob{.name = "ladder", .most_threads = 1, .work = work_ladder};

void close_up_ladder(Connection& db, Arena& arena, double vacant_rung, Time now) {
  const auto rung = static_cast<std::int64_t>(vacant_rung);
  const bool is_under_way = arena.close_up_from.has_value();
  arena.close_up_from = std::min(arena.close_up_from.value_or(rung), rung);
  store::save_arena(db, arena);
  if (!is_under_way && close_up_slice(db, arena, now)) resume_closing_up(db, arena, now);
}

void resume_closing_up(Connection& db, const Arena& arena, Time now) {
  if (arena.close_up_from) store::enqueue_job(db, kLadderJob.name, std::to_string(arena.id), now);
}

}  // namespace riposte
