#pragma once

#include "resolver/scheduler/behaviour.hpp"

// Units that choose an act ahead of time, log it, and keep to it.
namespace riposte {

/// For a turn that is about to start. Its unit chooses if it has not, and so do its enemies.
void show_intents_before_turn(Battle& battle, UnitId actor);

/// After a queued step. Stale intents are chosen anew, and so are those that a choice to come should know of.
void show_intents_after_step(Battle& battle);

/// The act of a unit that shows its intent, and is neither stunned nor busy.
ActResult follow_intent(Battle& battle, UnitId id, Seq turn_start);

}  // namespace riposte
