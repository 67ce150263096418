#include "service/arena/rank_store.hpp"

#include <fmt/format.h>

#include <map>

namespace riposte::store {
namespace {

/// About the square root of a large board: a rank adds up the buckets above, and then counts within one.
constexpr std::int64_t kBucketSize = 1'024;
constexpr std::int64_t kChangesInFold = 2'000;
constexpr std::string_view kRanksLock = "ranks";

/// A board's buckets, by their first places.
using Buckets = std::map<BoardPlace, std::int64_t>;

// In these, `$1` and `$2` are the board, `$3` and `$4` a place, and `first` the first place of its bucket.

/// The listed players from `first` to just above the place, in three ranges that an index can seek.
std::string listed_in_bucket() {
  return fmt::format(
      "({0} sort_key = first.k AND tie >= first.t AND tie < CASE WHEN first.k = $3 THEN $4 ELSE {1} END) + "
      "({0} sort_key > first.k AND sort_key < $3) + "
      "({0} sort_key = $3 AND tie < CASE WHEN first.k = $3 THEN 0 ELSE $4 END)",
      "SELECT count(*) FROM arena_standings WHERE board_id = $1 AND group_name = $2 AND listed = 1 AND offered IN (0, "
      "1) AND",
      kPresentMoment);
}

std::string sum_of(std::string_view table, std::string_view range) {
  return fmt::format("(SELECT coalesce(sum(players), 0) FROM {} WHERE board_id = $1 AND group_name = $2 AND {})", table,
                     range);
}

/// What a bucket from `first` to just above `last` would hold, with the changes that are not folded left out.
std::int64_t folded_between(Connection& db, const Board& board, BoardPlace first, BoardPlace last) {
  static const std::string sql =
      fmt::format("SELECT {} - {} FROM (SELECT $5 AS k, $6 AS t) AS first", listed_in_bucket(),
                  sum_of("arena_rank_changes", "(sort_key, tie) >= (first.k, first.t) AND (sort_key, tie) < ($3, $4)"));
  return *db.integer(sql, {board.id, board.group, last.key, last.tie, first.key, first.tie});
}

void rebalance(Connection& db, const Board& board, Buckets& buckets) {
  for (auto bucket = std::next(buckets.begin()); bucket != buckets.end();) {
    const bool is_small = bucket->second < kBucketSize / 4;
    if (is_small) std::prev(bucket)->second += bucket->second;
    bucket = is_small ? buckets.erase(bucket) : std::next(bucket);
  }
  for (auto bucket = buckets.begin(); bucket != buckets.end(); ++bucket) {
    if (bucket->second < 2 * kBucketSize) continue;
    // Players may have left it since, which a later fold will learn.
    const std::vector<Placed> places = places_from(db, board, kListed, bucket->first, kBucketSize + 1);
    const auto next = std::next(bucket);
    if (std::ssize(places) <= kBucketSize || (next != buckets.end() && places.back().place >= next->first)) continue;
    const std::int64_t upper = folded_between(db, board, bucket->first, places.back().place);
    buckets.emplace(places.back().place, std::exchange(bucket->second, upper) - upper);
  }
}

void store_buckets(Connection& db, const Board& board, const Buckets& before, const Buckets& after) {
  for (const auto& [first, players] : before) {
    if (after.contains(first)) continue;
    db.send("DELETE FROM arena_rank_buckets WHERE board_id = $1 AND group_name = $2 AND sort_key = $3 AND tie = $4",
            {board.id, board.group, first.key, first.tie});
  }
  for (const auto& [first, players] : after) {
    if (const auto stored = before.find(first); stored != before.end() && stored->second == players) continue;
    db.send(
        "INSERT INTO arena_rank_buckets (board_id, group_name, sort_key, tie, players) VALUES ($1, $2, $3, $4, $5) "
        "ON CONFLICT (board_id, group_name, sort_key, tie) DO UPDATE SET players = $5",
        {board.id, board.group, first.key, first.tie, players});
  }
}

bool fold(Connection& db) {
  db.lock(kRanksLock);
  const auto board_of = [](const Row& row) { return Board{row.integer(0), row.text(1)}; };
  const auto place_of = [](const Row& row) { return BoardPlace{row.real(2), row.integer(3)}; };
  std::vector<std::int64_t> ids;
  std::map<Board, std::vector<std::pair<BoardPlace, std::int64_t>>> changes;
  db.each("SELECT board_id, group_name, sort_key, tie, players, id FROM arena_rank_changes ORDER BY id LIMIT $1",
          {kChangesInFold}, [&](const Row& row) {
            changes[board_of(row)].emplace_back(place_of(row), row.integer(4));
            ids.push_back(row.integer(5));
          });
  if (ids.empty()) return false;
  std::map<Board, Buckets> stored;
  db.each(
      "SELECT b.board_id, b.group_name, sort_key, tie, players FROM "
      "(SELECT DISTINCT board_id, group_name FROM arena_rank_changes WHERE id <= $1) AS changed "
      "JOIN arena_rank_buckets b ON b.board_id = changed.board_id AND b.group_name = changed.group_name",
      {ids.back()}, [&](const Row& row) { stored[board_of(row)].emplace(place_of(row), row.integer(4)); });
  db.send("DELETE FROM arena_rank_changes WHERE id = ANY($1)", {ids});
  for (const auto& [board, its_changes] : changes) {
    Buckets buckets = stored[board];
    buckets.try_emplace(kTopOfBoard, 0);
    for (const auto& [place, players] : its_changes) std::prev(buckets.upper_bound(place))->second += players;
    rebalance(db, board, buckets);
    if (buckets.size() == 1 && buckets.begin()->second == 0) buckets.clear();
    store_buckets(db, board, stored[board], buckets);
  }
  return std::ssize(ids) == kChangesInFold;
}

constexpr std::string_view kAllCounts =
    "(SELECT group_name, players FROM arena_rank_buckets WHERE board_id = $1 "
    "UNION ALL SELECT group_name, players FROM arena_rank_changes WHERE board_id = $1) AS counts";

}  // namespace

void note_rank_change(Connection& db, const Board& board, BoardPlace place, int players) {
  db.send("INSERT INTO arena_rank_changes (board_id, group_name, sort_key, tie, players) VALUES ($1, $2, $3, $4, $5)",
          {board.id, board.group, place.key, place.tie, players});
}

bool fold_rank_changes(Database& database) {
  const bool has_any =
      database.glance([](Connection& db) { return db.integer("SELECT 1 FROM arena_rank_changes LIMIT 1"); })
          .has_value();
  return has_any && database.write(fold);
}

void delete_ranks(Connection& db, std::int64_t board_id) {
  db.lock(kRanksLock);
  db.send("DELETE FROM arena_rank_changes WHERE board_id = $1", {board_id});
  db.send("DELETE FROM arena_rank_buckets WHERE board_id = $1", {board_id});
}

std::int64_t rank_of(Connection& db, const Board& board, BoardPlace place) {
  constexpr std::string_view kAbove = "(sort_key, tie) < (first.k, first.t)";
  static const std::string sql = fmt::format(
      "SELECT 1 + {} + {} + {} FROM (SELECT * FROM (SELECT sort_key AS k, tie AS t FROM arena_rank_buckets "
      "WHERE board_id = $1 AND group_name = $2 AND (sort_key, tie) <= ($3, $4) ORDER BY sort_key DESC, tie DESC LIMIT "
      "1) AS bucket "
      "UNION ALL SELECT $5, 0 ORDER BY 1 DESC, 2 DESC LIMIT 1) AS first",
      sum_of("arena_rank_buckets", kAbove), sum_of("arena_rank_changes", kAbove), listed_in_bucket());
  return *db.integer(sql, {board.id, board.group, place.key, place.tie, kTopOfBoard.key});
}

std::int64_t count_listed(Connection& db, std::int64_t board_id) {
  return *db.integer(fmt::format("SELECT sum(players) FROM {}", kAllCounts), {board_id});
}

std::vector<GroupSize> list_groups(Connection& db, std::int64_t board_id, std::string_view after, std::int64_t limit) {
  return db.all(fmt::format("SELECT group_name, sum(players) FROM {} WHERE group_name > $2 GROUP BY group_name "
                            "HAVING sum(players) > 0 ORDER BY group_name LIMIT $3",
                            kAllCounts),
                {board_id, after, limit}, [](const Row& row) {
                  return GroupSize{row.text(0), row.integer(1)};
                });
}

}  // namespace riposte::store
