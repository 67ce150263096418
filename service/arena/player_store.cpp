#include "service/arena/player_store.hpp"

namespace riposte::store {
namespace {

std::string select_players(std::string_view where) {
  return std::string{
      "SELECT id, arena_id, name, bot, banned, removed, defense_version, defense_broken, ticket_day, tickets_used, "
      "extra_tickets FROM arena_players WHERE "}
      .append(where);
}

Player read_player_row(const Row& row) {
  return {.id = row.integer(0),
          .arena_id = row.integer(1),
          .name = row.text(2),
          .bot = row.integer(3) != 0,
          .banned = row.integer(4) != 0,
          .removed = row.integer(5) != 0,
          .defense_version = row.integer(6),
          .defense_broken = row.integer(7) != 0,
          .ticket_day = row.integer(8),
          .tickets_used = row.integer(9),
          .extra_tickets = row.integer(10)};
}

Lookup player_lookup(std::int64_t id) {
  static const std::string sql = select_players("id = $1");
  return {sql, {id}};
}

Lookup player_lookup(std::int64_t arena_id, std::string_view name) {
  static const std::string sql = select_players("arena_id = $1 AND name = $2 AND removed = 0");
  return {sql, {arena_id, name}};
}

Lookup defense_lookup(std::int64_t player_id, std::int64_t version) {
  return {"SELECT side FROM arena_defenses WHERE player_id = $1 AND version = $2", {player_id, version}};
}

HistoryEntry read_entry(const Row& row) {
  return {.seq = row.integer(0),
          .player_id = row.integer(1),
          .previous = row.integer(2),
          .kind = row.text(3),
          .season = row.integer(4),
          .attack_seq = row.integer(5),
          .before = row.real(6),
          .after = row.real(7),
          .created_at = row.time(8)};
}

}  // namespace

void save_player(Connection& db, Player& player) {
  if (player.id == 0) {
    player.id = *db.integer(
        "INSERT INTO arena_players (arena_id, name, bot, defense_version) VALUES ($1, $2, $3, $4) RETURNING id",
        {player.arena_id, player.name, player.bot, player.defense_version});
    return;
  }
  db.send(
      "UPDATE arena_players SET bot = $2, banned = $3, defense_version = $4, defense_broken = $5, ticket_day = $6, "
      "tickets_used = $7, extra_tickets = $8 WHERE id = $1",
      {player.id, player.bot, player.banned, player.defense_version, player.defense_broken, player.ticket_day,
       player.tickets_used, player.extra_tickets},
      {player_lookup(player.id), player_lookup(player.arena_id, player.name)});
  // Apart, since naming the column rewrites the index of names.
  if (player.removed) db.execute("UPDATE arena_players SET removed = 1 WHERE id = $1", {player.id});
}

std::optional<Player> find_player(Connection& db, std::int64_t arena_id, std::string_view name) {
  return db.one(player_lookup(arena_id, name), read_player_row);
}

Player player_by_id(Connection& db, std::int64_t id) { return db.one(player_lookup(id), read_player_row).value(); }

std::int64_t newest_player_id(Connection& db) { return *db.integer("SELECT max(id) FROM arena_players"); }

void foresee_player(Connection& db, std::int64_t id) { db.foresee(player_lookup(id)); }

void foresee_player(Connection& db, std::int64_t arena_id, std::string_view name) {
  db.foresee(player_lookup(arena_id, name));
}

void foresee_defense(Connection& db, std::int64_t player_id, std::int64_t version) {
  db.foresee(defense_lookup(player_id, version));
}

void insert_defense(Connection& db, std::int64_t player_id, std::int64_t version, std::string_view side) {
  db.send("INSERT INTO arena_defenses (player_id, version, side) VALUES ($1, $2, $3)", {player_id, version, side},
          {defense_lookup(player_id, version)});
}

std::string defense_side(Connection& db, std::int64_t player_id, std::int64_t version) {
  return db.one(defense_lookup(player_id, version), [](const Row& row) { return row.text(0); }).value();
}

std::int64_t insert_history(Connection& db, const HistoryEntry& entry, const Standing& before) {
  return db.insert_next(
      "arena_history",
      "INSERT INTO arena_history (seq, player_id, previous, kind, season, attack_seq, rating_before, rating_after, "
      "created_at, season_id, listed, deviation, volatility, wins, losses, draws) "
      "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16)",
      {nullptr, entry.player_id, entry.previous, entry.kind, entry.season, entry.attack_seq, entry.before, entry.after,
       entry.created_at, before.season_id, before.shelf.listed, before.rating.deviation, before.rating.volatility,
       before.wins, before.losses, before.draws});
}

std::vector<HistoryEntry> history_from(Connection& db, std::int64_t player_id, std::int64_t first, std::int64_t limit) {
  std::vector<HistoryEntry> entries;
  for (std::int64_t seq = first; std::ssize(entries) < limit;) {
    auto entry = db.one(
        "SELECT seq, player_id, previous, kind, season, attack_seq, rating_before, rating_after, created_at "
        "FROM arena_history h WHERE seq = $1 AND player_id = $2 "
        "AND (attack_seq = 0 OR EXISTS (SELECT 1 FROM arena_attacks a WHERE a.seq = h.attack_seq))",
        {seq, player_id}, read_entry);
    if (!entry) break;
    seq = entry->previous;
    if (entry->kind != "listing") entries.push_back(std::move(*entry));
  }
  return entries;
}

}  // namespace riposte::store
