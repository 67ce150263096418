#pragma once

#include <cstdint>

#include "resolver/json/json.hpp"
#include "resolver/read/request_reader.hpp"

namespace riposte::test {

enum class Pieces : std::uint8_t { kCore, kAll };

/// A legal request with a random ruleset inline, and random sides. The same seed gives the same request.
/// With `kAll`, odd seeds are fought on a battlefield, and three in five have cards, inputs and open turns.
Json random_request(std::uint64_t seed, Pieces pieces = Pieces::kAll);

/// Reads one, with a fortieth of the limit on work, since a rare ruleset runs away.
Request read_random(const Json& request);

/// How many random battles a property test plays: 150, or `RIPOSTE_RANDOM_BATTLES`.
int battles_to_try();

}  // namespace riposte::test
