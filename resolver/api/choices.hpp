#pragma once

#include "resolver/api/game.hpp"
#include "resolver/state/battle.hpp"

// A question as JSON, and a command as its answer. Both follow from the same options, so they agree.
namespace riposte {

using UnitNames = IdVector<UnitId, std::string>;

/// A `viewer` of the other side gets only whose it is, and of which kind.
void write_question(JsonWriter& out, Battle& battle, const UnitNames& names, const Question& question,
                    std::optional<Side> viewer);

/// Changes nothing if it refuses.
std::optional<Refusal> answer_question(Battle& battle, const UnitNames& names, Question& open, const Command& command,
                                       Game::Source source);

}  // namespace riposte
