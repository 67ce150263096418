#pragma once

#include <optional>
#include <string>

#include "resolver/log/log.hpp"

namespace riposte {

/// How a unit came to die, as JSON, from the log alone: its last death, or the one at `seq`. Throws a Problem with
/// status 404 when there is no such death.
std::string death_recap(const Log& log, UnitId unit, std::optional<std::int64_t> seq);

}  // namespace riposte
