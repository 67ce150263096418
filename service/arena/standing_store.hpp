#pragma once

#include <array>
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

/// A place in a board's order, where less is better. Of two equal ratings, the player who joined first leads.
struct BoardPlace {
  double key = 0;
  std::int64_t player_id = 0;

  auto operator<=>(const BoardPlace&) const = default;
};

inline constexpr BoardPlace kTopOfBoard{.key = -1e18};
inline constexpr BoardPlace kBottomOfBoard{.key = 1e18};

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

/// A player in one season.
struct Standing {
  std::int64_t season_id = 0;
  BoardPlace place;
  Shelf shelf;
  Rating rating;
  std::int64_t wins = 0;
  std::int64_t losses = 0;
  std::int64_t draws = 0;
  /// The newest entry of the player's history, or 0.
  std::int64_t last_entry = 0;
};

/// A point in the past of every board.
struct BoardMoment {
  std::int64_t last_entry = 0;
  std::int64_t last_player = 0;
};

namespace store {

void create_board(Connection& db, std::int64_t season_id);

/// These two keep the counts that ranks come from. `before` must be the row as it is stored.
void insert_standing(Connection& db, const Standing& standing);
void update_standing(Connection& db, const Standing& before, const Standing& after);

std::optional<Standing> find_standing(Connection& db, std::int64_t season_id, std::int64_t player_id);
void foresee_standing(Connection& db, std::int64_t season_id, std::int64_t player_id);
/// In order of player.
std::vector<Standing> standings_after(Connection& db, std::int64_t season_id, std::int64_t player_id,
                                      std::int64_t limit);

/// The places at or below `from`, best first.
std::vector<BoardPlace> places_from(Connection& db, std::int64_t season_id, std::span<const Shelf> shelves,
                                    BoardPlace from, std::int64_t limit);
/// The places above `from`, nearest first.
std::vector<BoardPlace> places_above(Connection& db, std::int64_t season_id, std::span<const Shelf> shelves,
                                     BoardPlace from, std::int64_t limit);

BoardMoment board_moment(Connection& db);
/// How many entries of history have been written since. Nothing unless they are all still there.
std::optional<std::int64_t> changes_since(Connection& db, BoardMoment moment);
/// The listed players at or below `from`, best first, as they stood then. It reads every entry of history since.
/// `key_sign` is what turns a rating into its key.
std::vector<Standing> listed_as_of(Connection& db, std::int64_t season_id, BoardMoment moment, double key_sign,
                                   BoardPlace from, std::int64_t limit);

/// One more than the number of listed players above `place`.
std::int64_t rank_of(Connection& db, std::int64_t season_id, BoardPlace place);
std::int64_t count_listed(Connection& db, std::int64_t season_id);

}  // namespace store
}  // namespace riposte
