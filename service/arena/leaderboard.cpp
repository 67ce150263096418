#include "service/arena/leaderboard.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "resolver/core/limits.hpp"
#include "resolver/core/text.hpp"
#include "service/app/feed_store.hpp"
#include "service/arena/documents.hpp"
#include "service/arena/players.hpp"
#include "service/arena/rank_store.hpp"
#include "service/arena/seasons.hpp"
#include "service/arena/snapshots.hpp"
#include "service/base/encoding.hpp"
#include "service/base/problem.hpp"

namespace riposte {
namespace {

/// Each later page reads the entries of history since the first, in all arenas.
constexpr std::int64_t kMostChangesInWalk = 5'000'000;

/// A season's board or a snapshot's.
struct ShownBoard {
  std::int64_t id = 0;
  std::int64_t season = 0;
  std::string snapshot;
  bool is_final = false;

  JsonWriter& begin(JsonWriter& out) const {
    out.begin_object().member("season", season).member("final", is_final);
    return snapshot.empty() ? out : out.member("snapshot", snapshot);
  }
};

ShownBoard board_to_show(Connection& db, const Arena& arena, const LeaderboardQuery& query) {
  if (query.snapshot) {
    if (query.season) throw InvalidInput("", "give either the query parameter 'season' or 'snapshot'");
    const Snapshot snapshot = require_snapshot(db, arena, *query.snapshot);
    if (snapshot.status != "ready") throw Problem(Problem::kUnavailable, "the snapshot is still being copied");
    return {snapshot.board_id(), snapshot.season, snapshot.id, true};
  }
  if (!query.season) return {arena.board_id, arena.board_season};
  const Season season = require_season(db, arena, *query.season);
  if (season.id > arena.board_id) throw Problem(Problem::kUnavailable, "the season before this one is still closing");
  return {season.id, season.number, "", season.status == "ended"};
}

/// Where a walk down a leaderboard has come to, which is what its cursor holds.
struct Walk {
  /// The first place that may follow, and its rank.
  BoardPlace start;
  std::int64_t rank = 0;
  ShownBoard shown;
  std::int64_t moment = 0;
  std::string group;

  std::string position_after(const Standing& last) const {
    return fmt::format("{} {} {} {} {:d} {} {} {}", last.place.tie + 1, last.place.key, rank, shown.season,
                       shown.is_final, moment, shown.snapshot, percent_encode(group));
  }
};

/// Its season is 0 if the position holds only a place.
Walk walk_at(std::string_view position) {
  std::vector<std::string_view> parts = split(position, ' ');
  parts.resize(8);
  const auto whole = [&](std::size_t index) {
    return std::clamp<std::int64_t>(parse_integer(parts[index]).value_or(0), 0, limits::kSafeInteger);
  };
  Walk walk{.start = {.tie = whole(0)},
            .rank = whole(2),
            .shown = {.season = whole(3), .snapshot = std::string{parts[6]}, .is_final = whole(4) != 0},
            .moment = whole(5),
            .group = url_text(parts[7]).value_or("")};
  std::from_chars(parts[1].begin(), parts[1].end(), walk.start.key);
  if (!(std::abs(walk.start.key) < kBottomOfBoard.key)) walk.start = kTopOfBoard;
  return walk;
}

/// Has the page of `size` start so that the player is in its middle, or as near to that as the board's ends allow.
void start_around(Connection& db, const Arena& arena, const LeaderboardQuery& query, std::int64_t size, Walk& walk) {
  const auto standing = store::find_standing(db, walk.shown.id, require_player(db, arena, *query.around).id);
  if (!standing || !standing->shelf.listed || query.group.value_or(standing->board.group) != standing->board.group) {
    throw Problem(Problem::kNotFound,
                  fmt::format("player {} is not on {} leaderboard of season {}", quote(*query.around),
                              query.group || query.snapshot ? "this" : "the", walk.shown.season));
  }
  const std::int64_t rest =
      std::ssize(store::places_from(db, standing->board, kListed, standing->place, size - size / 2));
  const std::vector<Placed> above = store::places_above(db, standing->board, kListed, standing->place, size - rest);
  walk.start = above.empty() ? standing->place : above.back().place;
  walk.group = standing->board.group;
}

void resume(Connection& db, const Arena& arena, Walk& walk) {
  const std::string season = std::to_string(walk.shown.season);
  const bool is_snapshot = !walk.shown.snapshot.empty();
  walk.shown.id = board_to_show(db, arena,
                                is_snapshot ? LeaderboardQuery{.snapshot = walk.shown.snapshot}
                                            : LeaderboardQuery{.season = season})
                      .id;
  if (walk.shown.is_final) return;
  if (store::last_pruned(db, kHistoryFeed).number > walk.moment ||
      db.last_seq("arena_history") - walk.moment > kMostChangesInWalk) {
    throw Problem(Problem::kGone,
                  "the leaderboard has changed too much since the first page; start again with no cursor");
  }
}

std::string board_of_players(Connection& db, const Arena& arena, const LeaderboardQuery& query) {
  if (query.around || query.group)
    throw InvalidInput("", "a list of players can't go with the query parameter 'around' or 'group'");
  const ShownBoard shown = board_to_show(db, arena, query);
  std::vector<Standing> rows =
      store::find_standings(db, shown.id, list_of(store::find_players(db, arena.id, *query.players), &Player::id));
  std::ranges::sort(rows, {}, &Standing::place);
  const PlayersById players = players_of(db, rows);
  JsonWriter out;
  shown.begin(out).key("items").begin_array();
  for (const Standing& row : rows) {
    if (row.shelf.listed) write_ranked(out, arena, players, row, store::rank_of(db, row.board, row.place));
  }
  return out.end_array().key("next").null().end_object().take();
}

}  // namespace

std::string leaderboard_page(App& app, const LeaderboardQuery& query, const Page& page) {
  if (query.players)
    return app.db.read([&](Connection& db) { return board_of_players(db, require_arena(db, query.arena), query); });
  const Walk given = page.after() ? walk_at(*page.after()) : Walk{.start = kTopOfBoard};
  const bool is_first = given.shown.season == 0;
  const std::int64_t settled =
      is_first && app.db.has_parallel_writers() ? app.db.settled_seq("arena_history") : kPresentMoment;
  return app.db.read([&](Connection& db) {
    const Arena arena = require_arena(db, query.arena);
    Walk walk = given;
    if (is_first) {
      walk.shown = board_to_show(db, arena, query);
      walk.group = query.group.value_or("");
      walk.moment = std::min(settled, db.last_seq("arena_history"));
      if (query.around && !page.after()) start_around(db, arena, query, page.fetch() - 1, walk);
      walk.rank = store::rank_of(db, {walk.shown.id, walk.group}, walk.start);
    } else {
      resume(db, arena, walk);
    }
    const auto rows =
        store::listed_as_of(db, {walk.shown.id, walk.group}, walk.shown.is_final ? kPresentMoment : walk.moment,
                            arena.rules.rating.key_of(1), walk.start, page.fetch());
    const PlayersById players = players_of(db, rows);
    JsonWriter out;
    walk.shown.begin(out);
    if (!walk.group.empty()) out.member("group", walk.group);
    page.write(
        out, rows, [&](JsonWriter& item, const Standing& row) { write_ranked(item, arena, players, row, walk.rank++); },
        [&](const Standing& last) { return walk.position_after(last); });
    return out.end_object().take();
  });
}

std::string list_groups(App& app, const LeaderboardQuery& query, const Page& page) {
  const auto rows = app.db.read([&](Connection& db) {
    return store::list_groups(db, board_to_show(db, require_arena(db, query.arena), query).id,
                              page.after().value_or(""), page.fetch());
  });
  const auto write_group = [](JsonWriter& out, const GroupSize& row) {
    out.begin_object().member("group", row.group).member("players", row.players).end_object();
  };
  return page.document(rows, write_group, [](const GroupSize& row) { return row.group; });
}

}  // namespace riposte
