#include "service/http/routes.hpp"
#include "service/simulations/sheets.hpp"
#include "service/simulations/simulations.hpp"

namespace riposte {

void add_simulation_routes(Router& router) {
  router.add("POST /v1/simulations", [](const Call& call) -> Reply { return {simulate(call.app, call.json())}; });
  router.add("POST /v1/sheets", [](const Call& call) -> Reply { return {stat_sheets(call.app, call.json())}; });
}

}  // namespace riposte
