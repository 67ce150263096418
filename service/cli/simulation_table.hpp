#pragma once

#include <string>

#include "resolver/json/json.hpp"

namespace riposte {

/// A simulation's report as tables for people.
std::string simulation_table(const Json& report);

}  // namespace riposte
