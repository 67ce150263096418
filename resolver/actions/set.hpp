#pragma once

#include "resolver/mechanics/attributes.hpp"
#include "resolver/mechanics/caps.hpp"
#include "resolver/mechanics/evaluate.hpp"

namespace riposte::actions {

struct Set final : Action {
  static constexpr std::string_view kName = "set";
  static constexpr std::string_view kDoc =
      "Changes one of this buff's `values`. It runs even while the bearer is dying.";

  BuffValue value;
  Formula amount;

  void describe(auto& field) {
    field.required("value", value, "Its name.");
    field.required("amount", amount, "What it becomes.");
    describe_once(field);
  }

  void apply(Battle& battle, const Context& context) const {
    const Instance& instance = battle.instances[context.instance];
    count_change(battle, context.instance);
    battle.cells[instance.cells + value.index] = evaluate(battle, amount, context);
    invalidate_modified(battle, context.instance);
    settle_caps(battle, context.cause);
  }

  Effects effects() const override { return {}; }
};

}  // namespace riposte::actions
