#include <fmt/core.h>

#include <charconv>

#include "resolver/core/text.hpp"
#include "service/arena/documents.hpp"
#include "service/arena/players.hpp"
#include "service/arena/seasons.hpp"
#include "service/base/encoding.hpp"
#include "service/base/problem.hpp"
#include "service/http/paging.hpp"
#include "service/http/problems.hpp"
#include "service/http/retries.hpp"
#include "service/http/routes.hpp"
#include "service/http/waiting.hpp"

namespace riposte {
namespace {

JsonWriter& begin_arena(JsonWriter& out, const ArenaRow& arena, const Season& season) {
  out.begin_object().member("name", arena.name).member("version", arena.version).key("ruleset").begin_object();
  out.member("name", arena.ruleset_name).member("version", arena.ruleset_version).member("hash", arena.ruleset_hash);
  out.end_object();
  const Json settings = Json::parse(arena.settings);
  for (const Json& section : settings.children()) out.member(section.key(), section);
  out.member("season", season.number).key("season_ends_at");
  return season.ends_at ? out.value(time_text(*season.ends_at)) : out.null();
}

void write_arena(JsonWriter& out, Connection& db, const ArenaRow& arena) {
  begin_arena(out, arena, store::season_by_id(db, arena.season_id));
  out.member("players", store::count_listed(db, arena.board_id)).end_object();
}

Reply put_arena(const Call& call) {
  const bool dry_run = call.query.flag("dry_run");
  const auto [arena, season, is_new, broken] =
      put_arena(call.app, call.path.at("arena"), call.json(), precondition_of(call), dry_run);
  JsonWriter out;
  begin_arena(out, arena, season).member("broken_count", broken.count).key("broken").begin_array();
  for (const BrokenDefense& defense : broken.listed) {
    out.begin_object().member("player", defense.player).member("defense_version", defense.version);
    write_faults(out.key("errors"), defense.faults);
    out.end_object();
  }
  out.end_array();
  if (dry_run) return {out.member("dry_run", true).end_object().take()};
  return {out.end_object().take(), is_new ? 201 : 200, {version_tag(arena.version)}};
}

Reply get_arena(const Call& call) {
  return call.app.db.read([&](Connection& db) -> Reply {
    const Arena arena = require_arena(db, call.path.at("arena"));
    JsonWriter out;
    write_arena(out, db, arena);
    return tagged_reply(out.take(), arena.version);
  });
}

Reply list_arenas(const Call& call) {
  const Page page{call};
  return call.app.db.read([&](Connection& db) {
    return page.reply(
        store::list_arenas(db, page.after().value_or(""), page.fetch()),
        [&](JsonWriter& out, const ArenaRow& arena) { write_arena(out, db, arena); },
        [](const ArenaRow& arena) { return arena.name; });
  });
}

/// A cursor's position is the first place that may follow.
std::string position_after(const BoardPlace& place) { return fmt::format("{} {}", place.player_id + 1, place.key); }

BoardPlace place_at(std::string_view position) {
  const std::vector<std::string_view> parts = split(position, ' ');
  BoardPlace place{.player_id = parse_integer(parts.front()).value_or(0)};
  std::from_chars(parts.back().begin(), parts.back().end(), place.key);
  return std::abs(place.key) < kBottomOfBoard.key ? place : kTopOfBoard;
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

Reply leaderboard(const Call& call) {
  const Page page{call};
  return call.app.db.read([&](Connection& db) -> Reply {
    const Arena arena = require_arena(db, call.path.at("arena"));
    const auto number = call.query.text("season");
    const Season season = number ? require_season(db, arena, *number) : store::season_by_id(db, arena.board_id);
    if (season.id > arena.board_id) throw Problem(Problem::kUnavailable, "the season before this one is still closing");
    BoardPlace start = kTopOfBoard;
    if (page.after()) {
      start = place_at(*page.after());
    } else if (const auto around = call.query.text("around")) {
      start = start_around(db, arena, season, *around, page.fetch() - 1);
    }
    std::int64_t rank = store::rank_of(db, season.id, start);
    JsonWriter out;
    out.begin_object().member("season", season.number).member("final", season.status == "ended");
    page.write(
        out, store::places_from(db, season.id, kListed, start, page.fetch()),
        [&](JsonWriter& item, const BoardPlace& place) { write_ranked(item, db, arena, season.id, place, rank++); },
        position_after);
    return {out.end_object().take()};
  });
}

void write_listed_season(JsonWriter& out, const Season& season) {
  write_season(out.begin_object(), season);
  out.end_object();
}

Reply list_seasons(const Call& call) {
  const Page page{call};
  const std::int64_t before = page.after_integer(std::numeric_limits<std::int64_t>::max());
  const auto rows = call.app.db.read([&](Connection& db) {
    return store::list_seasons(db, require_arena(db, call.path.at("arena")).id, before, page.fetch());
  });
  return page.reply(rows, write_listed_season, [](const Season& row) { return std::to_string(row.number); });
}

Reply when_ended(const Call& call, int status_until_then) {
  const std::string& arena = call.path.at("arena");
  return answer_when_ready(
      call, seasons_topic(arena), [=, &app = call.app, number = call.path.at("season")]() -> Sighting {
        const Season season =
            app.db.read([&](Connection& db) { return require_season(db, require_arena(db, arena), number); });
        const bool ended = season.status == "ended";
        JsonWriter out;
        write_listed_season(out, season);
        return {{out.take(), ended ? 200 : status_until_then}, ended};
      });
}

Reply get_season(const Call& call) { return when_ended(call, 200); }

Reply end(const Call& call) {
  const auto perform = [&](const Once& once) {
    once.write(call.app, [&](Connection& db) {
      const Time now = call.app.now();
      Arena arena = require_arena(db, call.path.at("arena"));
      const Season open = open_season(db, arena, now);
      if (require_season(db, arena, call.path.at("season")).id == open.id) end_season(db, arena, now, now);
      return std::string{};
    });
    wake_jobs(call.app);
    return when_ended(call, 202);
  };
  return answer_once(call, Json{}, perform, [&](const std::string& /*receipt*/) { return when_ended(call, 202); });
}

}  // namespace

void add_arena_routes(Router& router) {
  router.add("GET /v1/arenas", list_arenas);
  router.add("PUT /v1/arenas/{arena}", put_arena);
  router.add("GET /v1/arenas/{arena}", get_arena);
  router.add("GET /v1/arenas/{arena}/leaderboard", leaderboard);
  router.add("GET /v1/arenas/{arena}/seasons", list_seasons);
  router.add("GET /v1/arenas/{arena}/seasons/{season}", get_season);
  router.add("POST /v1/arenas/{arena}/seasons/{season}/end", end);
}

}  // namespace riposte
