#pragma once

#include <cstdint>

#include "resolver/core/json.hpp"

namespace riposte::test {

/// A legal request with a random ruleset inline, and random sides. The same seed gives the same request.
Json random_request(std::uint64_t seed);

}  // namespace riposte::test
