#pragma once

#include "resolver/api/game.hpp"

namespace riposte {

/// Plays the choices that are due from sides on `search`, as commands, until the battle is over or waits only for
/// players. Nothing else makes a game search, so playing its commands again never does.
void search_on(Game& game);

/// A battle with no commands so far, played to its end by the search for the sides that have it, and by auto-play for
/// any other.
Game searched_out(Request request, std::uint64_t seed);

}  // namespace riposte
