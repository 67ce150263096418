#pragma once

#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/threat.hpp"

namespace riposte::actions {

struct Threaten final : Action {
  static constexpr std::string_view kName = "threat";
  static constexpr std::string_view kDoc =
      "Changes how much a unit minds the source, or with `forget` clears its whole table.";

  Formula amount;
  bool forget = false;

  void describe(auto& field) {
    field.optional("amount", amount, "The change. A total is at least 0.", field.scope().with_target());
    field.optional("forget", forget, "The table is cleared first.");
    field.check(forget || field.has("amount"), "", "give 'amount' or 'forget'");
    describe_each(field);
  }

  void apply(Battle& battle, const Context& context) const {
    const Fixed change = evaluate(battle, amount, context);
    if (forget) battle.extras_of(context.target()).threat.clear();
    const Fixed total = add_threat(battle, context.target(), context.source, change);
    Event& event = begin_event(battle, EventType::kThreat, context);
    event.target = context.target();
    event.numbers = {change, total, Fixed::from_bool(forget)};
    publish(battle);
  }

  Effects effects() const override { return {.events = mask_of(EventType::kThreat)}; }
};

}  // namespace riposte::actions
