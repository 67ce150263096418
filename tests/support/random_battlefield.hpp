#pragma once

#include "resolver/json/json.hpp"
#include "tests/support/grammar.hpp"

// Timing, space, projectiles, behaviours and dungeons, for random requests.
namespace riposte::test {

/// Adds alternatives to a grammar that has the mechanics.
void add_battlefield(Grammar& grammar);

/// Gives a request an encounter, its ruleset the definitions that those alternatives refer to, and its units their
/// cells, behaviours and rewards.
void declare_battlefield(Json& request, const Grammar& grammar, Dice& dice);

}  // namespace riposte::test
