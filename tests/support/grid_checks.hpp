#pragma once

#include <span>

#include "resolver/json/json.hpp"

namespace riposte::test {

/// Follows a log on the grid of these rows. Throws std::runtime_error at an event after which a living unit on the
/// field is off the floor or shares its cell, and at a walk, push or pull that jumps or passes through a wall or a
/// unit.
void check_positions(const Json& rows, std::span<const Json> events);

}  // namespace riposte::test
