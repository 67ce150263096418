#include "service/http/routes.hpp"
#include "service/http/waiting.hpp"
#include "service/records/audit_list.hpp"
#include "service/records/player_data.hpp"
#include "service/records/results.hpp"

namespace riposte {
namespace {

Reply get_audit(const Call& call) {
  const auto given = [&](std::string_view name) { return std::string{call.query.text(name).value_or("")}; };
  return {list_audit(call.app.db, {given("action"), given("key"), given("target"), given("player")}, Page{call})};
}

Reply get_results(const Call& call) {
  return answer_when_ready(call, std::string{kResultsTopic},
                           [&app = call.app, types = call.query.all("type"), page = Page{call}] {
                             auto [document, ready] = list_results(app, types, page);
                             return PollResult{{std::move(document)}, ready};
                           });
}

}  // namespace

void add_record_routes(Router& router) {
  router.add("GET /v1/audit", get_audit);
  router.add("GET /v1/results", get_results);
  router.add("GET /v1/players/{player}",
             [](const Call& call) -> Reply { return {.more = player_data(call.app, call.path.at("player"))}; });
}

}  // namespace riposte
