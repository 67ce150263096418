#pragma once

#include "resolver/battle/battle.hpp"

namespace riposte {

/// A battle before its first step. The setup must outlive it.
Battle new_battle(const Setup& setup, const Dice& dice);

/// Runs queued steps until the battle is over.
void run(Battle& battle);

}  // namespace riposte
