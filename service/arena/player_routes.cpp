#include "service/arena/attacks.hpp"
#include "service/arena/documents.hpp"
#include "service/arena/opponents.hpp"
#include "service/arena/players.hpp"
#include "service/arena/seasons.hpp"
#include "service/arena/tickets.hpp"
#include "service/http/paging.hpp"
#include "service/http/retries.hpp"
#include "service/http/routes.hpp"

namespace riposte {
namespace {

/// What anyone who might attack the player may see.
JsonWriter& begin_player(JsonWriter& out, Connection& db, const Arena& arena, const Player& player) {
  const Standing standing = standing_of(db, arena, player.id);
  const auto rank =
      standing.shelf.listed ? std::optional{store::rank_of(db, arena.board_id, standing.place)} : std::nullopt;
  write_standing(out.begin_object(), arena, player, standing, rank);
  out.member("bot", player.bot).member("defense_version", player.defense_version).key("defense").begin_object();
  return out.key("units").raw(store::defense_units(db, player.id, player.defense_version)).end_object();
}

void write_tickets(JsonWriter& out, const ArenaSettings::Tickets& rules, const Player& player, Time now) {
  const TicketDay today{rules, now};
  out.begin_object().member("left", today.daily_left(player) + player.extra_tickets);
  out.member("daily", today.daily_left(player)).member("extra", player.extra_tickets);
  out.member("resets_at", time_text(today.resets_at())).end_object();
}

Reply player_reply(Connection& db, const Arena& arena, const Player& player, Time now) {
  JsonWriter out;
  begin_player(out, db, arena, player).member("season", store::season_by_id(db, arena.board_id).number);
  out.member("defense_broken", player.defense_broken).member("banned", player.banned);
  if (arena.rules.tickets) write_tickets(out.key("tickets"), *arena.rules.tickets, player, now);
  return tagged_reply(out.end_object().take(), player.defense_version);
}

using PlayerWork = std::function<Reply(Connection& db, const Arena& arena, Player& player, Time now)>;

Reply reading(const Call& call, const PlayerWork& work) {
  return call.app.db.read([&](Connection& db) {
    const Arena arena = require_arena(db, call.path.at("arena"));
    Player player = require_player(db, arena, call.path.at("player"));
    return work(db, arena, player, call.app.now());
  });
}

/// The receipt is the answer's body, so an answer that is given again must not hold the player's id.
Reply writing(const Call& call, const PlayerWork& work, const Once& once = {}) {
  Reply reply;
  once.write(call.app, [&](Connection& db) {
    const Time now = call.app.now();
    Arena arena = require_arena(db, call.path.at("arena"));
    open_season(db, arena, now);
    Player player = require_player(db, arena, call.path.at("player"));
    reply = work(db, arena, player, now);
    return reply.body;
  });
  return reply;
}

Reply put_player(const Call& call) {
  Reply reply;
  const bool is_new = put_player(call.app, call.path.at("arena"), call.path.at("player"), call.json(),
                                 precondition_of(call), [&](Connection& db, const Arena& arena, const Player& player) {
                                   reply = player_reply(db, arena, player, call.app.now());
                                 });
  reply.status = is_new ? 201 : 200;
  return reply;
}

Reply get_player(const Call& call) { return reading(call, player_reply); }

Reply remove_player(const Call& call) {
  return writing(call, [](Connection& db, const Arena& arena, Player& player, Time /*now*/) {
    player.removed = true;
    update_player(db, arena, player);
    return Reply{.status = 204};
  });
}

Reply ban_or_pardon(const Call& call) {
  return writing(call, [&](Connection& db, const Arena& arena, Player& player, Time now) {
    player.banned = call.request.method == "PUT";
    update_player(db, arena, player);
    return player_reply(db, arena, player, now);
  });
}

Reply post_rating(const Call& call) {
  const Json body = call.json();
  const auto set = [&](Connection& db, const Arena& arena, Player& player, Time now) {
    JsonWriter out;
    out.begin_object().member("before", standing_of(db, arena, player.id).rating.value);
    set_rating(db, arena, player, body, now);
    return Reply{out.member("after", standing_of(db, arena, player.id).rating.value).end_object().take()};
  };
  return answer_once(
      call, body, [&](const Once& once) { return writing(call, set, once); },
      [](const std::string& first) { return Reply{first}; });
}

Reply post_tickets(const Call& call) {
  const Json body = call.json();
  const auto grant = [&](Connection& db, const Arena& arena, Player& player, Time now) {
    grant_tickets(db, arena, player, body);
    JsonWriter out;
    write_tickets(out, *arena.rules.tickets, player, now);
    return Reply{out.take()};
  };
  return answer_once(
      call, body, [&](const Once& once) { return writing(call, grant, once); },
      [](const std::string& first) { return Reply{first}; });
}

Reply opponents(const Call& call) {
  return reading(call, [&](Connection& db, const Arena& arena, const Player& player, Time now) {
    JsonWriter out;
    out.begin_object().key("items").begin_array();
    for (const Opponent& opponent : choose_opponents(db, arena, player, call.query.integer("limit").value(), now)) {
      begin_player(out, db, arena, store::player_by_id(db, opponent.place.player_id));
      out.member("difficulty", opponent.difficulty).end_object();
    }
    return Reply{out.end_array().end_object().take()};
  });
}

void write_entry(JsonWriter& out, Connection& db, const Arena& arena, const HistoryEntry& entry, Time now) {
  out.begin_object()
      .member("kind", entry.kind)
      .member("at", time_text(entry.created_at))
      .member("season", entry.season);
  out.member("before", entry.before).member("after", entry.after).member("change", entry.after - entry.before);
  if (entry.attack_seq != 0) {
    const Attack attack = store::attack_by_seq(db, entry.attack_seq);
    const bool attacked = entry.kind == "attack";
    out.member("attack", attack.id).member("battle", attack.battle);
    out.member("opponent", attacked ? attack.defender.name : attack.attacker.name);
    out.member("result",
               attack.outcome == "draw" ? "draw" : (attacked == (attack.outcome == "party") ? "win" : "loss"));
    if (!attacked) out.member("can_avenge", !refusal_to_avenge(arena, attack, now));
  }
  out.end_object();
}

Reply history(const Call& call) {
  const Page page{call};
  return reading(call, [&](Connection& db, const Arena& arena, const Player& player, Time now) {
    const std::int64_t first = page.after_integer(standing_of(db, arena, player.id).last_entry);
    return page.reply(
        store::history_from(db, player.id, first, page.fetch()),
        [&](JsonWriter& out, const HistoryEntry& entry) { write_entry(out, db, arena, entry, now); },
        [](const HistoryEntry& entry) { return std::to_string(entry.previous); });
  });
}

}  // namespace

void add_player_routes(Router& router) {
  router.add("PUT /v1/arenas/{arena}/players/{player}", put_player);
  router.add("GET /v1/arenas/{arena}/players/{player}", get_player);
  router.add("DELETE /v1/arenas/{arena}/players/{player}", remove_player);
  router.add("GET /v1/arenas/{arena}/players/{player}/opponents", opponents);
  router.add("GET /v1/arenas/{arena}/players/{player}/history", history);
  router.add("POST /v1/arenas/{arena}/players/{player}/rating", post_rating);
  router.add("POST /v1/arenas/{arena}/players/{player}/tickets", post_tickets);
  router.add("PUT /v1/arenas/{arena}/players/{player}/ban", ban_or_pardon);
  router.add("DELETE /v1/arenas/{arena}/players/{player}/ban", ban_or_pardon);
}

}  // namespace riposte
