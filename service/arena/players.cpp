#include "service/arena/players.hpp"

#include <fmt/core.h>

#include "service/arena/defenses.hpp"
#include "service/arena/seasons.hpp"
#include "service/base/names.hpp"
#include "service/base/problem.hpp"

namespace riposte {
namespace {

constexpr std::int64_t kMostGranted = 1'000'000;

struct PlayerFields {
  std::string units;
  std::optional<bool> bot;
};

PlayerFields read_player(App& app, const Json& document, std::string_view ruleset_hash) {
  Faults faults;
  InputObject object{Input{document, faults}};
  PlayerFields fields;
  if (const auto defense = object.required("defense")) fields.units = read_team(app, *defense, ruleset_hash);
  if (const auto bot = object.optional("bot")) fields.bot = bot->boolean();
  object.finish();
  faults.throw_if_any();
  return fields;
}

void join(Connection& db, const Arena& arena, Player& player) {
  store::save_player(db, player);
  Standing standing{.season_id = arena.board_id, .shelf = shelf_of(player), .rating = arena.rules.rating.start};
  if (arena.rules.rating.is_ladder()) {
    const auto last = store::places_above(db, arena.board_id, kEveryShelf, kBottomOfBoard, 1);
    standing.rating.value = last.empty() ? 1 : last.front().key + 1;
  }
  standing.place = {.key = arena.rules.rating.key_of(standing.rating.value), .player_id = player.id};
  // Too late for the season that is closing. They are listed once they are carried into the next.
  if (arena.changing_season()) standing.shelf.listed = false;
  store::insert_standing(db, standing);
}

void reshelve(Connection& db, const Standing& standing, Shelf shelf) {
  if (standing.shelf == shelf) return;
  Standing moved = standing;
  moved.shelf = shelf;
  store::update_standing(db, standing, moved);
}

Rating read_rating(const RatingRules& rules, const Json& document, Rating rating) {
  Faults faults;
  InputObject object{Input{document, faults}};
  if (const auto given = object.required("rating"); given && rules.is_ladder()) {
    rating.value = static_cast<double>(given->whole(1, static_cast<std::int64_t>(kMostRating)).value_or(1));
  } else if (given) {
    rating.value = read_real(object, "rating", -kMostRating, kMostRating, 0);
  }
  if (rules.is_glicko2()) {
    rating.deviation = read_real(object, "deviation", 1, 1'000, rating.deviation);
    rating.volatility = read_real(object, "volatility", 0.001, 1, rating.volatility);
  }
  object.finish();
  faults.throw_if_any();
  return rating;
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

Standing standing_of(Connection& db, const Arena& arena, std::int64_t player_id) {
  return store::find_standing(db, arena.board_id, player_id).value();
}

Shelf shelf_of(const Player& player) {
  return {.listed = player.active() && !player.bot, .offered = player.active() && !player.defense_broken};
}

void update_player(Connection& db, const Arena& arena, Player& player) {
  store::save_player(db, player);
  const Shelf shelf = shelf_of(player);
  // A player who was removed has no standing in later seasons.
  const auto live = store::find_standing(db, arena.board_id, player.id);
  if (!live) return;
  if (!arena.changing_season()) return reshelve(db, *live, shelf);
  // Who is on a season's leaderboard is fixed when it ends.
  reshelve(db, *live, {.listed = live->shelf.listed, .offered = shelf.offered});
  const Season next = season_after(db, store::season_by_id(db, arena.board_id));
  if (const auto carried = store::find_standing(db, next.id, player.id)) reshelve(db, *carried, shelf);
}

void change_rating(Connection& db, const Arena& arena, Standing& standing, const Rating& rating, HistoryEntry entry) {
  entry.player_id = standing.place.player_id;
  entry.previous = standing.last_entry;
  entry.before = standing.rating.value;
  entry.after = rating.value;
  standing.last_entry = store::insert_history(db, entry);
  standing.rating = rating;
  standing.place.key = arena.rules.rating.key_of(rating.value);
}

bool put_player(App& app, const std::string& arena_name, const std::string& name, const Json& document,
                const Precondition& precondition,
                const std::function<void(Connection&, const Arena&, const Player&)>& then) {
  check_name_length("a player's id", name);
  const std::string hash = app.db.read([&](Connection& db) { return require_arena(db, arena_name).ruleset_hash; });
  const PlayerFields fields = read_player(app, document, hash);
  return app.db.write([&](Connection& db) {
    Arena arena = require_arena(db, arena_name);
    if (arena.ruleset_hash != hash) read_player(app, document, arena.ruleset_hash);
    open_season(db, arena, app.now());
    Player player = store::find_player(db, arena.id, name).value_or(Player{.arena_id = arena.id, .name = name});
    const bool is_new = player.id == 0;
    // The same defense keeps its version, so a retry succeeds and makes no attack stale.
    const bool changed = is_new || store::defense_units(db, player.id, player.defense_version) != fields.units;
    if (changed || fields.bot.value_or(player.bot) != player.bot) precondition.check(player.defense_version);
    if (changed) ++player.defense_version;
    player.defense_broken = false;
    player.bot = fields.bot.value_or(player.bot);
    if (is_new) {
      join(db, arena, player);
    } else {
      update_player(db, arena, player);
    }
    if (changed) store::insert_defense(db, player.id, player.defense_version, fields.units);
    then(db, arena, player);
    return is_new;
  });
}

void set_rating(Connection& db, const Arena& arena, const Player& player, const Json& document, Time now) {
  const Standing standing = standing_of(db, arena, player.id);
  const Rating rating = read_rating(arena.rules.rating, document, standing.rating);
  if (arena.changing_season())
    throw Problem(Problem::kUnavailable, "a season is closing; ratings can be set after that");
  const auto adjust = [&](const Standing& before, const Rating& wanted) {
    Standing after = before;
    const std::int64_t season = store::season_by_id(db, arena.board_id).number;
    change_rating(db, arena, after, wanted, {.kind = "adjustment", .season = season, .created_at = now});
    store::update_standing(db, before, after);
  };
  if (rating == standing.rating) return;
  if (arena.rules.rating.is_ladder()) {
    for (const BoardPlace& holder : store::places_from(db, arena.board_id, kEveryShelf, {.key = rating.value}, 1)) {
      if (holder.key == rating.value) adjust(standing_of(db, arena, holder.player_id), standing.rating);
    }
  }
  adjust(standing, rating);
}

void grant_tickets(Connection& db, const Arena& arena, Player& player, const Json& document) {
  Faults faults;
  InputObject object{Input{document, faults}};
  if (const auto count = object.required("count")) player.extra_tickets += count->whole(1, kMostGranted).value_or(0);
  object.finish();
  faults.throw_if_any();
  if (!arena.rules.tickets) throw Problem(Problem::kConflict, "arena " + quote(arena.name) + " does not use tickets");
  store::save_player(db, player);
}

}  // namespace riposte
