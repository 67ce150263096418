#pragma once

#include <string>

#include "resolver/log/log.hpp"

namespace riposte {

/// SHA-256, in hex, of a line for each event. docs/client/determinism.md specifies the lines, which are frozen.
std::string digest_of(const Log& log);

/// From round 1: the digest of the log up to the last event of that round.
std::vector<std::string> round_digests_of(const Log& log);

}  // namespace riposte
