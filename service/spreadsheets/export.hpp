#pragma once

#include <string>
#include <string_view>

#include <map>
#include <vector>
#include "resolver/json/json.hpp"

namespace riposte::tables {

/// A section of a valid ruleset, as a CSV file that imports to the same definitions.
std::string section_as_csv(const Json& ruleset, std::string_view section);

/// The `wanted` sections, or with none wanted all, as SECTION.csv, and base.json with the rest. Throws InvalidInput.
std::map<std::string, std::string> table_files(const Json& ruleset, const std::vector<std::string>& wanted = {});

}  // namespace riposte::tables
