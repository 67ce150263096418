#include "service/arena/player_changes.hpp"

#include "resolver/core/text.hpp"
#include "service/arena/defenses.hpp"
#include "service/arena/seasons.hpp"
#include "service/base/names.hpp"
#include "service/base/problem.hpp"

namespace riposte {
namespace {

constexpr std::int64_t kMostGranted = 1'000'000;

struct PlayerFields {
  std::string side;
  std::optional<bool> bot;
};

PlayerFields read_player(App& app, const Json& document, std::string_view ruleset_hash) {
  Faults faults;
  InputObject object{Input{document, faults}};
  PlayerFields fields;
  if (const auto defense = object.required("defense")) fields.side = read_team(app, *defense, ruleset_hash);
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

void check_precondition(Connection& db, const Arena& arena, const Player& player, const Precondition& precondition) {
  precondition.check(player.defense_version, precondition.tags && player.id != 0 ? state_tag(db, arena, player) : "");
}

/// `work` gives the receipt, which is stored, and so must not hold the player's id.
std::string writing(App& app, const PlayerName& name, const Once& once,
                    const std::function<std::string(Connection&, Arena&, Player&, Time)>& work) {
  std::string receipt;
  once.write(app, [&](Connection& db) {
    const Time now = app.now();
    Arena arena = require_arena(db, name.arena);
    open_season(db, arena, now);
    Player player = require_player(db, arena, name.player);
    return receipt = work(db, arena, player, now);
  });
  return receipt;
}

}  // namespace

PlayerDocument put_player(App& app, const PlayerName& name, const Json& document, const Precondition& precondition) {
  check_name_length("a player's id", name.player);
  const std::string hash = app.db.read([&](Connection& db) { return require_arena(db, name.arena).ruleset_hash; });
  const PlayerFields fields = read_player(app, document, hash);
  return app.db.write([&](Connection& db) {
    const Time now = app.now();
    Arena arena = require_arena(db, name.arena);
    if (arena.ruleset_hash != hash) read_player(app, document, arena.ruleset_hash);
    open_season(db, arena, now);
    Player player =
        store::find_player(db, arena.id, name.player).value_or(Player{.arena_id = arena.id, .name = name.player});
    const bool is_new = player.id == 0;
    // The same defense keeps its version, so a retry succeeds and makes no attack stale.
    const bool changed = is_new || store::defense_side(db, player.id, player.defense_version) != fields.side;
    if (changed || fields.bot.value_or(player.bot) != player.bot) check_precondition(db, arena, player, precondition);

    if (changed) ++player.defense_version;
    player.defense_broken = false;
    player.bot = fields.bot.value_or(player.bot);
    if (is_new) {
      join(db, arena, player);
    } else {
      update_player(db, arena, player, now);
    }
    if (changed) store::insert_defense(db, player.id, player.defense_version, fields.side);
    PlayerDocument saved = player_document(db, arena, player, now);
    saved.is_new = is_new;
    return saved;
  });
}

void delete_player(App& app, const PlayerName& name, const Precondition& precondition) {
  writing(app, name, {}, [&](Connection& db, Arena& arena, Player& player, Time now) {
    check_precondition(db, arena, player, precondition);
    remove_player(db, arena, player, now);
    return "";
  });
}

PlayerDocument set_banned(App& app, const PlayerName& name, bool banned, const Precondition& precondition) {
  PlayerDocument changed;
  writing(app, name, {}, [&](Connection& db, const Arena& arena, Player& player, Time now) {
    if (player.banned != banned) check_precondition(db, arena, player, precondition);
    player.banned = banned;
    update_player(db, arena, player, now);
    changed = player_document(db, arena, player, now);
    return "";
  });
  return changed;
}

std::string set_rating(App& app, const PlayerName& name, const Json& document, const Precondition& precondition,
                       const Once& once) {
  return writing(app, name, once, [&](Connection& db, const Arena& arena, const Player& player, Time now) {
    const Standing standing = standing_of(db, arena, player.id);
    const Rating rating = read_rating(arena.rules.rating, document, standing.rating);
    check_precondition(db, arena, player, precondition);
    if (arena.changing_season()) {
      throw Problem(Problem::kUnavailable, "a season is closing; ratings can be set after that");
    }
    if (rating != standing.rating) {
      const auto holders = arena.rules.rating.is_ladder()
                               ? store::places_from(db, arena.board_id, kEveryShelf, {.key = rating.value}, 1)
                               : std::vector<BoardPlace>{};
      if (!holders.empty() && holders.front().key == rating.value) {
        adjust_rating(db, arena, standing_of(db, arena, holders.front().player_id), standing.rating, now);
      }
      adjust_rating(db, arena, standing, rating, now);
    }
    JsonWriter out;
    return out.begin_object().member("before", standing.rating.value).member("after", rating.value).end_object().take();
  });
}

std::string grant_tickets(App& app, const PlayerName& name, const Json& document, const Precondition& precondition,
                          const Once& once) {
  return writing(app, name, once, [&](Connection& db, const Arena& arena, Player& player, Time now) {
    Faults faults;
    InputObject object{Input{document, faults}};
    const auto given = object.required("count");
    const std::int64_t count = given ? given->whole(1, kMostGranted).value_or(0) : 0;
    object.finish();
    faults.throw_if_any();
    if (!arena.rules.tickets) throw Problem(Problem::kConflict, "arena " + quote(arena.name) + " does not use tickets");
    check_precondition(db, arena, player, precondition);

    player.extra_tickets += count;
    store::save_player(db, player);
    JsonWriter out;
    write_tickets(out, *arena.rules.tickets, player, now);
    return out.take();
  });
}

}  // namespace riposte
