#pragma once

#include <span>

#include "resolver/json/json.hpp"

namespace riposte::test {

/// Follows the log of a request whose encounter, with a grid, is written in place. Throws std::runtime_error at an
/// event after which a living unit on the field is off the floor or shares its cell, at a walk, push or pull that jumps
/// or passes through a wall or a unit that it may not, at a move onto terrain that is not passable, and at a walk that
/// costs too much. `move`, `cost` and `passable` must be constants, and `pass_through` absent or `allies`.
void check_positions(const Json& request, std::span<const Json> events);

}  // namespace riposte::test
