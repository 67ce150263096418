#pragma once

#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/movement.hpp"

namespace riposte::actions {

struct Teleport final : Action {
  static constexpr std::string_view kName = "teleport";
  static constexpr std::string_view kDoc = "Puts a unit on a cell, or on the nearest that is free and passable for it.";

  std::optional<CellFormula> at;

  void describe(auto& field) {
    field.optional("at", at, "Default: the cell that the skill is aimed at.", field.scope().with_target());
    field.check(at || field.scope().skill, "at", "'at' is required outside a skill");
    describe_each(field);
  }
  void apply(Battle& battle, const Context& context) const {
    teleport(battle, context, at ? evaluate_cell(battle, *at, context) : context.aim);
  }
  Effects effects() const override { return {.events = mask_of(EventType::kMove)}; }
};

}  // namespace riposte::actions
