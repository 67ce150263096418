#pragma once

#include "resolver/battle/battle.hpp"

namespace riposte {

/// Takes any declarations, fixes the order and logs `round_start`.
void start_round(Battle& battle);

/// Finds who is next and logs `turn_start`. False when the round has no more turns.
bool start_turn(Battle& battle);

/// Fills from the bench the positions of those who have died or fled. False if there was none to fill.
bool replace_the_fallen(Battle& battle);

}  // namespace riposte
