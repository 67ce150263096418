#include "service/arena/arena_store.hpp"

#include "service/base/entropy.hpp"

namespace riposte::store {
namespace {

std::string select_arenas(std::string_view rest) {
  return std::string{
      "SELECT id, coalesce(deleted_as, name), version, settings, ruleset_name, ruleset_version, ruleset_hash, "
      "season_id, board_id, "
      "recheck_after, snapshot_at, next_version, next_checked_to, next_blocked_by, deleted_as, "
      "(SELECT number FROM arena_seasons WHERE id = season_id), (SELECT number FROM arena_seasons WHERE id = "
      "board_id), "
      "(SELECT ends_at FROM arena_seasons WHERE id = season_id) FROM arenas "}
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
          .recheck_after = row.maybe_integer(9),
          .snapshot_at = row.maybe_time(10),
          .next_version = row.maybe_integer(11),
          .next_checked_to = row.integer(12),
          .next_blocked_by = row.maybe_integer(13),
          .is_deleted = !row.is_null(14),
          .season = row.integer(15),
          .board_season = row.integer(16),
          .season_ends_at = row.maybe_time(17)};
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
          .ends_at = row.maybe_time(5),
          .carried_to = row.maybe_integer(6),
          .nonce = row.integer(7),
          .last_player = row.integer(8)};
}

}  // namespace

void save_arena(Connection& db, ArenaRow& arena) {
  arena.id = *db.integer(
      "INSERT INTO arenas (name, version, settings, ruleset_name, ruleset_version, ruleset_hash, season_id, board_id, "
      "snapshot_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (name) DO UPDATE SET version = $2, "
      "settings = $3, ruleset_name = $4, ruleset_version = $5, ruleset_hash = $6, season_id = $7, board_id = $8, "
      "snapshot_at = $9 RETURNING id",
      {arena.name, arena.version, arena.settings, arena.ruleset_name, arena.ruleset_version, arena.ruleset_hash,
       arena.season_id, arena.board_id, arena.snapshot_at});
}

void save_recheck(Connection& db, const ArenaRow& arena) {
  db.send("UPDATE arenas SET recheck_after = $2 WHERE id = $1", {arena.id, arena.recheck_after});
}

void set_next_version(Connection& db, std::int64_t id, std::optional<std::int64_t> version) {
  db.send("UPDATE arenas SET next_version = $2, next_checked_to = 0, next_blocked_by = NULL WHERE id = $1",
          {id, version});
}

void set_next_checked_to(Connection& db, const ArenaRow& arena, std::int64_t player_id) {
  db.send("UPDATE arenas SET next_checked_to = $3 WHERE id = $1 AND next_version = $2 AND next_checked_to = $4",
          {arena.id, arena.next_version, player_id, arena.next_checked_to});
}

void set_next_blocked_by(Connection& db, const ArenaRow& arena, std::int64_t player_id) {
  db.send("UPDATE arenas SET next_blocked_by = $3 WHERE id = $1 AND next_version = $2",
          {arena.id, arena.next_version, player_id});
}

void mark_arena_deleted(Connection& db, std::int64_t id) {
  db.send("UPDATE arenas SET deleted_as = name, name = $2 WHERE id = $1", {id, random_secret()});
}

std::optional<ArenaRow> find_arena(Connection& db, std::string_view name) {
  static const std::string sql = select_arenas("WHERE name = $1 AND deleted_as IS NULL");
  return db.one(sql, {name}, read_arena);
}

ArenaRow arena_by_id(Connection& db, std::int64_t id) {
  static const std::string sql = select_arenas("WHERE id = $1");
  return db.one(sql, {id}, read_arena).value();
}

std::vector<ArenaRow> list_arenas(Connection& db, std::string_view after, std::int64_t limit) {
  return db.all(select_arenas("WHERE name > $1 AND deleted_as IS NULL ORDER BY name LIMIT $2"), {after, limit},
                read_arena);
}

std::vector<ArenaRow> arenas_under(Connection& db, std::string_view ruleset_name) {
  return db.all(select_arenas("WHERE ruleset_name = $1 AND deleted_as IS NULL ORDER BY name"), {ruleset_name},
                read_arena);
}

void save_season(Connection& db, Season& season) {
  season.id = *db.integer(
      "INSERT INTO arena_seasons (arena_id, number, status, started_at, ends_at, carried_to, nonce, last_player) "
      "VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (arena_id, number) DO UPDATE SET status = $3, ends_at = $5, "
      "carried_to = $6, last_player = $8 RETURNING id",
      {season.arena_id, season.number, season.status, season.started_at, season.ends_at, season.carried_to,
       season.nonce, season.last_player});
}

Season season_by_id(Connection& db, std::int64_t id) {
  static const std::string sql = select_seasons("WHERE id = $1");
  return db.one(sql, {id}, read_season).value();
}

std::optional<Season> find_season(Connection& db, std::int64_t arena_id, std::int64_t number) {
  return db.one(select_seasons("WHERE arena_id = $1 AND number = $2"), {arena_id, number}, read_season);
}

std::vector<Season> list_seasons(Connection& db, std::int64_t arena_id, std::int64_t before, std::int64_t limit) {
  return db.all(select_seasons("WHERE arena_id = $1 AND number < $2 ORDER BY number DESC LIMIT $3"),
                {arena_id, before, limit}, read_season);
}

}  // namespace riposte::store
