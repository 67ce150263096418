#pragma once

#include "resolver/json/json.hpp"
#include "tests/support/grammar.hpp"

// Open turns, phases, inputs and cards, for random requests that have the optional mechanics.
namespace riposte::test {

/// Adds alternatives to the grammar.
void add_cards(Grammar& grammar);

/// Gives a request the piles and skills that those alternatives refer to, and its units their cards.
void declare_cards(Json& request, const Grammar& grammar, Dice& dice);

}  // namespace riposte::test
