#pragma once

#include <string>

#include "resolver/log/log.hpp"

namespace riposte {

/// SHA-256, in hex, of a line for each of the first `count` events. docs/determinism.md specifies the lines, which are
/// frozen.
std::string digest_of(const Log& log, std::size_t count);

inline std::string digest_of(const Log& log) { return digest_of(log, log.events.size()); }

}  // namespace riposte
