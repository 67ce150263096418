#pragma once

#include "resolver/actions/card_action.hpp"
#include "resolver/mechanics/evaluate.hpp"

namespace riposte::actions {

struct CreateCard final : CardDelivery {
  static constexpr std::string_view kName = "create_card";
  static constexpr std::string_view kDoc =
      "Makes a new card of a skill, or copies of cards with their ranks and fields.";

  const Skill* skill = nullptr;
  std::optional<CardSelector> copy;
  WholeFormula rank{1};

  void describe(auto& field) {
    field.optional("skill", skill, "The skill of a new card.");
    field.optional("rank", whole(rank, 1), "Its rank. Default: 1.", field.scope().with_target());
    field.optional("copy", copy, "The cards to copy, in place of `skill`.", field.scope().with_target());
    field.check(field.has("skill") != field.has("copy"), "", "give either 'skill' or 'copy'");
    field.check(!copy || !field.has("rank"), "rank", "a copy has the rank of its card");
    field.required("into", into, "The pile.");
    field.optional("count", hits, "How many times, up to 1,000. Default: 1.");
    describe_delivery(field);
  }

  void apply(Battle& battle, const Context& context) const {
    std::vector<CardId> made;
    const auto make = [&](const Card& model) {
      const CardId card = create_card(battle, context, model, {context.target(), into, at}, pointer);
      if (card != CardId::kNone) made.push_back(card);
    };
    if (copy) {
      for (const CardId card : select_cards(battle, *copy, context)) make(battle.cards[card]);
    } else {
      make({.skill = skill, .rank = evaluate_whole(battle, rank, context)});
    }
    run_for_each_card(battle, context, made, then);
  }

  Effects effects() const override {
    return {.events = mask_of(EventType::kCardCreated, EventType::kCardChanged), .nested = {&then}};
  }
};

}  // namespace riposte::actions
