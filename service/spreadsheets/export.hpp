#pragma once

#include <string>
#include <string_view>

#include "resolver/json/json.hpp"

namespace riposte::tables {

/// A section of a valid ruleset, as a CSV file that imports to the same definitions.
std::string section_as_csv(const Json& ruleset, std::string_view section);

}  // namespace riposte::tables
