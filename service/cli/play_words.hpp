#pragma once

#include <span>
#include <string>
#include <vector>

#include "resolver/api/game.hpp"

// What a player types. Each of these throws InvalidInput.
namespace riposte::play {

using Words = std::span<const std::string>;

/// Splits at spaces, but not within double quotes.
std::vector<std::string> words_of(const std::string& line);

/// An option by name or number, followed by targets or a cell.
Command read_choice(Words words, const Json& question);

Command read_json_command(const Json& json);

/// The words after a game master's command.
Game::Adjustment read_adjustment(Game::Adjustment::Kind kind, Words words);

}  // namespace riposte::play
