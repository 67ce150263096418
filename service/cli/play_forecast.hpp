#pragma once

#include <string>

#include "resolver/api/game.hpp"

namespace riposte::play {

/// A line for each unit that the command touches. Throws InvalidInput if it would be refused.
std::string forecast_text(Game& game, const Command& command);

}  // namespace riposte::play
