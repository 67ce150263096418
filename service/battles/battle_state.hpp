#pragma once

#include <optional>
#include <string>

#include "service/app/app.hpp"

namespace riposte {

/// Every unit of a stored battle just after the event `seq`, or else the last, as JSON. The log does not hold the
/// layers of attributes, so this plays the battle again under its own rules.
std::string battle_state(App& app, std::string_view id, std::optional<std::string_view> seq);

}  // namespace riposte
