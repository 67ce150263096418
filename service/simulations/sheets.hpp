#pragma once

#include "resolver/json/json.hpp"
#include "service/app/app.hpp"

namespace riposte {

/// Reads `{"ruleset", "side"}`, and gives each unit as a battle would start it. Throws InvalidInput.
std::string stat_sheets(App& app, const Json& document);

}  // namespace riposte
