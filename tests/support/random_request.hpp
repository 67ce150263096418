#pragma once

#include <cstdint>

#include "resolver/json/json.hpp"

namespace riposte::test {

enum class Pieces : std::uint8_t { kCore, kAll };

/// A legal request with a random ruleset inline, and random sides. The same seed gives the same request.
/// With `kAll`, odd seeds are fought on a battlefield.
Json random_request(std::uint64_t seed, Pieces pieces = Pieces::kAll);

}  // namespace riposte::test
