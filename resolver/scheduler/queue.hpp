#pragma once

#include <functional>

#include "resolver/state/battle.hpp"

namespace riposte {

/// A battle before its first step. The setup must outlive it.
Battle new_battle(const Setup& setup, const Dice& dice, const Bounds& bounds = {});

/// Runs queued steps until the battle is over, or waits for an answer.
void run(Battle& battle);

/// Takes the next queued step, unless it waits for an answer. Says whether it did.
bool run_one_step(Battle& battle);

/// Takes a step that is not in the queue, with all its reactions. Open questions are dropped.
void run_aside(Battle& battle, const std::function<void()>& step);

}  // namespace riposte
