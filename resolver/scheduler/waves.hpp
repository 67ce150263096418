#pragma once

#include "resolver/state/battle.hpp"

namespace riposte {

/// Ends the buffs that do not outlast a wave, and brings on the encounter's next wave.
void start_wave(Battle& battle);

/// Brings back, at home, those whose time to respawn has come.
void respawn_the_dead(Battle& battle);

}  // namespace riposte
