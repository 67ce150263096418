#pragma once

#include "resolver/json/json.hpp"
#include "tests/support/grammar.hpp"

// The optional mechanics, for random requests.
namespace riposte::test {

/// Adds alternatives to the core's grammar.
void add_mechanics(Grammar& grammar);

/// Gives a ruleset the definitions that those alternatives refer to, and a random turn flow.
void declare_mechanics(Json& ruleset, const Grammar& grammar, Dice& dice);

}  // namespace riposte::test
