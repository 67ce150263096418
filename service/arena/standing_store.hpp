#pragma once

#include <array>
#include <limits>
#include <span>

#include "service/db/sql.hpp"

namespace riposte {

struct Rating {
  /// On a ladder, the rung.
  double value = 0;
  /// Both are 0 outside Glicko-2.
  double deviation = 0;
  double volatility = 0;

  bool operator==(const Rating&) const = default;
};

/// The players who are ranked together: one group, in a season or a snapshot.
struct Board {
  /// A season's id, or minus a snapshot's `seq`.
  std::int64_t id = 0;
  /// Empty for those in no group.
  std::string group;

  auto operator<=>(const Board&) const = default;
};

/// A place in a board's order, where less is better.
struct BoardPlace {
  double key = 0;
  /// It rises with the time when the player joined, or reached this rating. No two players share one.
  std::int64_t tie = 0;

  auto operator<=>(const BoardPlace&) const = default;
};

inline constexpr BoardPlace kTopOfBoard{.key = -1e18};
inline constexpr BoardPlace kBottomOfBoard{.key = 1e18};

struct Placed {
  BoardPlace place;
  std::int64_t player_id = 0;

  auto operator<=>(const Placed&) const = default;
};

struct Shelf {
  /// On the leaderboard.
  bool listed = false;
  /// As an opponent.
  bool offered = false;

  bool operator==(const Shelf&) const = default;
};

inline constexpr std::array<Shelf, 2> kListed{{{true, true}, {true, false}}};
inline constexpr std::array<Shelf, 2> kOffered{{{true, true}, {false, true}}};
inline constexpr std::array<Shelf, 4> kEveryShelf{{{true, true}, {true, false}, {false, true}, {false, false}}};

/// A player on one board.
struct Standing {
  Board board;
  std::int64_t player_id = 0;
  BoardPlace place;
  Shelf shelf;
  Rating rating;
  std::int64_t wins = 0;
  std::int64_t losses = 0;
  std::int64_t draws = 0;
  /// The newest entry of the player's history, or 0.
  std::int64_t last_entry = 0;
};

/// A moment in the past of every board is the last entry of history that had been written. This one is after them all.
inline constexpr std::int64_t kPresentMoment = std::numeric_limits<std::int64_t>::max();

namespace store {

/// These two also note what the ranks must learn. `before` must be the row as it is stored.
void insert_standing(Connection& db, const Standing& standing);
void update_standing(Connection& db, const Standing& before, const Standing& after);

/// On the boards of this season and of later ones.
void set_offered(Connection& db, std::int64_t arena_id, std::int64_t season_id, std::int64_t player_id, bool offered);

/// For a board that nobody reads any more. Gives false once none is left.
bool delete_some_standings(Connection& db, std::int64_t board_id);

std::optional<Standing> find_standing(Connection& db, std::int64_t board_id, std::int64_t player_id);

/// Each of these gives them in order of player.
std::vector<Standing> find_standings(Connection& db, std::int64_t board_id,
                                     const std::vector<std::int64_t>& player_ids);
std::vector<Standing> standings_after(Connection& db, std::int64_t board_id, std::int64_t player_id,
                                      std::int64_t limit);

/// The places at or below `from`, best first.
std::vector<Placed> places_from(Connection& db, const Board& board, std::span<const Shelf> shelves, BoardPlace from,
                                std::int64_t limit);

/// The places above `from`, nearest first.
std::vector<Placed> places_above(Connection& db, const Board& board, std::span<const Shelf> shelves, BoardPlace from,
                                 std::int64_t limit);

/// The listed players at or below `from`, best first, as they stood then. It reads every entry of history since.
/// `key_sign` is what turns a rating into its key.
std::vector<Standing> listed_as_of(Connection& db, const Board& board, std::int64_t moment, double key_sign,
                                   BoardPlace from, std::int64_t limit);

/// Each as it stood then, in any order. It reads only these players' entries since.
std::vector<Standing> standings_as_of(Connection& db, std::vector<Standing> standings, std::int64_t moment,
                                      double key_sign);

}  // namespace store

}  // namespace riposte
