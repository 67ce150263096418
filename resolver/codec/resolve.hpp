#pragma once

#include <cstdint>

#include "resolver/codec/request_reader.hpp"
#include "resolver/log/result.hpp"

namespace riposte {

/// Plays a battle to its end. The same request and seed give the same result everywhere.
Result resolve(const Request& request, std::uint64_t seed);

}  // namespace riposte
