#pragma once

#include "resolver/state/battle.hpp"

namespace riposte {

/// Runs one of a formula's programs. Counts only the work that depends on the battle, such as that of its loops.
Fixed interpret(Battle& battle, const Context& context, const Formula& formula, Fixed amount,
                const Instruction* program);

/// For a battle with specialisations, where nothing reads a breakdown: an amount and its type's stages, as one program.
Fixed run_through_stages(Battle& battle, const Context& context, const Formula& amount, const Formula& stages);

/// For one that is not a constant. `amount` is what a damage type's stages start with. It takes the program that the
/// battle's specialisations have for it, or will have if it is run often.
Fixed run_formula(Battle& battle, const Context& context, const Formula& formula, Fixed amount = {});

/// May roll dice and log warnings, so hold no reference into the log across it.
[[gnu::always_inline]] inline Fixed evaluate(Battle& battle, const Formula& formula, const Context& context) {
  return usually(!formula.is_constant()) ? run_formula(battle, context, formula) : formula.constant;
}

[[gnu::always_inline]] inline bool holds(Battle& battle, const Formula& formula, const Context& context) {
  return evaluate(battle, formula, context) != kZero;
}

/// Rounded, and no less than 0.
inline Fixed evaluate_amount(Battle& battle, const Formula& formula, const Context& context) {
  return round(std::max(evaluate(battle, formula, context), kZero));
}

/// Rounded, from 1 to the limit on counts.
inline std::int32_t evaluate_count(Battle& battle, const Formula& formula, const Context& context) {
  return static_cast<std::int32_t>(
      std::clamp<std::int64_t>(round(evaluate(battle, formula, context)).whole(), 1, limits::kCount));
}

inline std::int32_t evaluate_whole(Battle& battle, const WholeFormula& whole, const Context& context) {
  if (rarely(whole.formula != nullptr)) return whole.bounded(run_formula(battle, context, *whole.formula));
  return whole.value;
}

/// A number of cells: cut down to a whole one, from 0 to the longest reach.
inline int evaluate_cells(Battle& battle, const Formula& formula, const Context& context) {
  const Fixed cells = clamp(evaluate(battle, formula, context), kZero, Fixed::from_whole(limits::kLongestReach));
  return static_cast<int>(static_cast<std::uint32_t>(cells.micros) / std::uint32_t{Fixed::kScale});
}

/// Nowhere when it is off any grid.
inline GridCell evaluate_cell(Battle& battle, const CellFormula& formula, const Context& context) {
  const std::int64_t x = round(evaluate(battle, formula.x, context)).whole();
  const std::int64_t y = round(evaluate(battle, formula.y, context)).whole();
  return std::min(x, y) >= 0 && std::max(x, y) < limits::kGridSide ? GridCell::at(x, y) : GridCell{};
}

}  // namespace riposte
