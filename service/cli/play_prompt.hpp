#pragma once

#include <functional>

#include "service/cli/play_table.hpp"

namespace riposte::play {

/// Plays from standard input until the battle or the input ends. `save`, if set, is called at each choice and at the
/// end. A wrong line is asked again on a terminal; in a script it throws BadInput.
void run_prompt(PlayTable& table, const std::function<void()>& save);

}  // namespace riposte::play
