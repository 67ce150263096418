#include "resolver/mechanics/specialise.hpp"

#include "resolver/formula/optimiser.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/state/dry_run.hpp"

namespace riposte {
namespace {

/// What an instruction gives now, unless it takes work, as a quantity that follows the battle does.
std::optional<Instruction> value_now(Battle& battle, const Instruction& read, std::span<const Instruction> operands,
                                     const Context& context) {
  std::array<Instruction, 4> program;
  *std::ranges::copy(operands, program.begin()).out = read;
  const WorkBudget budget{battle, work::kUnlimited};
  const Fixed value = interpret(battle, context, Formula{}, kZero, program.data());
  if (battle.work_left != work::kUnlimited) return std::nullopt;
  return Instruction{.op = Op::kConstant, .constant = value};
}

bool reads_tags(const Instruction& read) {
  const bool looks_up_a_unit = (read.op == Op::kTableOfOne || read.op == Op::kTableOfTwo) && read.constant;
  return looks_up_a_unit || read.op == Op::kUnitHasTag || read.op == Op::kUnitHasTagOnTop;
}

std::optional<Instruction> substitute(Battle& battle, const Instruction& read, std::span<const Instruction> operands,
                                      const Context& context) {
  if (battle.rules->vocabulary.buffs_give_tags && reads_tags(read)) return std::nullopt;
  if (may_be_fixed_for_a_skill(read.op)) return value_now(battle, read, operands, context);
  Specialisations& known = *battle.specialisations;
  const UnitId unit = context[read.who];
  if (!may_be_fixed_for_a_unit(read.op) || read.who > Who::kTarget || !known.rely_on_unit(unit)) return std::nullopt;
  if (read.op == Op::kVariable) {
    const auto place = &battle.variable(unit, static_cast<VariableId>(read.index)) - battle.variables.data();
    return Instruction{.op = Op::kVariableAt, .index = static_cast<std::uint32_t>(place)};
  }
  if (read.op == Op::kQuantity &&
      !known.rely_on_quantity(battle.cache.place_of(unit, static_cast<Quantity>(read.index))))
    return std::nullopt;
  return value_now(battle, read, operands, context);
}

}  // namespace

void specialise(Battle& battle, const Formula& formula, const Formula* stages, const Context& context) {
  Context bare = Context::of(context.self());
  bare[Who::kTarget] = context.target();
  bare.skill = context.skill;
  const auto in_this_context = [&](const Instruction& read, std::span<const Instruction> operands) {
    return substitute(battle, read, operands, bare);
  };
  const Knowledge knowledge{in_this_context, battle.rules->ledger.reads_breakdowns};
  battle.specialisations->keep(battle.specialisations->key_of(formula, stages, context),
                               optimised(stages != nullptr ? code_through(*stages, formula) : formula.code, knowledge));
}

}  // namespace riposte
