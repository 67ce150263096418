#pragma once

#include "resolver/mechanics/triggers.hpp"

namespace riposte::actions {

struct RepeatTrigger final : Action {
  static constexpr std::string_view kName = "repeat_trigger";
  static constexpr std::string_view kDoc =
      "In a trigger on `trigger`: [runs again](mechanics.md#running-triggers) the trigger that it heard, for the same "
      "event.";

  void describe(auto& field) {
    const Scope& scope = field.scope();
    field.check(scope.anywhere || (scope.event != nullptr && scope.event->type == EventType::kTrigger), "",
                R"(only a trigger with "on": "trigger" has one to repeat)");
    describe_once(field);
  }

  void apply(Battle& battle, const Context& context) const { repeat_trigger(battle, context); }

  Effects effects() const override { return {}; }
};

}  // namespace riposte::actions
