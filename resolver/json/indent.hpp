#pragma once

#include <string>

#include "resolver/json/json.hpp"

namespace riposte {

/// JSON text for a file that people read and compare: indented, with short values on one line.
std::string indented(const Json& json);

}  // namespace riposte
