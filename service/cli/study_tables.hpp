#pragma once

#include <string>

#include "resolver/json/json.hpp"

// The answer of each tool, as tables for people.
namespace riposte {

std::string tune_tables(const Json& answer);
std::string weights_tables(const Json& answer);
std::string teams_tables(const Json& answer);

}  // namespace riposte
