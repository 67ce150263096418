#pragma once

#include "service/db/sql.hpp"

namespace riposte {

/// A list that only grows at its end, and that pruning shortens.
struct Feed {
  /// An arena's id for its settlements, or one of those below.
  std::int64_t id = 0;
  /// A query for the `number` and the `nonce` of every item of the feed `$1`.
  std::string_view entries;
};

inline constexpr std::int64_t kFinishesFeedId = 0;
inline constexpr Feed kResultsFeed{-1, "SELECT seq AS number, nonce FROM results WHERE $1 = -1"};
/// The entries of history are no feed, but what pruning takes of them is noted in the same way.
inline constexpr Feed kHistoryFeed{-2};

/// Published when the results have gained an item.
inline constexpr std::string_view kResultsTopic = "results";

/// What an item of the results is about. The numbers are stored.
enum class ResultKind : std::uint8_t { kBattle = 0, kAttack = 1, kRating = 2 };

struct FeedEntry {
  /// Its place in the order of commits.
  std::int64_t number = 0;
  /// Random, so that it differs from any item that has the same number in another copy of the database.
  std::int64_t nonce = 0;
};

namespace store {

/// Call it in the write that finishes a battle or an attack, or that changes a rating. `subject` is that row's `seq`.
void add_result(Connection& db, ResultKind kind, std::int64_t subject, Time at);

/// These two are for FeedNumbering.
bool has_unnumbered_items(Connection& db);
void number_items(Connection& db);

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
