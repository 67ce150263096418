#include "service/played/played_store.hpp"

#include <fmt/format.h>

#include "service/base/entropy.hpp"

namespace riposte::store {
namespace {

std::vector<BattleFinish> select_finishes(Connection& db, std::string_view rest, const SqlValues& values) {
  std::string sql =
      "SELECT f.seq, b.id, f.finished_at, f.claim_hash, f.nonce "
      "FROM battle_finishes f JOIN battles b ON b.seq = f.battle_seq ";
  return db.all(sql.append(rest), values, [](const Row& row) {
    return BattleFinish{.entry = {.number = row.integer(0), .nonce = row.integer(4)},
                        .battle_id = row.text(1),
                        .finished_at = row.time(2),
                        .claim_hash = row.text(3)};
  });
}

void insert_commands(Connection& db, std::int64_t battle_seq, std::int64_t number,
                     std::span<const std::string> commands) {
  for (const std::string& command : commands) {
    db.send("INSERT INTO battle_commands (battle_seq, number, command) VALUES ($1, $2, $3)",
            {battle_seq, number++, command});
  }
}

}  // namespace

void insert_open_battle(Connection& db, const OpenBattle& battle, std::span<const std::string> commands) {
  db.send("INSERT INTO open_battles (battle_seq, commands, timeout_seconds, expires_at) VALUES ($1, $2, $3, $4)",
          {battle.battle_seq, battle.commands, battle.timeout.count(), battle.expires_at});
  insert_commands(db, battle.battle_seq, 0, commands);
}

std::optional<OpenBattle> find_open_battle(Connection& db, std::int64_t battle_seq) {
  return db.one("SELECT commands, timeout_seconds, expires_at, edits FROM open_battles WHERE battle_seq = $1",
                {battle_seq}, [&](const Row& row) {
                  return OpenBattle{.battle_seq = battle_seq,
                                    .commands = row.integer(0),
                                    .timeout = std::chrono::seconds{row.integer(1)},
                                    .expires_at = row.time(2),
                                    .edits = row.integer(3)};
                });
}

bool append_commands(Connection& db, const OpenBattle& seen, std::span<const std::string> commands,
                     std::optional<Time> expires_at) {
  const std::int64_t changed = db.execute(
      "UPDATE open_battles SET commands = commands + $4, expires_at = coalesce($3, expires_at) "
      "WHERE battle_seq = $1 AND commands = $2",
      {seen.battle_seq, seen.commands, expires_at, std::ssize(commands)});
  if (changed == 0) return false;
  insert_commands(db, seen.battle_seq, seen.commands, commands);
  return true;
}

bool close_open_battle(Connection& db, const OpenBattle& seen) {
  return db.execute(
             "DELETE FROM open_battles WHERE battle_seq = $1 AND commands = $2 AND expires_at = $3 AND edits = $4",
             {seen.battle_seq, seen.commands, seen.expires_at, seen.edits}) > 0;
}

void note_edit(Connection& db, std::int64_t battle_seq) {
  db.send("UPDATE open_battles SET edits = edits + 1 WHERE battle_seq = $1", {battle_seq});
}

std::vector<std::string> overdue_battles(Connection& db, Time now, std::int64_t limit) {
  return db.all(
      "SELECT b.id FROM open_battles o JOIN battles b ON b.seq = o.battle_seq "
      "WHERE o.expires_at <= $1 ORDER BY o.expires_at LIMIT $2",
      {now, limit}, [](const Row& row) { return row.text(0); });
}

std::vector<std::string> claim_overdue_battles(Cluster& cluster, Time now, std::int64_t limit) {
  static const std::string sql = fmt::format(
      "WITH due AS (SELECT battle_seq FROM open_battles WHERE expires_at <= $2 AND {} "
      "ORDER BY expires_at LIMIT $3 FOR UPDATE SKIP LOCKED), "
      "taken AS (UPDATE open_battles o SET holder = $1 FROM due WHERE o.battle_seq = due.battle_seq RETURNING o.*) "
      "SELECT (SELECT id FROM battles WHERE seq = battle_seq) FROM taken ORDER BY expires_at",
      Cluster::kUnheld);
  std::vector<std::string> ids;
  cluster.claim(sql, {cluster.id(), now, limit}, [&](const Row& row) { ids.push_back(row.text(0)); });
  return ids;
}

void each_battle_behind(Connection& db, std::string_view ruleset_name, std::string_view hash,
                        const Connection::Visitor& visit) {
  db.each(
      "SELECT b.id FROM open_battles o CROSS JOIN battles b WHERE b.seq = o.battle_seq AND b.ruleset_name = $1 "
      "AND b.ruleset_text_id NOT IN (SELECT id FROM ruleset_texts WHERE hash = $2) ORDER BY o.battle_seq",
      {ruleset_name, hash}, visit);
}

bool has_open_battles(Connection& db) { return db.integer("SELECT 1 FROM open_battles LIMIT 1").has_value(); }

void set_served_until(Connection& db, Time now) { db.send("UPDATE uptime SET served_until = $1 WHERE id = 1", {now}); }

void extend_deadlines(Connection& db, Time from, Time now) {
  // No query comes between the lock and the commit, so a node that freezes can't be holding it.
  db.lock("uptime");
  constexpr std::string_view kFrom = "(SELECT CASE WHEN served_until > $1 THEN served_until ELSE $1 END FROM uptime)";
  // A choice that opened after that has lost only the time since it opened.
  static const std::string lost = fmt::format(
      "($2 - CASE WHEN expires_at - timeout_seconds * 1000 > {0} THEN expires_at - timeout_seconds * 1000 ELSE {0} "
      "END)",
      kFrom);
  // A restart of a few seconds is not worth rewriting the battles that it costs under a hundredth of their time.
  db.send(fmt::format("UPDATE open_battles SET expires_at = expires_at + {0} WHERE {1} < $2 AND expires_at > {1} "
                      "AND ({0} > 10000 OR {0} > timeout_seconds * 10 OR expires_at <= $2)",
                      lost, kFrom),
          {from, now});
}

void insert_finish(Connection& db, std::int64_t battle_seq, const BattleFinish& finish) {
  db.send("INSERT INTO battle_finishes (battle_seq, finished_at, claim_hash, nonce) VALUES ($1, $2, $3, $4)",
          {battle_seq, finish.finished_at, null_if_empty(finish.claim_hash), random_nonce()});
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
