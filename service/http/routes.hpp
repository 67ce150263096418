#pragma once

#include <array>

#include "service/http/router.hpp"

// Each area has a file AREA_routes.cpp in its feature's folder, and its part of the OpenAPI document in
// schema/openapi/.
namespace riposte {

void add_arena_routes(Router& router);
void add_attack_routes(Router& router);
void add_battle_routes(Router& router);
void add_console_routes(Router& router);
void add_erasure_routes(Router& router);
void add_impact_routes(Router& router);
void add_import_routes(Router& router);
void add_log_routes(Router& router);
void add_player_routes(Router& router);
void add_record_routes(Router& router);
void add_ruleset_routes(Router& router);
void add_search_routes(Router& router);
void add_service_routes(Router& router);
void add_simulation_routes(Router& router);
void add_study_routes(Router& router);
void add_webhook_routes(Router& router);

inline constexpr std::array kRouteAreas{
    add_arena_routes,   add_attack_routes,     add_battle_routes,  add_console_routes,
    add_erasure_routes, add_impact_routes,     add_import_routes,  add_log_routes,
    add_player_routes,  add_record_routes,     add_ruleset_routes, add_search_routes,
    add_service_routes, add_simulation_routes, add_study_routes,   add_webhook_routes,
};

}  // namespace riposte
