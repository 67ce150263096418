#include "service/arena/standing_store.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "service/arena/player_store.hpp"

namespace riposte::store {
namespace {

/// About the square root of a large board: a rank adds up the buckets above, and then counts within one.
constexpr std::int64_t kBucketSize = 1'024;

struct Bucket {
  BoardPlace first;
  std::int64_t players = 0;
};

BoardPlace read_place(const Row& row) { return {.key = row.real(0), .player_id = row.integer(1)}; }

std::string select_standings(std::string_view rest) {
  return std::string{
      "SELECT sort_key, player_id, season_id, listed, offered, rating, deviation, volatility, wins, losses, draws, "
      "last_entry FROM arena_standings WHERE season_id = $1 AND "}
      .append(rest);
}

Standing read_standing(const Row& row) {
  return {.season_id = row.integer(2),
          .place = read_place(row),
          .shelf = {.listed = row.integer(3) != 0, .offered = row.integer(4) != 0},
          .rating = {.value = row.real(5), .deviation = row.real(6), .volatility = row.real(7)},
          .wins = row.integer(8),
          .losses = row.integer(9),
          .draws = row.integer(10),
          .last_entry = row.integer(11)};
}

Lookup standing_lookup(std::int64_t season_id, std::int64_t player_id) {
  static const std::string sql = select_standings("player_id = $2");
  return {sql, {season_id, player_id}};
}

SqlValues values_of(const Standing& s) {
  return {s.season_id,        s.place.player_id,   s.shelf.listed, s.shelf.offered, s.place.key, s.rating.value,
          s.rating.deviation, s.rating.volatility, s.wins,         s.losses,        s.draws,     s.last_entry};
}

// A comparison of (sort_key, player_id) with a pair would be shorter than the two ranges that each query here has, but
// SQLite seeks by the first column alone, and would walk through every player who is tied.
std::vector<BoardPlace> merged_places(Connection& db, std::string_view tied, std::string_view beyond,
                                      std::int64_t season_id, std::span<const Shelf> shelves, BoardPlace from,
                                      std::int64_t limit, auto nearer) {
  const std::string select =
      "SELECT sort_key, player_id FROM arena_standings WHERE season_id = $1 AND listed = $2 AND offered = $3 AND ";
  std::vector<BoardPlace> places;
  const auto keep = [&](const Row& row) { places.push_back(read_place(row)); };
  for (const Shelf shelf : shelves) {
    const std::int64_t full = std::ssize(places) + limit;
    db.each(select + std::string{tied}, {season_id, shelf.listed, shelf.offered, from.key, limit, from.player_id},
            keep);
    db.each(select + std::string{beyond}, {season_id, shelf.listed, shelf.offered, from.key, full - std::ssize(places)},
            keep);
  }
  std::ranges::sort(places, nearer);
  places.resize(std::min(std::ssize(places), limit));
  return places;
}

Bucket bucket_of(Connection& db, std::int64_t season_id, BoardPlace place) {
  return db
      .one(
          "SELECT sort_key, player_id, players FROM arena_rank_buckets WHERE season_id = $1 "
          "AND (sort_key, player_id) <= ($2, $3) ORDER BY sort_key DESC, player_id DESC LIMIT 1",
          {season_id, place.key, place.player_id},
          [](const Row& row) { return Bucket{.first = read_place(row), .players = row.integer(2)}; })
      .value();
}

/// A remote database gives all of a board's buckets once, rather than two for each change of a rating.
std::map<BoardPlace, std::int64_t>* noted_buckets(Connection& db, std::int64_t season_id) {
  return db.note("buckets", season_id, [&] {
    std::map<BoardPlace, std::int64_t> buckets;
    db.each("SELECT sort_key, player_id, players FROM arena_rank_buckets WHERE season_id = $1", {season_id},
            [&](const Row& row) { buckets.emplace(read_place(row), row.integer(2)); });
    return buckets;
  });
}

Bucket bucket_to_change(Connection& db, std::int64_t season_id, BoardPlace place) {
  const auto* buckets = noted_buckets(db, season_id);
  if (buckets == nullptr) return bucket_of(db, season_id, place);
  const auto& [first, players] = *std::prev(buckets->upper_bound(place));
  return {first, players};
}

void put_bucket(Connection& db, std::int64_t season_id, const Bucket& bucket) {
  if (auto* buckets = noted_buckets(db, season_id)) (*buckets)[bucket.first] = bucket.players;
  db.send(
      "INSERT INTO arena_rank_buckets (season_id, sort_key, player_id, players) VALUES ($1, $2, $3, $4) "
      "ON CONFLICT (season_id, sort_key, player_id) DO UPDATE SET players = $4",
      {season_id, bucket.first.key, bucket.first.player_id, bucket.players});
}

void count_out(Connection& db, std::int64_t season_id, BoardPlace place) {
  Bucket bucket = bucket_to_change(db, season_id, place);
  if (--bucket.players < kBucketSize / 4 && bucket.first != kTopOfBoard) {
    if (auto* buckets = noted_buckets(db, season_id)) buckets->erase(bucket.first);
    db.send("DELETE FROM arena_rank_buckets WHERE season_id = $1 AND sort_key = $2 AND player_id = $3",
            {season_id, bucket.first.key, bucket.first.player_id});
    const std::int64_t left = bucket.players;
    bucket = bucket_to_change(db, season_id, place);
    bucket.players += left;
  }
  put_bucket(db, season_id, bucket);
}

/// Call it last: a split reads the standings, and needs the counts to agree with them.
void count_in(Connection& db, std::int64_t season_id, BoardPlace place) {
  Bucket bucket = bucket_to_change(db, season_id, place);
  if (++bucket.players >= 2 * kBucketSize) {
    const BoardPlace middle = places_from(db, season_id, kListed, bucket.first, kBucketSize + 1).at(kBucketSize);
    put_bucket(db, season_id, {.first = middle, .players = bucket.players - kBucketSize});
    bucket.players = kBucketSize;
  }
  put_bucket(db, season_id, bucket);
}

}  // namespace

void create_board(Connection& db, std::int64_t season_id) { put_bucket(db, season_id, {.first = kTopOfBoard}); }

void insert_standing(Connection& db, const Standing& standing) {
  db.send(
      "INSERT INTO arena_standings (season_id, player_id, listed, offered, sort_key, rating, deviation, volatility, "
      "wins, losses, draws, last_entry) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)",
      values_of(standing), {standing_lookup(standing.season_id, standing.place.player_id)});
  if (standing.shelf.listed) count_in(db, standing.season_id, standing.place);
}

void update_standing(Connection& db, const Standing& before, const Standing& after) {
  db.send(
      "UPDATE arena_standings SET listed = $3, offered = $4, sort_key = $5, rating = $6, deviation = $7, "
      "volatility = $8, wins = $9, losses = $10, draws = $11, last_entry = $12 WHERE season_id = $1 AND player_id = $2",
      values_of(after), {standing_lookup(after.season_id, after.place.player_id)});
  if (before.place == after.place && before.shelf.listed == after.shelf.listed) return;
  if (before.shelf.listed) count_out(db, before.season_id, before.place);
  if (after.shelf.listed) count_in(db, after.season_id, after.place);
}

std::optional<Standing> find_standing(Connection& db, std::int64_t season_id, std::int64_t player_id) {
  return db.one(standing_lookup(season_id, player_id), read_standing);
}

void foresee_standing(Connection& db, std::int64_t season_id, std::int64_t player_id) {
  db.foresee(standing_lookup(season_id, player_id));
}

std::vector<Standing> standings_after(Connection& db, std::int64_t season_id, std::int64_t player_id,
                                      std::int64_t limit) {
  return db.all(select_standings("player_id > $2 ORDER BY player_id LIMIT $3"), {season_id, player_id, limit},
                read_standing);
}

std::vector<BoardPlace> places_from(Connection& db, std::int64_t season_id, std::span<const Shelf> shelves,
                                    BoardPlace from, std::int64_t limit) {
  return merged_places(db, "sort_key = $4 AND player_id >= $6 ORDER BY player_id LIMIT $5",
                       "sort_key > $4 ORDER BY sort_key, player_id LIMIT $5", season_id, shelves, from, limit,
                       std::less{});
}

std::vector<BoardPlace> places_above(Connection& db, std::int64_t season_id, std::span<const Shelf> shelves,
                                     BoardPlace from, std::int64_t limit) {
  return merged_places(db, "sort_key = $4 AND player_id < $6 ORDER BY player_id DESC LIMIT $5",
                       "sort_key < $4 ORDER BY sort_key DESC, player_id DESC LIMIT $5", season_id, shelves, from, limit,
                       std::greater{});
}

BoardMoment board_moment(Connection& db) {
  return {.last_entry = db.last_seq("arena_history"), .last_player = newest_player_id(db)};
}

std::optional<std::int64_t> changes_since(Connection& db, BoardMoment moment) {
  const std::int64_t count = db.last_seq("arena_history") - moment.last_entry;
  // Pruning takes the oldest first.
  const bool is_whole = count == 0 || db.integer("SELECT 1 FROM arena_history WHERE seq = $1", {moment.last_entry + 1});
  return is_whole ? std::optional{count} : std::nullopt;
}

std::vector<Standing> listed_as_of(Connection& db, std::int64_t season_id, BoardMoment moment, double key_sign,
                                   BoardPlace from, std::int64_t limit) {
  // Those who have changed since: the first entry after the moment holds what they were.
  std::vector<Standing> found = db.all(
      "SELECT rating_before * $4, player_id, season_id, listed, 0, rating_before, deviation, volatility, wins, losses, "
      "draws, previous FROM arena_history WHERE season_id = $1 AND seq > $2 AND previous <= $2 AND player_id <= $3 "
      "AND listed = 1 AND (rating_before * $4, player_id) >= ($5, $6) ORDER BY 1, 2 LIMIT $7",
      {season_id, moment.last_entry, moment.last_player, key_sign, from.key, from.player_id, limit}, read_standing);

  // The planner walks the whole primary key, unless the search reads only what the index has, and has no bound on the
  // player but its own: hence the look-up of `last_entry`, and the sum.
  const std::string unchanged = select_standings(
      "player_id IN (SELECT player_id FROM arena_standings s WHERE season_id = $1 AND listed = 1 AND offered = $2 AND "
      "(SELECT last_entry FROM arena_standings WHERE season_id = $1 AND player_id = s.player_id) <= $3 AND "
      "player_id + 0 <= $4 AND ");
  const auto keep = [&](const Row& row) { found.push_back(read_standing(row)); };
  for (const Shelf shelf : kListed) {
    const std::int64_t full = std::ssize(found) + limit;
    db.each(unchanged + "sort_key = $5 AND player_id >= $7 ORDER BY player_id LIMIT $6)",
            {season_id, shelf.offered, moment.last_entry, moment.last_player, from.key, limit, from.player_id}, keep);
    db.each(unchanged + "sort_key > $5 ORDER BY sort_key, player_id LIMIT $6)",
            {season_id, shelf.offered, moment.last_entry, moment.last_player, from.key, full - std::ssize(found)},
            keep);
  }
  std::ranges::sort(found, {}, &Standing::place);
  found.resize(std::min(std::ssize(found), limit));
  return found;
}

std::int64_t rank_of(Connection& db, std::int64_t season_id, BoardPlace place) {
  const BoardPlace first = bucket_of(db, season_id, place).first;
  const std::string count =
      "SELECT count(*) FROM arena_standings WHERE season_id = $1 AND listed = 1 AND offered IN (0, 1) AND ";
  const auto tied = [&](double key, std::int64_t from, std::int64_t to) {
    return *db.integer(count + "sort_key = $2 AND player_id >= $3 AND player_id < $4", {season_id, key, from, to});
  };
  const std::int64_t above = *db.integer(
      "SELECT coalesce(sum(players), 0) FROM arena_rank_buckets WHERE season_id = $1 AND (sort_key, player_id) < ($2, "
      "$3)",
      {season_id, first.key, first.player_id});
  if (first.key == place.key) return 1 + above + tied(place.key, first.player_id, place.player_id);
  return 1 + above + tied(first.key, first.player_id, std::numeric_limits<std::int64_t>::max()) +
         *db.integer(count + "sort_key > $2 AND sort_key < $3", {season_id, first.key, place.key}) +
         tied(place.key, 0, place.player_id);
}

std::int64_t count_listed(Connection& db, std::int64_t season_id) {
  return *db.integer("SELECT sum(players) FROM arena_rank_buckets WHERE season_id = $1", {season_id});
}

}  // namespace riposte::store
