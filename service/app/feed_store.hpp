#pragma once

#include "service/db/sql.hpp"

namespace riposte {

/// A list that only grows at its end, and that pruning shortens.
struct Feed {
  /// An arena's id for its settlements, or 0 for the finished battles.
  std::int64_t id = 0;
  /// A query for the `number` and the `nonce` of every item of the feed `$1`.
  std::string_view entries;
};

struct FeedEntry {
  /// Its place in the order of commits.
  std::int64_t number = 0;
  /// Random, so that it differs from any item that has the same number in another copy of the database.
  std::int64_t nonce = 0;
};

namespace store {

/// Nothing if no item has that number now.
std::optional<std::int64_t> nonce_at(Connection& db, const Feed& feed, std::int64_t number);
/// The items whose number is past `after`, up to and including `last`.
std::int64_t count_entries(Connection& db, const Feed& feed, std::int64_t after, std::int64_t last);

/// The latest item that has been pruned; its number is 0 if none has.
FeedEntry last_pruned(Connection& db, const Feed& feed);
/// Call it in the write that deletes the item.
void note_pruned(Connection& db, std::int64_t feed_id, FeedEntry entry);

}  // namespace store
}  // namespace riposte
