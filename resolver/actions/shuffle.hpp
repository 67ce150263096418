#pragma once

#include "resolver/actions/card_action.hpp"

namespace riposte::actions {

struct Shuffle final : CardAction {
  static constexpr std::string_view kName = "shuffle";
  static constexpr std::string_view kDoc = "Puts a pile in a random order.";

  PileId pile = PileId::kNone;
  PileId from = PileId::kNone;

  void describe(auto& field) {
    field.required("pile", pile, "Which.");
    field.optional("from", from, "Another pile, whose cards are shuffled in as far as there is room.");
    describe_holders(field);
  }
  void apply(Battle& battle, const Context& context) const {
    shuffle_pile(battle, context, context.target(), pile, from);
  }
  Effects effects() const override { return {.events = mask_of(EventType::kShuffle)}; }
};

}  // namespace riposte::actions
