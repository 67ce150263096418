#pragma once

#include "resolver/actions/card_action.hpp"
#include "resolver/mechanics/evaluate.hpp"

namespace riposte::actions {

struct Draw final : CardDelivery {
  static constexpr std::string_view kName = "draw";
  static constexpr std::string_view kDoc =
      "Moves a pile's top card to another, one card at a time. An empty pile first takes its `refill`.";

  PileId from = PileId::kNone;
  ActionList otherwise;

  void describe(auto& field) {
    field.required("from", from, "The pile to draw from.");
    field.required("into", into, "The pile to draw into.");
    field.optional("count", hits, "How many cards, up to 1,000. Default: 1.");
    field.optional("else", otherwise, "Runs for each card that is not there to draw. It keeps the default `to`.");
    describe_delivery(field);
  }

  void apply(Battle& battle, const Context& context) const {
    const CardId card = top_card(battle, context, context.target(), from);
    if (card == CardId::kNone) return battle.stack.push_branch(context, otherwise);
    move_card(battle, context, card, {context.target(), into, at});
    run_for_each_card(battle, context, {&card, 1}, then);
  }

  Effects effects() const override {
    return {.events = mask_of(EventType::kCardMoved, EventType::kShuffle), .nested = {&then, &otherwise}};
  }
};

}  // namespace riposte::actions
