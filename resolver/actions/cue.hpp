#pragma once

#include "resolver/mechanics/events.hpp"

namespace riposte::actions {

struct Cue final : Action {
  static constexpr std::string_view kName = "cue";
  static constexpr std::string_view kDoc =
      "Logs a named effect or sound for the client. Nothing can hear it, and it changes nothing.";

  Symbol name = Symbol::kNone;

  void describe(auto& field) {
    reach = Reach::kEachLivingOrDying;
    field.required("name", name, "The client's own name for it.");
    describe_each(field);
  }

  void apply(Battle& battle, const Context& context) const {
    Event& event = begin_event(battle, EventType::kCue, context);
    event.target = context.target();
    event.names[Event::kWord] = name;
    publish(battle);
  }

  Effects effects() const override { return {}; }
};

}  // namespace riposte::actions
