#pragma once

#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/health.hpp"

namespace riposte::actions {

struct ChangeResource final : Action {
  static constexpr std::string_view kName = "resource";
  static constexpr std::string_view kDoc = "Adds to a resource, or takes from it.";

  ResourceId resource = ResourceId::kNone;
  Formula amount;

  void describe(auto& field) {
    field.required("resource", resource, "Which.");
    field.required("amount", amount, "The change; negative takes away.", field.scope().with_target());
    describe_each(field);
  }
  void apply(Battle& battle, const Context& context) const {
    change_resource(battle, context, resource, evaluate(battle, amount, context));
  }
  Effects effects() const override { return {.events = mask_of(EventType::kResource)}; }
};

}  // namespace riposte::actions
