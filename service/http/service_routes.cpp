#include "service/http/openapi.hpp"
#include "service/http/routes.hpp"
#include "service/store/health.hpp"

namespace riposte {
namespace {

Reply get_health(const Call& /*call*/) { return {R"({"status":"ok"})"}; }

Reply get_readiness(const Call& call) {
  call.app.db.read(store::check_readable);
  return get_health(call);
}

Reply get_openapi(const Call& /*call*/) { return {openapi_document().dump()}; }

}  // namespace

void add_service_routes(Router& router) {
  router.add("GET /healthz", get_health);
  router.add("GET /readyz", get_readiness);
  router.add("GET /openapi.json", get_openapi);
}

}  // namespace riposte
