#include "service/played/played_store.hpp"

namespace riposte::store {
namespace {

std::vector<BattleFinish> select_finishes(Connection& db, std::string_view rest, const SqlValues& values) {
  std::string sql =
      "SELECT f.seq, b.id, f.finished_at, f.claim_hash, f.first_difference "
      "FROM battle_finishes f JOIN battles b ON b.seq = f.battle_seq ";
  return db.all(sql.append(rest), values, [](const Row& row) {
    return BattleFinish{.seq = row.integer(0),
                        .battle_id = row.text(1),
                        .finished_at = row.time(2),
                        .claim_hash = row.text(3),
                        .first_difference = row.text(4)};
  });
}

}  // namespace

void insert_open_battle(Connection& db, const OpenBattle& battle) {
  db.send("INSERT INTO open_battles (battle_seq, commands, timeout_seconds, expires_at) VALUES ($1, $2, $3, $4)",
          {battle.battle_seq, battle.commands, battle.timeout.count(), battle.expires_at});
}

std::optional<OpenBattle> find_open_battle(Connection& db, std::int64_t battle_seq) {
  return db.one("SELECT commands, timeout_seconds, expires_at FROM open_battles WHERE battle_seq = $1", {battle_seq},
                [&](const Row& row) {
                  return OpenBattle{.battle_seq = battle_seq,
                                    .commands = row.integer(0),
                                    .timeout = std::chrono::seconds{row.integer(1)},
                                    .expires_at = row.time(2)};
                });
}

bool append_command(Connection& db, const OpenBattle& seen, std::string_view command, Time expires_at) {
  const std::int64_t changed = db.execute(
      "UPDATE open_battles SET commands = commands + 1, expires_at = $3 WHERE battle_seq = $1 AND commands = $2",
      {seen.battle_seq, seen.commands, expires_at});
  if (changed == 0) return false;
  db.send("INSERT INTO battle_commands (battle_seq, number, command) VALUES ($1, $2, $3)",
          {seen.battle_seq, seen.commands, command});
  return true;
}

bool close_open_battle(Connection& db, const OpenBattle& seen) {
  return db.execute("DELETE FROM open_battles WHERE battle_seq = $1 AND commands = $2",
                    {seen.battle_seq, seen.commands}) > 0;
}

std::string open_battle_commands(Connection& db, std::int64_t battle_seq) {
  std::string list = "[";
  db.each("SELECT command FROM battle_commands WHERE battle_seq = $1 ORDER BY number", {battle_seq},
          [&](const Row& row) { list.append(list.size() > 1 ? "," : "").append(row.text(0)); });
  return list + ']';
}

std::vector<std::string> overdue_battles(Connection& db, Time now, std::int64_t limit) {
  return db.all(
      "SELECT b.id FROM open_battles o JOIN battles b ON b.seq = o.battle_seq "
      "WHERE o.expires_at <= $1 ORDER BY o.expires_at LIMIT $2",
      {now, limit}, [](const Row& row) { return row.text(0); });
}

void insert_finish(Connection& db, std::int64_t battle_seq, const BattleFinish& finish) {
  db.send("INSERT INTO battle_finishes (battle_seq, finished_at, claim_hash, first_difference) VALUES ($1, $2, $3, $4)",
          {battle_seq, finish.finished_at, null_if_empty(finish.claim_hash), null_if_empty(finish.first_difference)});
}

std::optional<BattleFinish> find_finish(Connection& db, std::string_view battle_id) {
  std::vector<BattleFinish> found = select_finishes(db, "WHERE b.id = $1", {battle_id});
  if (found.empty()) return std::nullopt;
  return std::move(found.front());
}

std::vector<BattleFinish> finishes_after(Connection& db, std::int64_t seq, std::int64_t limit) {
  return select_finishes(db, "WHERE f.seq > $1 ORDER BY f.seq LIMIT $2", {seq, limit});
}

}  // namespace riposte::store
