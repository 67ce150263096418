#pragma once

#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/movement.hpp"

namespace riposte::actions {

struct Push final : Action {
  static constexpr std::string_view kName = "push";
  static constexpr std::string_view kDoc =
      "Moves a unit along a row or a column, away from the source or toward it. A wall, a unit or terrain that is "
      "not passable for it logs `collide`.";

  Formula cells;

  void describe(auto& field) {
    field.required("cells", cells, "How far. Negative pulls.", field.scope().with_target());
    describe_each(field);
  }

  void apply(Battle& battle, const Context& context) const {
    const std::int64_t count = round(evaluate(battle, cells, context)).whole();
    push(battle, context,
         static_cast<int>(std::clamp<std::int64_t>(count, -limits::kLongestReach, limits::kLongestReach)));
  }

  Effects effects() const override {
    return {.events = mask_of(EventType::kMove, EventType::kCollide), .pushes = &cells};
  }
};

}  // namespace riposte::actions
