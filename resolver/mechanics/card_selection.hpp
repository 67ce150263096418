#pragma once

#include "resolver/state/battle.hpp"

namespace riposte {

/// The cards that a selector may pick among. They are those of the context's target, unless it says whose.
std::vector<CardId> find_cards(Battle& battle, const CardSelector& selector, const Context& context);

/// Keeps so many of them, by the selector's ranking or its dice.
void choose_cards(Battle& battle, const CardSelector& selector, Context context, std::vector<CardId>& cards,
                  std::size_t count);

std::vector<CardId> select_cards(Battle& battle, const CardSelector& selector, const Context& context);

/// Starts `actions` once for each card, in order, with that card as `card`. The stack's frames may move.
void run_for_each_card(Battle& battle, Context context, std::span<const CardId> cards, const ActionList& actions);

}  // namespace riposte
