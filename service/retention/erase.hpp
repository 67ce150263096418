#pragma once

#include <string>
#include <vector>

#include "service/app/app.hpp"

namespace riposte {

struct ErasureOrder {
  /// The game's own id.
  std::string player;
  /// The keys of tags that are never about players, such as a stage's number that may equal an id.
  std::vector<std::string> kept_tags;
  bool dry_run = false;
};

/// Puts `[erased]` wherever the id is kept, and gives the JSON that counts the places. It works in small commits, and
/// running it again finishes what a failure left. Throws InvalidInput.
std::string erase_player(App& app, const ErasureOrder& order);

}  // namespace riposte
