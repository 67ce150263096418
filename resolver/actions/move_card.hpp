#pragma once

#include "resolver/actions/card_action.hpp"

namespace riposte::actions {

struct MoveCard final : CardDelivery {
  static constexpr std::string_view kName = "move_card";
  static constexpr std::string_view kDoc =
      "Moves cards to a pile: that of the unit in `to`, or with no `to` that of whoever holds each.";

  CardSelector cards;
  bool changes_hands = false;

  void describe(auto& field) {
    field.required("cards", cards, "Which.", field.scope().with_target());
    field.optional("into", into, "The pile. Default: none, and they are gone.");
    changes_hands = field.has("to");
    describe_delivery(field);
  }

  void apply(Battle& battle, const Context& context) const {
    std::vector<CardId> moved;
    for (const CardId card : select_cards(battle, cards, context)) {
      if (move_card(battle, context, card, {changes_hands ? context.target() : battle.cards[card].holder, into, at}))
        moved.push_back(card);
    }
    run_for_each_card(battle, context, moved, then);
  }

  Effects effects() const override {
    return {.events = mask_of(EventType::kCardMoved), .lands_on_to = false, .nested = {&then}};
  }
};

}  // namespace riposte::actions
