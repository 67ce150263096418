#pragma once

#include "resolver/mechanics/interrupts.hpp"

namespace riposte::actions {

struct Interrupt final : Action {
  static constexpr std::string_view kName = "interrupt";
  static constexpr std::string_view kDoc = "Stops a unit's wind-up or channel.";

  Fixed priority = kOne;

  void describe(auto& field) {
    field.optional("priority", priority, "It must be above what the skill `resists`. Default: 1.");
    describe_each(field);
  }
  void apply(Battle& battle, const Context& context) const {
    interrupt_skill(battle, context, context.target(), priority);
  }
  Effects effects() const override { return {.events = mask_of(EventType::kInterrupt)}; }
};

}  // namespace riposte::actions
