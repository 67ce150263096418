#pragma once

#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/turns.hpp"

namespace riposte::actions {

struct ShiftTurn final : Action {
  static constexpr std::string_view kName = "shift_turn";
  static constexpr std::string_view kDoc = "Delays or advances a unit's next turn.";

  Formula amount;

  void describe(auto& field) {
    field.required("amount", amount,
                   "Positive delays, negative advances: by places among those yet to act in this round, or with a "
                   "gauge by a share of a turn.",
                   field.scope().with_target());
    describe_each(field);
  }
  void apply(Battle& battle, const Context& context) const {
    shift_turn(battle, context, evaluate(battle, amount, context));
  }
  Effects effects() const override { return {.events = mask_of(EventType::kTurnShifted)}; }
};

}  // namespace riposte::actions
