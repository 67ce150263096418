#pragma once

#include <string>

namespace riposte {

struct Battle;

/// For a battle that is over: a JSON object with whichever of `score`, `results`, `rewards` and `survivors` its rules
/// call for, or nothing. It has dice and a limit on work of its own, and leaves the battle as it was.
std::string spoils_of(Battle& battle);

}  // namespace riposte
