#pragma once

#include "resolver/log/result.hpp"

namespace riposte {

struct Battle;

/// The result of a battle as it stands. It takes the battle's log.
Result take_result(Battle&& battle);

}  // namespace riposte
