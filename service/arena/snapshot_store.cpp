#include "service/arena/snapshot_store.hpp"

#include "service/arena/standing_store.hpp"

namespace riposte::store {
namespace {

std::vector<Snapshot> select_snapshots(Connection& db, std::string_view rest, const SqlValues& values) {
  std::string sql =
      "SELECT seq, id, arena_id, key, season_id, taken_at, moment, status, copied_to, players, "
      "(SELECT number FROM arena_seasons n WHERE n.id = s.season_id) FROM arena_snapshots s ";
  return db.all(sql.append(rest), values, [](const Row& row) {
    return Snapshot{row.integer(0), row.text(1), row.integer(2), row.text(3),    row.integer(4), row.time(5),
                    row.integer(6), row.text(7), row.integer(8), row.integer(9), row.integer(10)};
  });
}

std::optional<Snapshot> first_of(std::vector<Snapshot> found) {
  return found.empty() ? std::nullopt : std::optional{std::move(found.front())};
}

}  // namespace

void insert_snapshot(Connection& db, Snapshot& snapshot) {
  snapshot.seq = db.insert_next("arena_snapshots",
                                "INSERT INTO arena_snapshots (seq, id, arena_id, key, season_id, taken_at, moment, "
                                "status) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
                                {nullptr, snapshot.id, snapshot.arena_id, null_if_empty(snapshot.key),
                                 snapshot.season_id, snapshot.taken_at, snapshot.moment, snapshot.status});
}

void update_snapshot(Connection& db, const Snapshot& snapshot) {
  db.send("UPDATE arena_snapshots SET status = $2, copied_to = $3, players = $4 WHERE seq = $1",
          {snapshot.seq, snapshot.status, snapshot.copied_to, snapshot.players});
}

bool delete_snapshot_slice(Connection& db, std::int64_t seq) {
  db.lock("snapshot " + std::to_string(seq));
  db.send("UPDATE arena_snapshots SET status = 'pruned', key = NULL WHERE seq = $1", {seq});
  if (delete_some_standings(db, Snapshot{.seq = seq}.board_id())) return true;
  db.send("DELETE FROM arena_snapshots WHERE seq = $1", {seq});
  return false;
}

std::optional<Snapshot> snapshot_by_seq(Connection& db, std::int64_t seq) {
  db.lock("snapshot " + std::to_string(seq));
  return first_of(select_snapshots(db, "WHERE seq = $1 AND status <> 'pruned'", {seq}));
}

std::optional<Snapshot> find_snapshot(Connection& db, std::int64_t arena_id, std::string_view id_or_key) {
  return first_of(
      select_snapshots(db, "WHERE arena_id = $1 AND $2 IN (id, key) AND status <> 'pruned'", {arena_id, id_or_key}));
}

std::vector<Snapshot> list_snapshots(Connection& db, std::int64_t arena_id, std::int64_t before, std::int64_t limit) {
  return select_snapshots(db, "WHERE arena_id = $1 AND seq < $2 AND status <> 'pruned' ORDER BY seq DESC LIMIT $3",
                          {arena_id, before, limit});
}

std::vector<Snapshot> all_snapshots(Connection& db) { return select_snapshots(db, "ORDER BY seq", {}); }

}  // namespace riposte::store
