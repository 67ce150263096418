#include "service/arena/player_store.hpp"
#include <fmt/format.h>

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

PlayersById players_where(Connection& db, std::string_view where, const std::vector<std::int64_t>& ids) {
  PlayersById players;
  db.each(select_players(where), {ids}, [&](const Row& row) { players.emplace(row.integer(0), read_player_row(row)); });
  return players;
}

constexpr std::string_view kEntryColumns =
    "h.seq, h.player_id, h.previous, h.kind, h.season, h.attack_seq, h.rating_before, h.rating_after, h.created_at, "
    "h.group_name";

HistoryEntry read_entry(const Row& row) {
  return {.seq = row.integer(0),
          .player_id = row.integer(1),
          .previous = row.integer(2),
          .kind = row.text(3),
          .season = row.integer(4),
          .attack_seq = row.integer(5),
          .before = row.real(6),
          .after = row.real(7),
          .created_at = row.time(8),
          .group = row.text(9)};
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
       player.tickets_used, player.extra_tickets});
  // Apart, since naming the column rewrites the index of names.
  if (player.removed) db.send("UPDATE arena_players SET removed = 1 WHERE id = $1", {player.id});
}

std::optional<Player> find_player(Connection& db, std::int64_t arena_id, std::string_view name) {
  static const std::string sql = select_players("arena_id = $1 AND name = $2 AND removed = 0");
  return db.one(sql, {arena_id, name}, read_player_row);
}

std::vector<Player> find_players(Connection& db, std::int64_t arena_id, const std::vector<std::string>& names) {
  if (names.empty()) return {};
  return db.all(select_players("arena_id = $1 AND name = ANY($2) AND removed = 0"), {arena_id, names}, read_player_row);
}

Player player_by_id(Connection& db, std::int64_t id) {
  static const std::string sql = select_players("id = $1");
  return db.one(sql, {id}, read_player_row).value();
}

PlayersById players_by_id(Connection& db, const std::vector<std::int64_t>& ids) {
  return players_where(db, "id = ANY($1)", ids);
}

std::optional<Player> hold_player(Connection& db, std::int64_t arena_id, std::string_view name) {
  static const std::string sql = select_players("arena_id = $1 AND name = $2 AND removed = 0 FOR UPDATE");
  return db.one(sql, {arena_id, name}, read_player_row);
}

PlayersById hold_players(Connection& db, const std::vector<std::int64_t>& ids) {
  return players_where(db, "id = ANY($1) ORDER BY id FOR UPDATE", ids);
}

std::int64_t newest_player_id(Connection& db) { return *db.integer("SELECT max(id) FROM arena_players"); }

bool remove_some_players(Connection& db, std::int64_t arena_id) {
  const auto ids = db.all("SELECT id FROM arena_players WHERE arena_id = $1 AND removed = 0 LIMIT 500", {arena_id},
                          [](const Row& row) { return row.integer(0); });
  hold_players(db, ids);
  db.send("UPDATE arena_players SET removed = 1 WHERE id = ANY($1)", {ids});
  db.send("DELETE FROM arena_defenses WHERE player_id = ANY($1)", {ids});
  db.send("DELETE FROM arena_meetings WHERE attacker_id = ANY($1)", {ids});
  return !ids.empty();
}

void insert_defense(Connection& db, std::int64_t player_id, std::int64_t version, std::string_view side) {
  db.send("INSERT INTO arena_defenses (player_id, version, side) VALUES ($1, $2, $3)", {player_id, version, side});
}

std::string defense_side(Connection& db, std::int64_t player_id, std::int64_t version) {
  return db.text("SELECT side FROM arena_defenses WHERE player_id = $1 AND version = $2", {player_id, version}).value();
}

std::map<DefenseId, std::string> defense_sides(Connection& db, const std::vector<DefenseId>& wanted) {
  std::map<DefenseId, std::string> sides;
  // The names pick the rows, and the ids find them. Only the keys are read of a player's other versions.
  const auto names = list_of(wanted, [](DefenseId id) { return fmt::format("{} {}", id.first, id.second); });
  db.each(
      "SELECT player_id, version, side FROM arena_defenses WHERE player_id = ANY($1) AND player_id || ' ' || version = "
      "ANY($2)",
      {list_of(wanted, &DefenseId::first), names}, [&](const Row& row) {
        sides.emplace(DefenseId{row.integer(0), row.integer(1)}, row.text(2));
      });
  return sides;
}

std::int64_t insert_history(Connection& db, const HistoryEntry& entry, const Standing& before) {
  return db.insert_next(
      "arena_history",
      "INSERT INTO arena_history (seq, player_id, previous, kind, season, attack_seq, rating_before, rating_after, "
      "created_at, board_id, group_name, tie, listed, deviation, volatility, wins, losses, draws) "
      "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18)",
      {nullptr, entry.player_id, entry.previous, entry.kind, entry.season, entry.attack_seq, entry.before, entry.after,
       entry.created_at, before.board.id, before.board.group, before.place.tie, before.shelf.listed,
       before.rating.deviation, before.rating.volatility, before.wins, before.losses, before.draws});
}

std::vector<HistoryEntry> history_from(Connection& db, std::int64_t player_id, std::int64_t first,
                                       std::string_view kind, std::int64_t limit) {
  static const std::string sql = fmt::format(
      "WITH RECURSIVE chain(seq, previous, shown, found) AS (SELECT CAST(0 AS bigint), $1, 0, 0 UNION ALL "
      "SELECT h.seq, h.previous, {0}, found + {0} FROM chain JOIN arena_history h ON h.seq = chain.previous "
      "WHERE found < $4 AND h.player_id = $2 AND (h.attack_seq = 0 OR EXISTS (SELECT 1 FROM arena_attacks a WHERE "
      "a.seq = h.attack_seq))) "
      "SELECT {1} FROM chain JOIN arena_history h ON h.seq = chain.seq WHERE shown = 1 ORDER BY found",
      "CASE WHEN h.kind = $3 OR ($3 = '' AND h.kind <> 'listing') THEN 1 ELSE 0 END", kEntryColumns);
  return db.all(sql, {first, player_id, kind, limit}, read_entry);
}

std::vector<HistoryEntry> history_entries(Connection& db, const std::vector<std::int64_t>& seqs) {
  return db.all(fmt::format("SELECT {} FROM arena_history h WHERE seq = ANY($1)", kEntryColumns), {seqs}, read_entry);
}

}  // namespace riposte::store
