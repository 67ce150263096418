#include "service/arena/documents.hpp"

namespace riposte {

void write_attack(JsonWriter& out, const Attack& attack) {
  const bool settled = attack.status == "settled";
  out.begin_object().member("id", attack.id).member("status", attack.status).member("arena", attack.arena);
  out.member("season", attack.season).member("created_at", time_text(attack.created_at));
  out.key("ruleset")
      .begin_object()
      .member("name", attack.ruleset_name)
      .member("version", attack.ruleset_version)
      .end_object();
  out.member("defense_version", attack.defender.defense_version);
  for (const auto& [key, side] : {std::pair{"attacker", &attack.attacker}, std::pair{"defender", &attack.defender}}) {
    out.key(key).begin_object().member("id", side->name);
    if (settled) out.member("before", side->before).member("after", side->after);
    out.end_object();
  }
  if (!attack.revenge_of.empty()) out.member("revenge_of", attack.revenge_of);
  if (attack.best_of > 1) out.member("best_of", attack.best_of);
  if (attack.is_reported()) out.member("reported", true);
  if (!attack.tags.empty()) out.key("tags").raw(attack.tags);
  if (settled) {
    out.member("settled_at", time_text(attack.finished_at)).member("settlement", attack.entry.number);
    if (!attack.battle.empty()) out.member("battle", attack.battle);
    if (!attack.battles.empty()) out.key("battles").raw(attack.battles);
    out.member("outcome", attack.outcome);
  } else if (attack.status == "failed") {
    out.member("failed_at", time_text(attack.finished_at)).member("cause", attack.cause);
    out.member("ticket_returned", attack.ticket != Ticket::kNone);
  }
  out.end_object();
}

void write_season(JsonWriter& out, const Season& season) {
  out.member("season", season.number).member("status", season.status);
  out.member("started_at", time_text(season.started_at)).key("ends_at");
  season.ends_at ? out.value(time_text(*season.ends_at)) : out.null();
}

void write_standing(JsonWriter& out, const Arena& arena, const Player& player, const Standing& standing,
                    std::optional<std::int64_t> rank) {
  rank ? out.member("rank", *rank) : out.key("rank").null();
  out.member("player", player.name).member("rating", standing.rating.value);
  if (!standing.board.group.empty()) out.member("group", standing.board.group);
  if (arena.rules.rating.is_glicko2()) {
    out.member("deviation", standing.rating.deviation).member("volatility", standing.rating.volatility);
  }
  out.member("wins", standing.wins).member("losses", standing.losses).member("draws", standing.draws);
}

void write_listed_season(JsonWriter& out, const Season& season) {
  write_season(out.begin_object(), season);
  out.end_object();
}

void write_snapshot(JsonWriter& out, const Snapshot& snapshot) {
  out.member("id", snapshot.id).key("key");
  snapshot.key.empty() ? out.null() : out.value(snapshot.key);
  out.member("status", snapshot.status)
      .member("taken_at", time_text(snapshot.taken_at))
      .member("season", snapshot.season);
  if (snapshot.status == "ready") out.member("players", snapshot.players);
}

void write_listed_snapshot(JsonWriter& out, const Snapshot& snapshot) {
  write_snapshot(out.begin_object(), snapshot);
  out.end_object();
}

PlayersById players_of(Connection& db, const std::vector<Standing>& standings) {
  return store::players_by_id(db, list_of(standings, &Standing::player_id));
}

void write_ranked(JsonWriter& out, const Arena& arena, const PlayersById& players, const Standing& standing,
                  std::int64_t rank) {
  write_standing(out.begin_object(), arena, players.at(standing.player_id), standing, rank);
  out.end_object();
}

}  // namespace riposte
