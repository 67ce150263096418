#pragma once

#include <optional>

#include "resolver/api/game.hpp"

namespace riposte {

/// Writes what a command is likely to do, as its side may know it: `{"exact", "units": [{"id", "hit", "dies",
/// "hp_change": {"min", "mean", "max"}}]}`. Writes nothing if the command would be refused. It never changes the game.
std::optional<Refusal> write_forecast(JsonWriter& out, Game& game, const Command& command);

}  // namespace riposte
