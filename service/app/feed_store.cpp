#include "service/app/feed_store.hpp"

#include <fmt/format.h>

namespace riposte::store {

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
