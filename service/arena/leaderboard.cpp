#include "service/arena/leaderboard.hpp"

#include <fmt/format.h>

#include <charconv>

#include "resolver/core/text.hpp"
#include "service/arena/documents.hpp"
#include "service/arena/players.hpp"
#include "service/arena/seasons.hpp"
#include "service/base/encoding.hpp"
#include "service/base/problem.hpp"

namespace riposte {
namespace {

/// Each later page reads the entries of history since the first, in all arenas.
constexpr std::int64_t kMostChangesInWalk = 5'000'000;

/// Where a walk down a leaderboard has come to, which is what its cursor holds.
struct Walk {
  /// The first place that may follow, and its rank.
  BoardPlace start;
  std::int64_t rank = 0;
  std::int64_t season = 0;
  bool is_final = false;
  BoardMoment moment;

  std::string position_after(const Standing& last) const {
    return fmt::format("{} {} {} {} {:d} {} {}", last.place.player_id + 1, last.place.key, rank, season, is_final,
                       moment.last_entry, moment.last_player);
  }
};

/// Its `season` is 0 if the position holds only a place.
Walk walk_at(std::string_view position) {
  std::vector<std::string_view> parts = split(position, ' ');
  parts.resize(7);
  const auto whole = [&](std::size_t index) {
    return std::clamp<std::int64_t>(parse_integer(parts[index]).value_or(0), 0, limits::kSafeInteger);
  };
  Walk walk{.start = {.player_id = whole(0)},
            .rank = whole(2),
            .season = whole(3),
            .is_final = whole(4) != 0,
            .moment = {.last_entry = whole(5), .last_player = whole(6)}};
  std::from_chars(parts[1].begin(), parts[1].end(), walk.start.key);
  if (!(std::abs(walk.start.key) < kBottomOfBoard.key)) walk.start = kTopOfBoard;
  return walk;
}

/// Where a page of `size` starts that has the player in its middle, or as near to that as the board's ends allow.
BoardPlace start_around(Connection& db, const Arena& arena, const Season& season, std::string_view name,
                        std::int64_t size) {
  const auto standing = store::find_standing(db, season.id, require_player(db, arena, name).id);
  if (!standing || !standing->shelf.listed) {
    throw Problem(Problem::kNotFound,
                  fmt::format("player {} is not on the leaderboard of season {}", quote(name), season.number));
  }
  const std::int64_t rest = std::ssize(store::places_from(db, season.id, kListed, standing->place, size - size / 2));
  const std::vector<BoardPlace> above = store::places_above(db, season.id, kListed, standing->place, size - rest);
  return above.empty() ? standing->place : above.back();
}

Season season_to_show(Connection& db, const Arena& arena, std::optional<std::string_view> number) {
  Season season = number ? require_season(db, arena, *number) : store::season_by_id(db, arena.board_id);
  if (season.id > arena.board_id) throw Problem(Problem::kUnavailable, "the season before this one is still closing");
  return season;
}

}  // namespace

std::string leaderboard_page(App& app, const LeaderboardQuery& query, const Page& page) {
  return app.db.read([&](Connection& db) {
    const Arena arena = require_arena(db, query.arena);
    Walk walk = page.after() ? walk_at(*page.after()) : Walk{.start = kTopOfBoard};
    const std::string walked_season = std::to_string(walk.season);
    const Season season = season_to_show(db, arena, walk.season == 0 ? query.season : walked_season);

    if (walk.season == 0) {
      if (query.around && !page.after()) walk.start = start_around(db, arena, season, *query.around, page.fetch() - 1);
      walk = {.start = walk.start,
              .rank = store::rank_of(db, season.id, walk.start),
              .season = season.number,
              .is_final = season.status == "ended",
              .moment = store::board_moment(db)};
    } else if (walk.is_final) {
      // Nothing changes any more, so any moment will do.
      walk.moment = store::board_moment(db);
    } else if (const auto changes = store::changes_since(db, walk.moment); !changes || *changes > kMostChangesInWalk) {
      throw Problem(Problem::kGone,
                    "the leaderboard has changed too much since the first page; start again with no cursor");
    }

    const auto rows =
        store::listed_as_of(db, season.id, walk.moment, arena.rules.rating.key_of(1), walk.start, page.fetch());
    for (const Standing& row : rows) store::foresee_player(db, row.place.player_id);
    JsonWriter out;
    out.begin_object().member("season", season.number).member("final", walk.is_final);
    page.write(
        out, rows, [&](JsonWriter& item, const Standing& row) { write_ranked(item, db, arena, row, walk.rank++); },
        [&](const Standing& last) { return walk.position_after(last); });
    return out.end_object().take();
  });
}

}  // namespace riposte
