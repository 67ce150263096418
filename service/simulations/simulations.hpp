#pragma once

#include "resolver/json/json.hpp"
#include "service/app/app.hpp"

namespace riposte {

/// Reads and plays a simulation on threads of low priority, and gives its report. Throws InvalidInput, or a Problem
/// with status 503 when too many are running.
std::string simulate(App& app, const Json& document);

}  // namespace riposte
