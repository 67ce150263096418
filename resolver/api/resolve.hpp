#pragma once

#include <cstdint>

#include "resolver/log/result.hpp"
#include "resolver/read/request_reader.hpp"

namespace riposte {

/// Plays a battle to its end. The same request and seed give the same result everywhere. A request with no `commands`
/// is played on auto, but for a side on `search`. Throws InvalidInput if it has commands that are illegal or too few.
Result resolve(const Request& request, std::uint64_t seed);

}  // namespace riposte
