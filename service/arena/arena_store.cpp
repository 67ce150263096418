#include "service/arena/arena_store.hpp"

#include "service/arena/standing_store.hpp"

namespace riposte::store {
namespace {

std::string select_arenas(std::string_view rest) {
  return std::string{
      "SELECT id, name, version, settings, ruleset_name, ruleset_version, ruleset_hash, season_id, board_id, "
      "recheck_after, close_up_from FROM arenas "}
      .append(rest);
}

ArenaRow read_arena(const Row& row) {
  return {.id = row.integer(0),
          .name = row.text(1),
          .version = row.integer(2),
          .settings = row.text(3),
          .ruleset_name = row.text(4),
          .ruleset_version = row.integer(5),
          .ruleset_hash = row.text(6),
          .season_id = row.integer(7),
          .board_id = row.integer(8),
          .recheck_after = row.is_null(9) ? std::nullopt : std::optional{row.integer(9)},
          .close_up_from = row.is_null(10) ? std::nullopt : std::optional{row.integer(10)}};
}

std::string select_seasons(std::string_view rest) {
  return std::string{
      "SELECT id, arena_id, number, status, started_at, ends_at, carried_to, nonce, last_player FROM arena_seasons "}
      .append(rest);
}

Season read_season(const Row& row) {
  return {.id = row.integer(0),
          .arena_id = row.integer(1),
          .number = row.integer(2),
          .status = row.text(3),
          .started_at = row.time(4),
          .ends_at = row.is_null(5) ? std::nullopt : std::optional{row.time(5)},
          .carried_to = row.is_null(6) ? std::nullopt : std::optional{row.integer(6)},
          .nonce = row.integer(7),
          .last_player = row.integer(8)};
}

}  // namespace

void save_arena(Connection& db, ArenaRow& arena) {
  arena.id = *db.integer(
      "INSERT INTO arenas (name, version, settings, ruleset_name, ruleset_version, ruleset_hash, season_id, board_id, "
      "recheck_after, close_up_from) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) "
      "ON CONFLICT (name) DO UPDATE SET version = $2, "
      "settings = $3, ruleset_name = $4, ruleset_version = $5, ruleset_hash = $6, season_id = $7, board_id = $8, "
      "recheck_after = $9, close_up_from = $10 RETURNING id",
      {arena.name, arena.version, arena.settings, arena.ruleset_name, arena.ruleset_version, arena.ruleset_hash,
       arena.season_id, arena.board_id, arena.recheck_after, arena.close_up_from});
}

std::optional<ArenaRow> find_arena(Connection& db, std::string_view name) {
  static const std::string sql = select_arenas("WHERE name = $1");
  return db.one(Lookup{sql, {name}}, read_arena);
}

ArenaRow arena_by_id(Connection& db, std::int64_t id) {
  static const std::string sql = select_arenas("WHERE id = $1");
  return db.one(Lookup{sql, {id}}, read_arena).value();
}

std::vector<ArenaRow> list_arenas(Connection& db, std::string_view after, std::int64_t limit) {
  return db.all(select_arenas("WHERE name > $1 ORDER BY name LIMIT $2"), {after, limit}, read_arena);
}

std::int64_t next_settlement(Connection& db, std::int64_t arena_id) {
  const auto stored = [&] { return *db.integer("SELECT settlements FROM arenas WHERE id = $1", {arena_id}); };
  std::int64_t* noted = db.note("settlements", arena_id, stored);
  const std::int64_t next = noted != nullptr ? ++*noted : stored() + 1;
  db.send("UPDATE arenas SET settlements = $2 WHERE id = $1", {arena_id, next});
  return next;
}

void save_season(Connection& db, Season& season) {
  const bool is_new = season.id == 0;
  season.id = *db.integer(
      "INSERT INTO arena_seasons (arena_id, number, status, started_at, ends_at, carried_to, nonce, last_player) "
      "VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (arena_id, number) DO UPDATE SET status = $3, ends_at = $5, "
      "carried_to = $6, last_player = $8 RETURNING id",
      {season.arena_id, season.number, season.status, season.started_at, season.ends_at, season.carried_to,
       season.nonce, season.last_player});
  if (is_new) create_board(db, season.id);
}

Season season_by_id(Connection& db, std::int64_t id) {
  static const std::string sql = select_seasons("WHERE id = $1");
  return db.one(Lookup{sql, {id}}, read_season).value();
}

std::optional<Season> find_season(Connection& db, std::int64_t arena_id, std::int64_t number) {
  return db.one(select_seasons("WHERE arena_id = $1 AND number = $2"), {arena_id, number}, read_season);
}

std::vector<Season> list_seasons(Connection& db, std::int64_t arena_id, std::int64_t before, std::int64_t limit) {
  return db.all(select_seasons("WHERE arena_id = $1 AND number < $2 ORDER BY number DESC LIMIT $3"),
                {arena_id, before, limit}, read_season);
}

}  // namespace riposte::store
