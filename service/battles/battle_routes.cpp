#include <utility>

#include "service/http/paging.hpp"
#include "service/http/retries.hpp"
#include "service/http/routes.hpp"
#include "service/http/waiting.hpp"
#include "service/played/feed.hpp"
#include "service/played/playing.hpp"
#include "service/played/replay.hpp"

namespace riposte {
namespace {

Viewing viewing_of(const Call& call) {
  return {.with_events = call.query.flag("events"),
          .after = call.query.integer("after"),
          .side = call.query.side("side"),
          .view = call.query.side("view")};
}

Reply battle_reply(Viewed battle) { return {.body = std::move(battle.document), .more = std::move(battle.more)}; }

Reply post_battle(const Call& call) {
  const Viewing viewing{.with_events = call.query.flag("events"), .view = call.query.side("view")};
  const auto created = [](Viewed battle) -> Reply {
    return {.body = std::move(battle.document),
            .status = 201,
            .headers = {{"Location", "/v1/battles/" + battle.id}},
            .more = std::move(battle.more)};
  };
  Json body = call.json();
  const auto create = [&](const Once& once) {
    Request request = require_battle_request(call.app, body);
    if (is_for_playing(request)) return created(start_playing(call.app, request, std::move(body), viewing, once));
    // All but the answer is freed before the wait for the disk, so the next request gets memory that is in the cache.
    NewBattle battle = prepare_battle(call.app, std::exchange(request, {}), std::move(body));
    Reply reply = created(view_finished(call.app, battle, viewing, std::exchange(battle.long_result, {})));
    reply.write = commit_battle(call.app, std::move(battle), once);
    return reply;
  };
  return answer_once(call, body, create,
                     [&](const std::string& receipt) { return created(view_receipt(call.app, receipt, viewing)); });
}

Reply get_battle(const Call& call) {
  const std::string& id = call.path.at("id");
  return answer_when_ready(call, battle_topic(id), [id, &app = call.app, viewing = viewing_of(call)]() -> PollResult {
    Viewed battle = view_battle(app, id, viewing);
    const bool has_news = battle.has_news;
    return {battle_reply(std::move(battle)), has_news};
  });
}

Reply get_battle_input(const Call& call) {
  BattleInput input = battle_input(call.app, call.path.at("id"), call.query.text("rules") == "reachable");
  return {std::move(input.request), 200, {{"Ruleset-Hash", input.ruleset_hash}}};
}

Reply post_command(const Call& call) {
  const Viewing viewing = viewing_of(call);
  const auto taken = [&](Viewed battle) {
    return battle.has_news || call.query.integer("wait") == 0 ? battle_reply(std::move(battle)) : get_battle(call);
  };
  const Json body = call.json();
  return answer_once(
      call, body,
      [&](const Once& once) { return taken(give_command(call.app, call.path.at("id"), body, viewing, once)); },
      [&](const std::string& receipt) { return taken(view_receipt(call.app, receipt, viewing)); });
}

Reply post_preview(const Call& call) { return {preview_command(call.app, call.path.at("id"), call.json())}; }

Reply post_verification(const Call& call) {
  const Json body = call.json();
  return answer_once(
      call, body, [&](const Once& once) { return Reply{verify_battle(call.app, call.path.at("id"), body, once)}; },
      [&](const std::string& id) { return Reply{verdict_document(call.app, id)}; });
}

Reply post_replay(const Call& call) {
  const Json body = call.request.body.empty() ? Json::object() : call.json();
  return {replay_battle(call.app, call.path.at("id"), body, call.query.flag("events"))};
}

Reply get_finishes(const Call& call) {
  return answer_when_ready(call, std::string(kFinishesTopic), [&app = call.app, page = Page{call}] {
    auto [document, ready] = list_finishes(app, page);
    return PollResult{{std::move(document)}, ready};
  });
}

}  // namespace

void add_battle_routes(Router& router) {
  router.add("POST /v1/battles", post_battle);
  router.add("GET /v1/battles/finished", get_finishes);
  router.add("GET /v1/battles/{id}", get_battle);
  router.add("GET /v1/battles/{id}/input", get_battle_input);
  router.add("POST /v1/battles/{id}/commands", post_command);
  router.add("POST /v1/battles/{id}/preview", post_preview);
  router.add("POST /v1/battles/{id}/verify", post_verification);
  router.add("POST /v1/battles/{id}/replay", post_replay);
}

}  // namespace riposte
