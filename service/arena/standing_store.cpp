#include "service/arena/standing_store.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "service/arena/rank_store.hpp"

namespace riposte::store {
namespace {

std::string select_standings(std::string_view rest) {
  return std::string{
      "SELECT sort_key, tie, player_id, board_id, group_name, listed, offered, rating, deviation, volatility, wins, "
      "losses, "
      "draws, last_entry FROM arena_standings WHERE board_id = $1 AND "}
      .append(rest);
}

/// The same columns from the entry of history `h`, which holds the standing before it. `$1` is the key's sign.
constexpr std::string_view kEarlierStanding =
    "SELECT h.rating_before * $1, h.tie, h.player_id, h.board_id, h.group_name, h.listed, 0, h.rating_before, "
    "h.deviation, "
    "h.volatility, h.wins, h.losses, h.draws, h.previous ";

Placed read_placed(const Row& row) { return {.place = {row.real(0), row.integer(1)}, .player_id = row.integer(2)}; }

Standing read_standing(const Row& row) {
  return {.board = {row.integer(3), row.text(4)},
          .player_id = row.integer(2),
          .place = read_placed(row).place,
          .shelf = {.listed = row.integer(5) != 0, .offered = row.integer(6) != 0},
          .rating = {.value = row.real(7), .deviation = row.real(8), .volatility = row.real(9)},
          .wins = row.integer(10),
          .losses = row.integer(11),
          .draws = row.integer(12),
          .last_entry = row.integer(13)};
}

SqlValues values_of(const Standing& s) {
  return {s.board.id,     s.player_id,        s.shelf.listed,      s.shelf.offered, s.place.key,
          s.rating.value, s.rating.deviation, s.rating.volatility, s.wins,          s.losses,
          s.draws,        s.last_entry,       s.board.group,       s.place.tie};
}

// A comparison of (sort_key, tie) with a pair would be shorter than the two ranges that each query here has, but SQLite
// seeks by the first column alone, and would walk through every player who is tied.
std::vector<Placed> merged_places(Connection& db, std::string_view tied, std::string_view beyond, const Board& board,
                                  std::span<const Shelf> shelves, BoardPlace from, std::int64_t limit, auto nearer) {
  std::string sql;
  for (const Shelf shelf : shelves) {
    for (const std::string_view range : {tied, beyond}) {
      sql += fmt::format(
          "{}SELECT * FROM (SELECT sort_key, tie, player_id FROM arena_standings WHERE board_id = $1 AND group_name = "
          "$2 "
          "AND listed = {:d} AND offered = {:d} AND {} LIMIT $5) AS part",
          sql.empty() ? "" : " UNION ALL ", shelf.listed, shelf.offered, range);
    }
  }
  std::vector<Placed> places = db.all(sql, {board.id, board.group, from.key, from.tie, limit}, read_placed);
  std::ranges::sort(places, nearer);
  places.resize(std::min(std::ssize(places), limit));
  return places;
}

}  // namespace

void insert_standing(Connection& db, const Standing& standing) {
  db.send(
      "INSERT INTO arena_standings (board_id, player_id, listed, offered, sort_key, rating, deviation, volatility, "
      "wins, losses, draws, last_entry, group_name, tie) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, "
      "$13, $14)",
      values_of(standing));
  if (standing.shelf.listed) note_rank_change(db, standing.board, standing.place, 1);
}

void update_standing(Connection& db, const Standing& before, const Standing& after) {
  db.send(
      "UPDATE arena_standings SET listed = $3, offered = $4, sort_key = $5, rating = $6, deviation = $7, volatility = "
      "$8, "
      "wins = $9, losses = $10, draws = $11, last_entry = $12, group_name = $13, tie = $14 WHERE board_id = $1 AND "
      "player_id = $2",
      values_of(after));
  if (before.board == after.board && before.place == after.place && before.shelf.listed == after.shelf.listed) return;
  if (before.shelf.listed) note_rank_change(db, before.board, before.place, -1);
  if (after.shelf.listed) note_rank_change(db, after.board, after.place, 1);
}

void set_offered(Connection& db, std::int64_t arena_id, std::int64_t season_id, std::int64_t player_id, bool offered) {
  db.send(
      "UPDATE arena_standings SET offered = $4 WHERE player_id = $3 "
      "AND board_id IN (SELECT id FROM arena_seasons WHERE arena_id = $1 AND id >= $2)",
      {arena_id, season_id, player_id, offered});
}

bool delete_some_standings(Connection& db, std::int64_t board_id) {
  const std::int64_t deleted = db.execute(
      "DELETE FROM arena_standings WHERE board_id = $1 "
      "AND player_id IN (SELECT player_id FROM arena_standings WHERE board_id = $1 ORDER BY player_id LIMIT 500)",
      {board_id});
  if (deleted == 0) delete_ranks(db, board_id);
  return deleted > 0;
}

std::optional<Standing> find_standing(Connection& db, std::int64_t board_id, std::int64_t player_id) {
  static const std::string sql = select_standings("player_id = $2");
  return db.one(sql, {board_id, player_id}, read_standing);
}

std::vector<Standing> find_standings(Connection& db, std::int64_t board_id,
                                     const std::vector<std::int64_t>& player_ids) {
  // With an ORDER BY, PostgreSQL would walk the whole board.
  auto found = db.all(select_standings("player_id = ANY($2)"), {board_id, player_ids}, read_standing);
  std::ranges::sort(found, {}, &Standing::player_id);
  return found;
}

std::vector<Standing> standings_after(Connection& db, std::int64_t board_id, std::int64_t player_id,
                                      std::int64_t limit) {
  return db.all(select_standings("player_id > $2 ORDER BY player_id LIMIT $3"), {board_id, player_id, limit},
                read_standing);
}

std::vector<Placed> places_from(Connection& db, const Board& board, std::span<const Shelf> shelves, BoardPlace from,
                                std::int64_t limit) {
  return merged_places(db, "sort_key = $3 AND tie >= $4 ORDER BY tie", "sort_key > $3 ORDER BY sort_key, tie", board,
                       shelves, from, limit, std::less{});
}

std::vector<Placed> places_above(Connection& db, const Board& board, std::span<const Shelf> shelves, BoardPlace from,
                                 std::int64_t limit) {
  return merged_places(db, "sort_key = $3 AND tie < $4 ORDER BY tie DESC",
                       "sort_key < $3 ORDER BY sort_key DESC, tie DESC", board, shelves, from, limit, std::greater{});
}

std::vector<Standing> listed_as_of(Connection& db, const Board& board, std::int64_t moment, double key_sign,
                                   BoardPlace from, std::int64_t limit) {
  // Those who have changed since: the first entry after the moment holds what they were.
  std::vector<Standing> found = db.all(
      std::string{kEarlierStanding} +
          "FROM arena_history h WHERE board_id = $2 AND group_name = $3 AND seq > $4 AND previous <= $4 AND listed = 1 "
          "AND (rating_before * $1, tie) >= ($5, $6) ORDER BY 1, 2 LIMIT $7",
      {key_sign, board.id, board.group, moment, from.key, from.tie, limit}, read_standing);

  // The planner walks the whole primary key, unless the search reads only what the index has: hence the look-up of
  // `last_entry`.
  const std::string unchanged = select_standings(
      "player_id IN (SELECT player_id FROM arena_standings s WHERE board_id = $1 AND group_name = $2 AND listed = 1 "
      "AND offered = $3 AND "
      "(SELECT last_entry FROM arena_standings WHERE board_id = $1 AND player_id = s.player_id) <= $4 AND ");
  const auto keep = [&](const Row& row) { found.push_back(read_standing(row)); };
  for (const Shelf shelf : kListed) {
    const std::int64_t full = std::ssize(found) + limit;
    db.each(unchanged + "sort_key = $5 AND tie >= $7 ORDER BY tie LIMIT $6)",
            {board.id, board.group, shelf.offered, moment, from.key, limit, from.tie}, keep);
    db.each(unchanged + "sort_key > $5 ORDER BY sort_key, tie LIMIT $6)",
            {board.id, board.group, shelf.offered, moment, from.key, full - std::ssize(found)}, keep);
  }
  std::ranges::sort(found, {}, &Standing::place);
  found.resize(std::min(std::ssize(found), limit));
  return found;
}

std::vector<Standing> standings_as_of(Connection& db, std::vector<Standing> standings, std::int64_t moment,
                                      double key_sign) {
  std::vector<std::int64_t> later_entries;
  std::erase_if(standings, [&](const Standing& standing) {
    if (standing.last_entry > moment) later_entries.push_back(standing.last_entry);
    return standing.last_entry > moment;
  });
  db.each(
      fmt::format("WITH RECURSIVE chain(seq, previous) AS (SELECT seq, previous FROM arena_history WHERE seq = ANY($2) "
                  "UNION ALL SELECT h.seq, h.previous FROM chain JOIN arena_history h ON h.seq = chain.previous WHERE "
                  "chain.previous > $3) "
                  "{}FROM chain JOIN arena_history h ON h.seq = chain.seq WHERE chain.previous <= $3",
                  kEarlierStanding),
      {key_sign, later_entries, moment}, [&](const Row& row) { standings.push_back(read_standing(row)); });
  return standings;
}

}  // namespace riposte::store
