#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "resolver/core/fixed.hpp"

namespace riposte {

/// One value of a table that people read: nothing, a number or UTF-8 text.
using Cell = std::variant<std::monostate, std::int64_t, double, Fixed, std::string>;

inline Cell text_or_nothing(const std::string& text) { return text.empty() ? Cell{} : Cell{text}; }

}  // namespace riposte
