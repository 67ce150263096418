#pragma once

#include "resolver/state/battle.hpp"

// The turns of a side's phase, which are all open at once. One at a time is made the queue's own, to act in.
namespace riposte {

/// Whether durations, cooldowns and lifetimes count this turn.
inline bool counts_down(const Battle& battle, const Turn& turn) {
  return usually(!turn.is_extra_turn) || battle.rules->battle.extra_turns_count_down;
}

/// Marks the turns of those who have died or left as lost. Says whether any turn still has an act to come.
bool has_open_turns(Battle& battle);

/// The open turns of the units that have a choice to make, one for each.
std::vector<Turn*> turns_with_a_choice(Battle& battle);

/// That of the unit that is named, or else the first with a choice, or else the first that is open. One must be.
Turn& first_open_turn(Battle& battle, UnitId named = UnitId::kNone);

/// The turn whose act comes now, as its player has answered. Null if the player has ended the phase instead.
Turn* turn_to_act_in(Battle& battle);

}  // namespace riposte
