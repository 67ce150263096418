#include "service/arena/players.hpp"

#include <utility>

#include <fmt/format.h>

#include "service/app/feed_store.hpp"
#include "service/arena/ladder.hpp"
#include "service/arena/seasons.hpp"
#include "service/base/problem.hpp"
#include "service/jobs/job_store.hpp"
#include "service/rulesets/rulesets.hpp"

namespace riposte {
namespace {

void reshelve(Connection& db, const Arena& arena, const Standing& standing, Shelf shelf, Time now) {
  if (standing.shelf == shelf) return;
  Standing moved = standing;
  moved.shelf = shelf;
  if (standing.shelf.listed == shelf.listed) return store::update_standing(db, standing, moved);
  change_standing(db, arena, standing, moved, {.kind = "listing", .created_at = now});
}

}  // namespace

std::string no_such_player(const Arena& arena, std::string_view name) {
  return fmt::format("arena {} has no player {}; a player joins by saving a defense", quote(arena.name), quote(name));
}

Player require_player(Connection& db, const Arena& arena, std::string_view name) {
  auto player = store::find_player(db, arena.id, name);
  if (!player) throw Problem(Problem::kNotFound, no_such_player(arena, name));
  return std::move(*player);
}

Player hold_player(Connection& db, const Arena& arena, std::string_view name) {
  auto player = store::hold_player(db, arena.id, name);
  if (!player) throw Problem(Problem::kNotFound, no_such_player(arena, name));
  return std::move(*player);
}

Standing standing_of(Connection& db, const Arena& arena, std::int64_t player_id) {
  return store::find_standing(db, arena.board_id, player_id).value();
}

Shelf shelf_of(const Player& player) {
  return {.listed = player.active() && !player.bot, .offered = player.active() && !player.defense_broken};
}

void update_player(Connection& db, const Arena& arena, Player& player, Time now) {
  store::save_player(db, player);
  const Shelf shelf = shelf_of(player);
  // A player who was removed has no standing in later seasons.
  const auto live = store::find_standing(db, arena.board_id, player.id);
  if (!live) return;
  if (!arena.changing_season()) return reshelve(db, arena, *live, shelf, now);

  const Season closing = store::season_by_id(db, arena.board_id);
  reshelve(db, arena, *live, {.listed = shelf.listed && player.id <= closing.last_player, .offered = shelf.offered},
           now);
  if (const auto carried = store::find_standing(db, season_after(db, closing).id, player.id)) {
    reshelve(db, arena, *carried, shelf, now);
  }
}

void stop_blocking(Connection& db, const Arena& arena, std::int64_t player_id, Time now) {
  if (arena.next_blocked_by != player_id) return;
  store::set_next_version(db, arena.id, std::nullopt);
  store::enqueue_job(db, kFollowJobName, arena.ruleset_name, now);
}

void remove_player(Connection& db, const Arena& arena, Player& player, Time now) {
  if (std::exchange(player.removed, true)) return;
  update_player(db, arena, player, now);
  stop_blocking(db, arena, player.id, now);
  if (arena.rules.rating.is_ladder() && !arena.is_deleted)
    close_up_ladder(db, arena, standing_of(db, arena, player.id), now);
}

void record_change(Connection& db, const Arena& arena, const Standing& before, Standing& after, HistoryEntry entry) {
  const RatingRules& rules = arena.rules.rating;
  entry.player_id = before.player_id;
  entry.previous = before.last_entry;
  entry.before = before.rating.value;
  entry.after = after.rating.value;
  after.last_entry = store::insert_history(db, entry, before);
  after.place.key = rules.key_of(after.rating.value);
  // A new season keeps the order of those who are tied.
  const bool has_reached = rules.first_to_reach_leads && entry.after != entry.before && entry.kind != "season";
  if (after.place.tie == 0 || has_reached) after.place.tie = after.last_entry;
  if (entry.kind != "listing") store::add_result(db, ResultKind::kRating, after.last_entry, entry.created_at);
}

Standing change_standing(Connection& db, const Arena& arena, const Standing& before, Standing after,
                         HistoryEntry entry) {
  record_change(db, arena, before, after, std::move(entry));
  store::update_standing(db, before, after);
  return after;
}

void adjust_rating(Connection& db, const Arena& arena, const Standing& before, const Rating& rating, Time now) {
  Standing after = before;
  after.rating = rating;
  change_standing(db, arena, before, after, {.kind = "adjustment", .season = arena.board_season, .created_at = now});
}

}  // namespace riposte
