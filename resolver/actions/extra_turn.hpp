#pragma once

#include "resolver/mechanics/turns.hpp"

namespace riposte::actions {

struct ExtraTurn final : Action {
  static constexpr std::string_view kName = "extra_turn";
  static constexpr std::string_view kDoc =
      "Gives a unit a turn before the next one in the order, up to `battle.max_extra_turns` in a round.";

  void describe(auto& field) { describe_each(field); }
  void apply(Battle& battle, const Context& context) const { grant_extra_turn(battle, context, pointer); }
  Effects effects() const override { return {.events = mask_of(EventType::kExtraTurn)}; }
};

}  // namespace riposte::actions
