#include "service/http/openapi.hpp"
#include "service/http/problems.hpp"
#include "service/http/routes.hpp"
#include "service/server/monitoring.hpp"

namespace riposte {
namespace {

Reply get_health(const Call& /*call*/) { return {R"({"status":"ok"})"}; }

Reply get_readiness(const Call& call) {
  try {
    require_ready(call.app);
  } catch (const StoreUnavailable& error) {
    // This route needs no key, and the cause may name the database's host.
    return failed_reply(503, error.what(), "the database is unavailable; the log has the cause, under this request_id");
  }
  return get_health(call);
}

Reply get_metrics(const Call& call) {
  return {.body = metrics_text(call.app), .content_type = "text/plain; version=0.0.4; charset=utf-8"};
}

Reply get_openapi(const Call& /*call*/) { return {openapi_document().dump()}; }

}  // namespace

void add_service_routes(Router& router) {
  router.add("GET /healthz", get_health, Router::Lane::kMonitoring);
  router.add("GET /readyz", get_readiness, Router::Lane::kMonitoring);
  router.add("GET /metrics", get_metrics, Router::Lane::kMonitoring);
  router.add("GET /openapi.json", get_openapi);
}

}  // namespace riposte
