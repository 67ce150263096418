#pragma once

#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/health.hpp"

namespace riposte::actions {

struct Heal final : Action {
  static constexpr std::string_view kName = "heal";
  static constexpr std::string_view kDoc = "Restores HP.";

  Formula amount;

  void describe(auto& field) {
    field.required("amount", amount, "HP to restore, up to the maximum.", field.scope().with_target());
    describe_each(field);
  }
  void apply(Battle& battle, const Context& context) const { heal(battle, context, evaluate(battle, amount, context)); }
  Effects effects() const override { return {.events = mask_of(EventType::kHeal)}; }
};

}  // namespace riposte::actions
