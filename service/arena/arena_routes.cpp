#include "service/arena/configure.hpp"
#include "service/arena/deletion.hpp"
#include "service/arena/documents.hpp"
#include "service/arena/leaderboard.hpp"
#include "service/arena/seasons.hpp"
#include "service/arena/snapshots.hpp"
#include "service/base/encoding.hpp"
#include "service/http/retries.hpp"
#include "service/http/routes.hpp"
#include "service/http/waiting.hpp"

namespace riposte {
namespace {

Reply put_or_patch_arena(const Call& call) {
  const Json body = call.json();
  const bool dry_run = call.query.flag("dry_run");
  auto [text, version, is_new] = configure_arena(call.app, {.name = call.path.at("arena"),
                                                            .document = body,
                                                            .is_patch = call.request.method == "PATCH",
                                                            .precondition = precondition_of(call),
                                                            .dry_run = dry_run,
                                                            .author = call.author()});
  if (dry_run) return {std::move(text)};
  return {std::move(text), is_new ? 201 : 200, {version_tag(version)}};
}

Reply show_arena(const Call& call) {
  ArenaDocument arena = get_arena(call.app, call.path.at("arena"));
  return tagged_reply(std::move(arena.text), std::to_string(arena.version) + "-");
}

LeaderboardQuery board_query(const Call& call) {
  return {.arena = call.path.at("arena"), .season = call.query.text("season"), .snapshot = call.query.text("snapshot")};
}

Reply get_leaderboard(const Call& call) {
  constexpr std::size_t kMostPlayers = 200;
  LeaderboardQuery query = board_query(call);
  query.group = call.query.text("group");
  query.around = call.query.text("around");
  query.players = call.query.list("players", "player", kMostPlayers);
  return {leaderboard_page(call.app, query, Page{call})};
}

Reply when_copied(const Call& call, const std::string& id, int status_until_then) {
  const std::string& arena = call.path.at("arena");
  return answer_when_done(call, snapshots_topic(arena), status_until_then, [=, &app = call.app](JsonWriter& out) {
    const Snapshot snapshot = load_snapshot(app, arena, id);
    write_listed_snapshot(out, snapshot);
    return snapshot.status == "ready";
  });
}

Reply freeze_board(const Call& call) {
  const std::string& arena = call.path.at("arena");
  const auto taken = [&](const std::string& id) {
    Reply reply = when_copied(call, id, 202);
    reply.headers.emplace_back("Location", "/v1/arenas/" + percent_encode(arena) + "/snapshots/" + id);
    return reply;
  };
  const Json body = call.request.body.empty() ? Json::object() : call.json();
  return answer_once(
      call, body, [&](const Once& once) { return taken(post_snapshot(call.app, arena, body, call.author(), once)); },
      taken);
}

Reply when_ended(const Call& call, int status_until_then) {
  const std::string& arena = call.path.at("arena");
  const std::string& number = call.path.at("season");
  return answer_when_done(call, seasons_topic(arena), status_until_then, [=, &app = call.app](JsonWriter& out) {
    const Season season = load_season(app, arena, number);
    write_listed_season(out, season);
    return season.status == "ended";
  });
}

Reply post_season_end(const Call& call) {
  const auto perform = [&](const Once& once) {
    end_season_now(call.app, call.path.at("arena"), call.path.at("season"), call.author(), once);
    return when_ended(call, 202);
  };
  return answer_once(call, Json{}, perform, [&](const std::string& /*receipt*/) { return when_ended(call, 202); });
}

}  // namespace

void add_arena_routes(Router& router) {
  router.add("GET /v1/arenas", [](const Call& call) -> Reply { return {list_arenas(call.app, Page{call})}; });
  router.add("PUT /v1/arenas/{arena}", put_or_patch_arena);
  router.add("PATCH /v1/arenas/{arena}", put_or_patch_arena);
  router.add("GET /v1/arenas/{arena}", show_arena);
  router.add("DELETE /v1/arenas/{arena}", [](const Call& call) -> Reply {
    delete_arena(call.app, call.path.at("arena"), precondition_of(call), call.author());
    return {.status = 204};
  });
  router.add("GET /v1/arenas/{arena}/leaderboard", get_leaderboard);
  router.add("GET /v1/arenas/{arena}/groups",
             [](const Call& call) -> Reply { return {list_groups(call.app, board_query(call), Page{call})}; });
  router.add("POST /v1/arenas/{arena}/snapshots", freeze_board);
  router.add("GET /v1/arenas/{arena}/snapshots",
             [](const Call& call) -> Reply { return {list_snapshots(call.app, call.path.at("arena"), Page{call})}; });
  router.add("GET /v1/arenas/{arena}/snapshots/{snapshot}",
             [](const Call& call) { return when_copied(call, call.path.at("snapshot"), 200); });
  router.add("GET /v1/arenas/{arena}/seasons",
             [](const Call& call) -> Reply { return {list_seasons(call.app, call.path.at("arena"), Page{call})}; });
  router.add("GET /v1/arenas/{arena}/seasons/{season}", [](const Call& call) { return when_ended(call, 200); });
  router.add("POST /v1/arenas/{arena}/seasons/{season}/end", post_season_end);
}

}  // namespace riposte
