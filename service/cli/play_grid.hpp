#pragma once

#include <string>
#include <string_view>

#include "resolver/api/game.hpp"

namespace riposte::play {

/// The grid with its terrain and units, and a legend; nothing without one. It marks where `walker` may walk in answer
/// to `question`, which is null once the battle is over. With no `walker`, that is the first unit that may.
std::string grid_text(Game& game, const Json& question, std::string_view walker = {});

}  // namespace riposte::play
