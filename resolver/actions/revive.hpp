#pragma once

#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/health.hpp"

namespace riposte::actions {

struct Revive final : Action {
  static constexpr std::string_view kName = "revive";
  static constexpr std::string_view kDoc = "Brings a dead unit back, without the buffs that death takes.";

  Formula amount;

  void describe(auto& field) {
    reach = Reach::kEachDead;
    field.required("amount", amount, "The HP that it returns with, at least 1.", field.scope().with_target());
    describe_each(field);
  }
  void apply(Battle& battle, const Context& context) const {
    revive(battle, context, evaluate(battle, amount, context));
  }
  Effects effects() const override { return {.events = mask_of(EventType::kRevive, EventType::kBuffRemoved)}; }
};

}  // namespace riposte::actions
