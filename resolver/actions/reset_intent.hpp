#pragma once

#include "resolver/state/battle.hpp"

namespace riposte::actions {

struct ResetIntent final : Action {
  static constexpr std::string_view kName = "reset_intent";
  static constexpr std::string_view kDoc =
      "A unit that has shown its intent chooses again, when this queued step is over.";

  void describe(auto& field) { describe_each(field); }

  void apply(Battle& battle, const Context& context) const {
    Intent::Stage& stage = battle.extras_of(context.target()).intent.stage;
    if (stage == Intent::Stage::kShown) stage = Intent::Stage::kStale;
  }

  Effects effects() const override { return {}; }
};

}  // namespace riposte::actions
