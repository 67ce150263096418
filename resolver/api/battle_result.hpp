#pragma once

#include "resolver/log/result.hpp"

namespace riposte {

struct Battle;

/// Brings all but the log and the digest up to date. The events before `first_new` are in the tallies already.
void update_result(Battle& battle, Result& result, std::size_t first_new);

/// The result of a battle as it stands. It takes the battle's log.
Result take_result(Battle&& battle);

}  // namespace riposte
