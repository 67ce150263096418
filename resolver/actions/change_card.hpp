#pragma once

#include "resolver/actions/card_action.hpp"
#include "resolver/mechanics/evaluate.hpp"

namespace riposte::actions {

struct ChangeCard final : CardAction {
  static constexpr std::string_view kName = "change_card";
  static constexpr std::string_view kDoc =
      "Gives cards another rank, or numbers of their own, for the rest of the battle.";

  CardSelector cards;
  std::optional<Formula> rank;
  Entries<FieldId, Formula> fields;

  void describe(auto& field) {
    const Scope of_card = field.scope().with_target().with_card();
    field.required("cards", cards, "Which.", field.scope().with_target());
    field.optional("rank", rank, "What each one's rank becomes. `card` is that card.", of_card);
    field.optional("fields", fields, "What its fields become. All are worked out before any changes.", of_card);
    field.check(field.has("rank") || field.has("fields"), "", "give 'rank', 'fields' or both");
    describe_holders(field);
  }

  void apply(Battle& battle, const Context& context) const {
    Context of_card = context;
    std::vector<std::pair<FieldId, Fixed>> changes;
    for (const CardId card : select_cards(battle, cards, context)) {
      of_card.card = card;
      changes.clear();
      if (rank) changes.emplace_back(FieldId::kNone, Fixed::from_whole(evaluate_count(battle, *rank, of_card)));
      for (const auto& [field, formula] : fields) changes.emplace_back(field, evaluate(battle, formula, of_card));
      battle.spend_work(work::kAction);
      for (const auto& [field, value] : changes) change_card(battle, context, card, field, value);
    }
  }

  Effects effects() const override { return {.events = mask_of(EventType::kCardChanged), .lands_on_to = false}; }
};

}  // namespace riposte::actions
