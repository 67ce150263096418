#pragma once

#include <string>
#include <string_view>

#include "resolver/core/limits.hpp"
#include "resolver/core/text.hpp"
#include "resolver/json/faults.hpp"

namespace riposte {

/// Throws InvalidInput if a name from a path is too long to store. `what` is such as "an arena's name".
inline void check_name_length(std::string_view what, std::string_view name) {
  if (character_count(name) <= limits::kIdLength) return;
  throw InvalidInput("", std::string{what} + " has 1 to " + std::to_string(limits::kIdLength) + " characters");
}

}  // namespace riposte
