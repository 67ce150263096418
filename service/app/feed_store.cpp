#include "service/app/feed_store.hpp"

#include <fmt/format.h>

#include "service/base/entropy.hpp"

namespace riposte::store {

void add_result(Connection& db, ResultKind kind, std::int64_t subject, Time at) {
  db.send("INSERT INTO results (nonce, kind, subject, created_at) VALUES ($1, $2, $3, $4)",
          {random_nonce(), static_cast<int>(kind), subject, at});
}

// Every item of the other feeds is committed with a result.
bool has_unnumbered_items(Connection& db) {
  return db.integer("SELECT 1 FROM results WHERE seq < 0 LIMIT 1").has_value();
}

// One statement, sent with its COMMIT, so that a node which freezes can't be holding the lock. The numbers below 0 were
// drawn under the writers' locks, so they keep the changes of one player in order.
void number_items(Connection& db) {
  db.lock("feeds");
  db.send(R"(
    WITH due AS (
      SELECT seq, kind, subject, row_number() OVER (ORDER BY seq DESC) AS n FROM results WHERE seq < 0),
    finished AS (
      SELECT seq, row_number() OVER (ORDER BY seq DESC) AS n FROM battle_finishes WHERE seq < 0),
    settled AS (
      SELECT a.seq, a.arena_id, row_number() OVER (PARTITION BY a.arena_id ORDER BY due.n) AS n
      FROM due JOIN arena_attacks a ON a.seq = due.subject WHERE due.kind = 1 AND a.status = 'settled'),
    results_placed AS (
      UPDATE results r SET seq = n + (SELECT last FROM counters WHERE name = 'results') FROM due WHERE r.seq = due.seq),
    finishes_placed AS (
      UPDATE battle_finishes f SET seq = n + (SELECT last FROM counters WHERE name = 'battle_finishes')
      FROM finished WHERE f.seq = finished.seq),
    settlements_placed AS (
      UPDATE arena_attacks a SET settlement = n + greatest(0,
        (SELECT max(settlement) FROM arena_attacks WHERE arena_id = settled.arena_id AND settlement IS NOT NULL),
        (SELECT number FROM feed_prunings WHERE feed = settled.arena_id))
      FROM settled WHERE a.seq = settled.seq)
    UPDATE counters SET last = last + CASE name WHEN 'results' THEN (SELECT count(*) FROM due)
                                               ELSE (SELECT count(*) FROM finished) END)");
}

std::optional<std::int64_t> nonce_at(Connection& db, const Feed& feed, std::int64_t number) {
  return db.integer(fmt::format("SELECT nonce FROM ({}) AS entries WHERE number = $2", feed.entries),
                    {feed.id, number});
}

std::int64_t count_entries(Connection& db, const Feed& feed, std::int64_t after, std::int64_t last) {
  return *db.integer(
      fmt::format("SELECT count(*) FROM ({}) AS entries WHERE number > $2 AND number <= $3", feed.entries),
      {feed.id, after, last});
}

FeedEntry last_pruned(Connection& db, const Feed& feed) {
  const auto read = [](const Row& row) { return FeedEntry{.number = row.integer(0), .nonce = row.integer(1)}; };
  return db.one("SELECT number, nonce FROM feed_prunings WHERE feed = $1", {feed.id}, read).value_or(FeedEntry{});
}

void note_pruned(Connection& db, std::int64_t feed_id, FeedEntry entry) {
  db.send(
      "INSERT INTO feed_prunings (feed, number, nonce) VALUES ($1, $2, $3) "
      "ON CONFLICT (feed) DO UPDATE SET number = $2, nonce = $3 WHERE feed_prunings.number < $2",
      {feed_id, entry.number, entry.nonce});
}

}  // namespace riposte::store
