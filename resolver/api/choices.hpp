#pragma once

#include "resolver/api/game.hpp"
#include "resolver/state/battle.hpp"

// A question as JSON, and a command as its answer. Both follow from the same options, so they agree.
namespace riposte {

using UnitNames = IdVector<UnitId, std::string>;

void write_question(JsonWriter& out, Battle& battle, const UnitNames& names, const Question& question);

/// Changes nothing if it refuses.
std::optional<Refusal> answer_question(Battle& battle, const UnitNames& names, Question& open, const Command& command,
                                       Game::Source source);

}  // namespace riposte
