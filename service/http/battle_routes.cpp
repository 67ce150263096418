#include "service/app/battles.hpp"
#include "service/http/retries.hpp"
#include "service/http/routes.hpp"

namespace riposte {
namespace {

Reply post_battle(const Call& call) {
  const bool with_events = call.query.flag("events");
  const auto created = [&](const BattleRecord& battle) -> Reply {
    return {battle_document(battle, with_events), 201, {{"Location", "/v1/battles/" + battle.row.id}}};
  };
  Json body = call.json();
  return answer_once(
      call, body, [&](const Once& once) { return created(create_battle(call.app, std::move(body), once)); },
      [&](const std::string& id) { return created(load_battle(call.app, id, with_events)); });
}

Reply get_battle(const Call& call) {
  const bool with_events = call.query.flag("events");
  return {battle_document(load_battle(call.app, call.path.at("id"), with_events), with_events)};
}

Reply get_battle_input(const Call& call) { return {battle_input(call.app, call.path.at("id"))}; }

}  // namespace

void add_battle_routes(Router& router) {
  router.add("POST /v1/battles", post_battle);
  router.add("GET /v1/battles/{id}", get_battle);
  router.add("GET /v1/battles/{id}/input", get_battle_input);
}

}  // namespace riposte
