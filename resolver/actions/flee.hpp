#pragma once

#include "resolver/mechanics/roster.hpp"

namespace riposte::actions {

struct Flee final : Action {
  static constexpr std::string_view kName = "flee";
  static constexpr std::string_view kDoc =
      "A unit leaves the battle for good. A side whose last unit flees loses, with the reason `fled`.";

  void describe(auto& field) { describe_each(field); }
  void apply(Battle& battle, const Context& context) const {
    leave(battle, context, context.target(), Place::kGone, word("fled"));
  }
  Effects effects() const override { return {.events = mask_of(EventType::kLeave)}; }
};

}  // namespace riposte::actions
