#include "service/arena/player_changes.hpp"

#include <fmt/format.h>

#include "service/arena/dates.hpp"
#include "service/arena/defenses.hpp"
#include "service/arena/following.hpp"
#include "service/arena/ladder.hpp"
#include "service/arena/players.hpp"
#include "service/arena/tickets.hpp"
#include "service/base/names.hpp"
#include "service/base/problem.hpp"

namespace riposte {
namespace {

constexpr std::int64_t kMostGranted = 1'000'000;

struct PlayerFields {
  std::string side;
  std::optional<bool> bot;
  /// Empty for no group.
  std::optional<std::string> group;
};

/// Unlike other keys, it means something when it is null.
std::optional<std::string> read_group(InputObject& object) {
  if (const auto group = object.optional("group")) return std::string{group->id().value_or("")};
  return object.input().json().find("group") != nullptr ? std::optional<std::string>{""} : std::nullopt;
}

PlayerFields read_player(App& app, const Json& document, std::string_view ruleset_hash) {
  Faults faults;
  InputObject object{Input{document, faults}};
  PlayerFields fields;
  if (const auto defense = object.required("defense")) fields.side = read_teams(app, *defense, ruleset_hash);
  if (const auto bot = object.optional("bot")) fields.bot = bot->boolean();
  fields.group = read_group(object);
  object.finish();
  faults.throw_if_any();
  return fields;
}

void join(Connection& db, const Arena& arena, Player& player, const std::string& group, Time now) {
  Standing outside{.board = {arena.board_id, group}, .rating = arena.rules.rating.start};
  if (arena.rules.rating.is_ladder()) outside.rating.value = bottom_rung(db, arena, group);
  db.reserve("arena_history", 1);
  store::save_player(db, player);
  outside.player_id = player.id;
  Standing standing = outside;
  standing.shelf = shelf_of(player);
  // Too late for the season that is closing. They are listed once they are carried into the next.
  if (arena.changing_season()) standing.shelf.listed = false;
  record_change(db, arena, outside, standing, {.kind = "listing", .created_at = now});
  store::insert_standing(db, standing);
}

void require_settled_season(const Arena& arena, std::string_view what) {
  if (arena.changing_season())
    throw Problem(Problem::kUnavailable, fmt::format("a season is closing; {} after that", what));
}

void change_group(Connection& db, const Arena& arena, const Standing& before, const std::string& group, Time now) {
  require_settled_season(arena, "players can change groups");
  Standing after = before;
  after.board.group = group;
  if (arena.rules.rating.is_ladder()) {
    lock_arena(db, arena.name, LockMode::kAlone);
    after.rating.value = bottom_rung(db, arena, group);
  }
  change_standing(db, arena, before, after,
                  {.kind = after.rating == before.rating ? "listing" : "adjustment",
                   .season = arena.board_season,
                   .created_at = now});
  if (arena.rules.rating.is_ladder()) close_up_ladder(db, arena, before, now);
}

Rating read_rating(const RatingRules& rules, const Json& document, Rating rating) {
  Faults faults;
  InputObject object{Input{document, faults}};
  if (const auto add = object.optional("add")) {
    if (object.optional("rating")) add->fail("give either this or `rating`");
    if (rules.is_ladder()) add->fail("a ladder has rungs, which can only be set");
    const double sum = rating.value + read_real(object, "add", -kMostRating, kMostRating, 0);
    rating.value = rules.above_floor(rating.value, std::clamp(sum, -kMostRating, kMostRating));
  } else if (const auto given = object.required("rating"); given && rules.is_ladder()) {
    rating.value = static_cast<double>(given->whole(1, static_cast<std::int64_t>(kMostRating)).value_or(1));
  } else if (given) {
    rating.value = read_real(object, "rating", rules.floor.value_or(-kMostRating), kMostRating, 0);
  }
  if (rules.is_glicko2()) {
    rating.deviation = read_real(object, "deviation", 1, 1'000, rating.deviation);
    rating.volatility = read_real(object, "volatility", 0.001, 1, rating.volatility);
  }
  object.finish();
  faults.throw_if_any();
  return rating;
}

std::string audited_rating(const RatingRules& rules, const Rating& rating) {
  JsonWriter out;
  out.begin_object().member("rating", rating.value);
  if (rules.is_glicko2()) out.member("deviation", rating.deviation).member("volatility", rating.volatility);
  return out.end_object().take();
}

void check_precondition(Connection& db, const Arena& arena, const Player& player, const Precondition& precondition) {
  const bool has_state = precondition.tags && player.id != 0;
  precondition.check(player.defense_version, has_state ? state_tag(player, standing_of(db, arena, player.id)) : "");
}

/// One player, held in a write.
struct Held {
  Connection& db;
  Arena arena;
  Player player;
  Time now;

  void audit(const Author& author, std::string action, std::string before, std::string after) const {
    AuditedChange change = change_to(arena, std::move(action), player.name);
    change.before = std::move(before);
    change.after = std::move(after);
    store::audit(db, author, change, now);
  }
};

/// `work` gives the receipt, which is stored, and so must not hold the player's id.
std::string writing(App& app, const PlayerName& name, bool moves_rungs, const Once& once,
                    const std::function<std::string(Held&)>& work) {
  std::string receipt;
  once.write(app, [&](Connection& db) {
    const Time now = app.now();
    Held held{db, open_arena(db, name.arena, now), {}, now};
    if (moves_rungs && held.arena.rules.rating.is_ladder()) lock_arena(db, name.arena, LockMode::kAlone);
    held.player = hold_player(db, held.arena, name.player);
    return receipt = work(held);
  });
  if (moves_rungs) app.topics.publish(kResultsTopic);
  return receipt;
}

}  // namespace

PlayerDocument put_player(App& app, const PlayerName& name, const Json& document, const Precondition& precondition) {
  check_name_length("a player's id", name.player);
  const std::string hash = app.db.glance([&](Connection& db) { return require_arena(db, name.arena).ruleset_hash; });
  const PlayerFields fields = read_player(app, document, hash);
  return app.db.write([&](Connection& db) {
    const Time now = app.now();
    const Arena arena = open_arena(db, name.arena, now);
    if (arena.ruleset_hash != hash) read_player(app, document, arena.ruleset_hash);
    // A newcomer has no row to lock.
    db.lock(fmt::format("player {} {}", arena.id, name.player));
    Player player =
        store::hold_player(db, arena.id, name.player).value_or(Player{.arena_id = arena.id, .name = name.player});
    const bool is_new = player.id == 0;
    // The same defense keeps its version, so a retry succeeds and makes no attack stale.
    const bool changed = is_new || store::defense_side(db, player.id, player.defense_version) != fields.side;
    const bool moves = !is_new && fields.group && standing_of(db, arena, player.id).board.group != fields.group;
    if (changed || moves || fields.bot.value_or(player.bot) != player.bot)
      check_precondition(db, arena, player, precondition);

    const Shelf shelf = shelf_of(player);
    if (changed) ++player.defense_version;
    player.defense_broken = false;
    player.bot = fields.bot.value_or(player.bot);
    if (is_new) {
      join(db, arena, player, fields.group.value_or(""), now);
    } else {
      shelf_of(player) == shelf ? store::save_player(db, player) : update_player(db, arena, player, now);
    }
    if (moves) change_group(db, arena, standing_of(db, arena, player.id), *fields.group, now);
    if (changed) store::insert_defense(db, player.id, player.defense_version, fields.side);
    if (changed) check_under_next_version(app, db, arena, player.id, fields.side);
    PlayerDocument saved = player_document(db, arena, player, fields.side, now);
    saved.is_new = is_new;
    return saved;
  });
}

PlayerDocument move_player(App& app, const PlayerName& name, const Json& document, const Precondition& precondition) {
  Faults faults;
  InputObject object{Input{document, faults}};
  const std::optional<std::string> group = read_group(object);
  if (!group) object.required("group");
  object.finish();
  faults.throw_if_any();
  PlayerDocument moved;
  writing(app, name, true, {}, [&](Held& held) {
    auto& [db, arena, player, now] = held;
    if (const Standing standing = standing_of(db, arena, player.id); standing.board.group != group) {
      check_precondition(db, arena, player, precondition);
      change_group(db, arena, standing, *group, now);
    }
    moved = player_document(db, arena, player, now);
    return "";
  });
  return moved;
}

void delete_player(App& app, const PlayerOrder& order) {
  writing(app, order.name, true, {}, [&](Held& held) {
    auto& [db, arena, player, now] = held;
    check_precondition(db, arena, player, order.precondition);
    held.audit(order.author, "player.remove",
               audited_rating(arena.rules.rating, standing_of(db, arena, player.id).rating), "");
    remove_player(db, arena, player, now);
    return "";
  });
}

PlayerDocument set_banned(App& app, const PlayerOrder& order, bool banned) {
  PlayerDocument changed;
  writing(app, order.name, false, {}, [&](Held& held) {
    auto& [db, arena, player, now] = held;
    if (player.banned != banned) {
      check_precondition(db, arena, player, order.precondition);
      player.banned = banned;
      update_player(db, arena, player, now);
      held.audit(order.author, banned ? "player.ban" : "player.pardon", audited_state("banned", !banned),
                 audited_state("banned", banned));
    }
    changed = player_document(db, arena, player, now);
    return "";
  });
  return changed;
}

std::string set_rating(App& app, const PlayerOrder& order, const Json& document, const Once& once) {
  return writing(app, order.name, true, once, [&](Held& held) {
    auto& [db, arena, player, now] = held;
    const RatingRules& rules = arena.rules.rating;
    const Standing standing = standing_of(db, arena, player.id);
    const Rating rating = read_rating(rules, document, standing.rating);
    check_precondition(db, arena, player, order.precondition);
    require_settled_season(arena, "ratings can be set");
    if (rating != standing.rating) {
      const auto holders = rules.is_ladder()
                               ? store::places_from(db, standing.board, kEveryShelf, {.key = rating.value}, 1)
                               : std::vector<Placed>{};
      if (!holders.empty() && holders.front().place.key == rating.value) {
        adjust_rating(db, arena, standing_of(db, arena, holders.front().player_id), standing.rating, now);
      }
      adjust_rating(db, arena, standing, rating, now);
      held.audit(order.author, "player.rating", audited_rating(rules, standing.rating), audited_rating(rules, rating));
    }
    JsonWriter out;
    return out.begin_object().member("before", standing.rating.value).member("after", rating.value).end_object().take();
  });
}

std::string grant_tickets(App& app, const PlayerOrder& order, const Json& document, const Once& once) {
  return writing(app, order.name, false, once, [&](Held& held) {
    auto& [db, arena, player, now] = held;
    Faults faults;
    InputObject object{Input{document, faults}};
    const auto given = object.required("count");
    const std::int64_t count = given ? given->whole(1, kMostGranted).value_or(0) : 0;
    object.finish();
    faults.throw_if_any();
    if (!arena.rules.tickets) throw Problem(Problem::kConflict, "arena " + quote(arena.name) + " does not use tickets");
    check_precondition(db, arena, player, order.precondition);
    const std::int64_t before = std::exchange(player.extra_tickets, player.extra_tickets + count);
    store::save_player(db, player);
    held.audit(order.author, "player.tickets", audited_state("extra", before),
               audited_state("extra", player.extra_tickets));
    JsonWriter out;
    write_tickets(out, arena.rules, player, now);
    return out.take();
  });
}

}  // namespace riposte
