#include "service/http/paging.hpp"
#include "service/http/retries.hpp"
#include "service/http/routes.hpp"
#include "service/impacts/impacts.hpp"

namespace riposte {
namespace {

std::string document_of(const ImpactRow& impact) {
  JsonWriter out;
  write_impact(out, impact);
  return out.take();
}

Reply post_impact(const Call& call) {
  const auto accepted = [](const ImpactRow& impact) -> Reply {
    return {document_of(impact), 202, {{"Location", "/v1/impacts/" + impact.id}}};
  };
  const Json body = call.json();
  return answer_once(
      call, body, [&](const Once& once) { return accepted(create_impact(call.app, body, once)); },
      [&](const std::string& id) { return accepted(as_created(load_impact(call.app, id))); });
}

Reply get_impacts(const Call& call) { return {list_impacts(call.app, Page{call})}; }

Reply get_impact(const Call& call) { return {document_of(load_impact(call.app, call.path.at("id")))}; }

Reply cancel(const Call& call) { return {document_of(cancel_impact(call.app, call.path.at("id")))}; }

}  // namespace

void add_impact_routes(Router& router) {
  router.add("POST /v1/impacts", post_impact);
  router.add("GET /v1/impacts", get_impacts);
  router.add("GET /v1/impacts/{id}", get_impact);
  router.add("POST /v1/impacts/{id}/cancel", cancel);
}

}  // namespace riposte
