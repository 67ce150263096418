#pragma once

#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/joining.hpp"
#include "resolver/mechanics/lines.hpp"
#include "resolver/mechanics/roster.hpp"

namespace riposte::actions {

struct Reposition final : Action {
  static constexpr std::string_view kName = "reposition";
  static constexpr std::string_view kDoc =
      "Moves a unit to another row or slot. Whoever stands there takes its old position. In a line, the others shift "
      "instead.";

  std::optional<Formula> row;
  std::optional<Formula> slot;

  void describe(auto& field) {
    field.optional("row", row, "Default: its own.", field.scope().with_target());
    field.optional("slot", slot, "Default: the first that is free in the new row, or the back of the new line.",
                   field.scope().with_target());
    field.check(field.has("row") || field.has("slot"), "", "give 'row', 'slot' or both");
    describe_each(field);
  }

  void apply(Battle& battle, const Context& context) const {
    battle.spend_work(work::of(battle.units.size()));
    const Unit& unit = battle.units[context.target()];
    const std::int32_t new_row = row ? evaluate_count(battle, *row, context) : unit.row;
    if (!slot && new_row == unit.row) return;
    if (battle.rules->battle.lines)
      return move_in_lines(battle, context, new_row, slot ? evaluate_count(battle, *slot, context) : kBackOfLine);
    reposition(battle, context, new_row,
               slot ? evaluate_count(battle, *slot, context) : free_slot(battle, unit.side, new_row));
  }

  Effects effects() const override { return {.events = mask_of(EventType::kReposition), .lands_on_to = false}; }
};

}  // namespace riposte::actions
