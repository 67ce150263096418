#pragma once

#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/health.hpp"

namespace riposte::actions {

struct SetVariable final : Action {
  static constexpr std::string_view kName = "set_variable";
  static constexpr std::string_view kDoc =
      "Changes a variable of a unit, of its side or of the battle, once for each unit in `to`.";

  VariableId variable = VariableId::kNone;
  Formula amount;
  bool adds = false;

  void describe(auto& field) {
    reach = Reach::kEachLivingOrDying;
    field.required("variable", variable, "Which.");
    field.optional("amount", amount, "What it becomes.", field.scope().with_target());
    field.optional("add", amount, "What is added to it.", field.scope().with_target());
    adds = field.has("add");
    field.check(adds != field.has("amount"), "", "give either 'amount' or 'add'");
    describe_each(field);
  }

  void apply(Battle& battle, const Context& context) const {
    const Fixed value = evaluate(battle, amount, context);
    set_variable(battle, context, variable, adds ? battle.variable(context.target(), variable) + value : value);
  }

  Effects effects() const override { return {.events = mask_of(EventType::kVariable)}; }
};

}  // namespace riposte::actions
