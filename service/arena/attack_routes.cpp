#include "service/arena/attacks.hpp"
#include "service/arena/documents.hpp"
#include "service/arena/settling.hpp"
#include "service/base/encoding.hpp"
#include "service/http/paging.hpp"
#include "service/http/retries.hpp"
#include "service/http/routes.hpp"
#include "service/http/waiting.hpp"

namespace riposte {
namespace {

Reply attack_reply(const Attack& attack, int status) {
  JsonWriter out;
  write_attack(out, attack);
  return {out.take(), status};
}

Reply when_finished(const Call& call, const std::string& id, int status_until_then) {
  const std::string& arena = call.path.at("arena");
  return answer_when_done(call, attack_topic(id), status_until_then, [=, &app = call.app](JsonWriter& out) {
    const Attack attack = load_attack(app, arena, id);
    write_attack(out, attack);
    return attack.status != "queued";
  });
}

Reply post_attack(const Call& call) {
  const std::string& arena = call.path.at("arena");
  const auto accepted = [&](Attack attack) {
    // Without a wait, a retry gets the first answer again, however far the attack has come since.
    attack.status = "queued";
    Reply reply = call.query.integer("wait") > 0 ? when_finished(call, attack.id, 202) : attack_reply(attack, 202);
    reply.headers.emplace_back("Location", "/v1/arenas/" + percent_encode(arena) + "/attacks/" + attack.id);
    return reply;
  };
  const Json body = call.json();
  return answer_once(
      call, body, [&](const Once& once) { return accepted(accept_attack(call.app, arena, body, once)); },
      [&](const std::string& id) { return accepted(load_attack(call.app, arena, id)); });
}

Reply get_attack(const Call& call) { return when_finished(call, call.path.at("id"), 200); }

Reply settlements(const Call& call) {
  const std::string& arena = call.path.at("arena");
  return answer_when_ready(call, settlements_topic(arena), [arena, &app = call.app, page = Page{call}]() -> PollResult {
    auto [document, ready] = list_settlements(app, arena, page);
    return {{std::move(document)}, ready};
  });
}

}  // namespace

void add_attack_routes(Router& router) {
  router.add("POST /v1/arenas/{arena}/attacks", post_attack);
  router.add("GET /v1/arenas/{arena}/attacks/{id}", get_attack);
  router.add("GET /v1/arenas/{arena}/settlements", settlements);
}

}  // namespace riposte
