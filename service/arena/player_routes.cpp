#include "service/arena/player_changes.hpp"
#include "service/http/retries.hpp"
#include "service/http/routes.hpp"

namespace riposte {
namespace {

PlayerName player_of(const Call& call) { return {.arena = call.path.at("arena"), .player = call.path.at("player")}; }

PlayerOrder order_of(const Call& call) { return {player_of(call), precondition_of(call), call.author()}; }

Reply player_reply(PlayerDocument player) {
  Reply reply = tagged_reply(std::move(player.text), player.state_tag);
  reply.status = player.is_new ? 201 : 200;
  return reply;
}

Reply ban_or_pardon(const Call& call) {
  return player_reply(set_banned(call.app, order_of(call), call.request.method == "PUT"));
}

Reply get_opponents(const Call& call) {
  constexpr std::size_t kMostExcluded = 200;
  const auto excluded = call.query.list("exclude", "not", kMostExcluded).value_or(std::vector<std::string>{});
  return {list_opponents(call.app, player_of(call), call.query.integer("limit").value(), excluded)};
}

Reply get_history(const Call& call) {
  const auto role = call.query.text("role");
  return {
      list_history(call.app, player_of(call), !role ? "" : (role == "attacker" ? "attack" : "defense"), Page{call})};
}

template <auto change>
Reply post_to_player(const Call& call) {
  const Json body = call.json();
  return answer_once(
      call, body, [&](const Once& once) { return Reply{change(call.app, order_of(call), body, once)}; },
      [](const std::string& first) { return Reply{first}; });
}

}  // namespace

void add_player_routes(Router& router) {
  router.add("PUT /v1/arenas/{arena}/players/{player}", [](const Call& call) {
    return player_reply(put_player(call.app, player_of(call), call.json(), precondition_of(call)));
  });
  router.add("GET /v1/arenas/{arena}/players/{player}",
             [](const Call& call) { return player_reply(get_player(call.app, player_of(call))); });
  router.add("DELETE /v1/arenas/{arena}/players/{player}", [](const Call& call) -> Reply {
    delete_player(call.app, order_of(call));
    return {.status = 204};
  });
  router.add("GET /v1/arenas/{arena}/players/{player}/opponents", get_opponents);
  router.add("GET /v1/arenas/{arena}/players/{player}/history", get_history);
  router.add("PUT /v1/arenas/{arena}/players/{player}/group", [](const Call& call) {
    return player_reply(move_player(call.app, player_of(call), call.json(), precondition_of(call)));
  });
  router.add("POST /v1/arenas/{arena}/players/{player}/rating", post_to_player<set_rating>);
  router.add("POST /v1/arenas/{arena}/players/{player}/tickets", post_to_player<grant_tickets>);
  router.add("PUT /v1/arenas/{arena}/players/{player}/ban", ban_or_pardon);
  router.add("DELETE /v1/arenas/{arena}/players/{player}/ban", ban_or_pardon);
}

}  // namespace riposte
