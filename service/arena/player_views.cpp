#include "service/arena/player_views.hpp"

#include <fmt/format.h>

#include "resolver/core/sha256.hpp"
#include "service/arena/attacks.hpp"
#include "service/arena/documents.hpp"
#include "service/arena/opponents.hpp"
#include "service/arena/rank_store.hpp"
#include "service/arena/tickets.hpp"

namespace riposte {
namespace {

constexpr std::size_t kTagDigits = 12;

/// What anyone who might attack the player may see.
JsonWriter& begin_player(JsonWriter& out, Connection& db, const Arena& arena, const Player& player,
                         const Standing& standing, std::string_view defense) {
  const auto rank =
      standing.shelf.listed ? std::optional{store::rank_of(db, standing.board, standing.place)} : std::nullopt;
  write_standing(out.begin_object(), arena, player, standing, rank);
  out.member("bot", player.bot).member("defense_version", player.defense_version);
  return out.key("defense").raw(defense);
}

void write_entry(JsonWriter& out, const Arena& arena, const HistoryEntry& entry,
                 const std::map<std::int64_t, Attack>& attacks, Time now) {
  write_rating_change(out.begin_object(), entry);
  if (entry.attack_seq != 0) {
    const Attack& attack = attacks.at(entry.attack_seq);
    const bool attacked = entry.kind == "attack";
    out.member("attack", attack.id);
    if (!attack.battle.empty()) out.member("battle", attack.battle);
    out.member("opponent", attacked ? attack.defender.name : attack.attacker.name);
    out.member("result",
               attack.outcome == "draw" ? "draw" : (attacked == (attack.outcome == "party") ? "win" : "loss"));
    if (!attacked) out.member("can_avenge", !refusal_to_avenge(arena, attack, now));
  }
  out.end_object();
}

auto reading(App& app, const PlayerName& name, const auto& work) {
  return app.db.read([&](Connection& db) {
    const Arena arena = require_arena(db, name.arena);
    return work(db, arena, require_player(db, arena, name.player), app.now());
  });
}

}  // namespace

JsonWriter& write_rating_change(JsonWriter& out, const HistoryEntry& entry) {
  out.member("kind", entry.kind).member("at", time_text(entry.created_at)).member("season", entry.season);
  return out.member("before", entry.before).member("after", entry.after).member("change", entry.after - entry.before);
}

std::string state_tag(const Player& player, const Standing& standing) {
  // Every change of the rating, the record or the group makes an entry of history.
  const std::string state =
      fmt::format("{} {} {} {} {} {} {} {}", player.id, standing.board.id, standing.last_entry, player.bot,
                  player.banned, player.ticket_day, player.tickets_used, player.extra_tickets);
  return fmt::format("{}-{}-", player.defense_version, sha256_hex(state).substr(0, kTagDigits));
}

PlayerDocument player_document(Connection& db, const Arena& arena, const Player& player, Time now) {
  return player_document(db, arena, player, store::defense_side(db, player.id, player.defense_version), now);
}

PlayerDocument player_document(Connection& db, const Arena& arena, const Player& player, std::string_view defense,
                               Time now) {
  const Standing standing = standing_of(db, arena, player.id);
  JsonWriter out;
  begin_player(out, db, arena, player, standing, defense).member("season", arena.board_season);
  out.member("defense_broken", player.defense_broken).member("banned", player.banned);
  if (arena.rules.tickets) write_tickets(out.key("tickets"), arena.rules, player, now);
  return {.text = out.end_object().take(), .state_tag = state_tag(player, standing)};
}

void write_tickets(JsonWriter& out, const ArenaSettings& rules, const Player& player, Time now) {
  const TicketDay today{rules, now};
  out.begin_object().member("left", today.daily_left(player) + player.extra_tickets);
  out.member("daily", today.daily_left(player)).member("extra", player.extra_tickets);
  out.member("resets_at", time_text(today.resets_at(player))).end_object();
}

PlayerDocument get_player(App& app, const PlayerName& name) {
  return reading(app, name, [](Connection& db, const Arena& arena, const Player& player, Time now) {
    return player_document(db, arena, player, now);
  });
}

std::string list_opponents(App& app, const PlayerName& name, std::int64_t count,
                           const std::vector<std::string>& excluded) {
  return reading(app, name, [&](Connection& db, const Arena& arena, const Player& player, Time now) {
    JsonWriter out;
    out.begin_object().key("items").begin_array();
    const auto barred = list_of(store::find_players(db, arena.id, excluded), &Player::id);
    for (const Opponent& opponent : choose_opponents(db, arena, player, count, {barred.begin(), barred.end()}, now)) {
      const Player other = store::player_by_id(db, opponent.placed.player_id);
      begin_player(out, db, arena, other, standing_of(db, arena, other.id),
                   store::defense_side(db, other.id, other.defense_version));
      out.member("difficulty", opponent.difficulty).end_object();
    }
    return out.end_array().end_object().take();
  });
}

std::string list_history(App& app, const PlayerName& name, std::string_view kind, const Page& page) {
  return reading(app, name, [&](Connection& db, const Arena& arena, const Player& player, Time now) {
    const std::int64_t first = page.after_integer(standing_of(db, arena, player.id).last_entry);
    const std::vector<HistoryEntry> entries = store::history_from(db, player.id, first, kind, page.fetch());
    const auto attacks = store::attacks_by_seq(db, list_of(entries, &HistoryEntry::attack_seq));
    return page.document(
        entries, [&](JsonWriter& out, const HistoryEntry& entry) { write_entry(out, arena, entry, attacks, now); },
        [](const HistoryEntry& entry) { return std::to_string(entry.previous); });
  });
}

}  // namespace riposte
