#include "service/arena/ladder.hpp"

#include <fmt/format.h>

#include "service/arena/ladder_store.hpp"
#include "service/arena/players.hpp"

namespace riposte {
namespace {

constexpr std::int64_t kRungsInSlice = 500;

/// Above the first rung, where a removed player is in nobody's way.
constexpr double kOffLadder = 0;

/// Tells whether there is more to do now.
bool close_up_slice(Connection& db, const Arena& arena, Time now) {
  const std::optional<LadderGap> gap = store::first_ladder_gap(db, arena.id);
  if (!gap || arena.changing_season() || arena.is_deleted) return false;
  auto rung = static_cast<double>(gap->rung);
  const auto ids =
      list_of(store::places_from(db, {arena.board_id, gap->group}, kEveryShelf, {.key = rung}, kRungsInSlice),
              &Placed::player_id);
  db.reserve("arena_history", std::ssize(ids));
  const PlayersById players = store::players_by_id(db, ids);
  std::vector<Standing> standings = store::find_standings(db, arena.board_id, ids);
  std::ranges::sort(standings, {}, &Standing::place);
  for (const Standing& standing : standings) {
    if (players.at(standing.player_id).removed) {
      Standing off = standing;
      off.place.key = kOffLadder;
      store::update_standing(db, standing, off);
      continue;
    }
    if (standing.place.key != rung) adjust_rating(db, arena, standing, {.value = rung}, now);
    ++rung;
  }
  store::delete_ladder_gap(db, arena.id, gap->group);
  if (std::ssize(ids) == kRungsInSlice)
    store::add_ladder_gap(db, arena.id, {gap->group, static_cast<std::int64_t>(rung)});
  return store::first_ladder_gap(db, arena.id).has_value();
}

JobResult work_ladder(App& app, const Job& job) {
  return in_slices(app, [id = std::stoll(job.subject)](Connection& db, Time now) {
    return close_up_slice(db, hold_arena(db, id, LockMode::kAlone), now);
  });
}

}  // namespace

constinit const JobKind kLadderJob{.name = "ladder", .most_threads = 1, .work = work_ladder};

double bottom_rung(Connection& db, const Arena& arena, const std::string& group) {
  db.lock(fmt::format("ladder {} {}", arena.id, group));
  const auto last = store::places_above(db, {arena.board_id, group}, kEveryShelf, kBottomOfBoard, 1);
  return last.empty() ? 1 : last.front().place.key + 1;
}

void close_up_ladder(Connection& db, const Arena& arena, const Standing& left, Time now) {
  const bool is_the_first =
      store::add_ladder_gap(db, arena.id, {left.board.group, static_cast<std::int64_t>(left.rating.value)});
  if (is_the_first && close_up_slice(db, arena, now)) resume_closing_up(db, arena, now);
}

void resume_closing_up(Connection& db, const Arena& arena, Time now) {
  if (store::first_ladder_gap(db, arena.id)) store::enqueue_job(db, kLadderJob.name, std::to_string(arena.id), now);
}

}  // namespace riposte
