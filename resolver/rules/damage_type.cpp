#include "resolver/rules/damage_type.hpp"

#include "resolver/core/work.hpp"
#include "resolver/formula/optimiser.hpp"
#include "resolver/log/event.hpp"

namespace riposte {
namespace {

void append_formula(std::vector<Instruction>& code, const Formula& formula) {
  if (formula.is_constant()) return code.push_back({.op = Op::kConstant, .constant = formula.constant});
  for (Instruction one : std::span{formula.code}.first(formula.code.size() - 1)) {
    if (one.op == Op::kEventNumber && one.index == Event::kAmount) one.op = Op::kAmountSoFar;
    if (one.op == Op::kEventStage) one = {.op = Op::kPassedStage, .constant = {one.index}};
    code.push_back(one);
  }
}

/// Between stages, the amount so far is on top of the stack.
void append_stage(std::vector<Instruction>& code, const Stage& stage) {
  std::vector<Instruction> body;
  append_formula(body, stage.amount);
  if (body.front().op == Op::kAmountSoFar) body.erase(body.begin());
  body.push_back({.op = Op::kEndStage, .constant = as_operand(stage.amount.pointer)});
  body.push_back({.op = Op::kRecordStage, .index = static_cast<std::uint32_t>(stage.name.symbol)});

  append_formula(code, stage.condition);
  code.push_back({.op = Op::kWarn, .constant = as_operand(stage.condition.pointer)});
  code.push_back({.op = Op::kJumpUnless, .index = static_cast<std::uint32_t>(body.size())});
  code.insert(code.end(), body.begin(), body.end());
}

}  // namespace

void DamageType::join_stages(const Symbols& symbols) {
  for (const Stage& stage : stages) {
    append_stage(passage.code, stage);
    passage.work += work::of_entry(symbols.text(stage.name.symbol).size());
    for (const Formula* formula : {&stage.condition, &stage.amount}) {
      const auto scans = std::ranges::count(formula->code, Op::kEventStage, &Instruction::op);
      passage.work += formula->work + work::of(scans, work::of_scan(stages.size()));
    }
  }
  passage.code.push_back({.op = Op::kReturn});
  optimise(passage);
}

std::vector<Instruction> code_through(const Formula& passage, const Formula& amount) {
  std::vector<Instruction> code{amount.code};
  if (amount.is_constant()) code = {{.op = Op::kConstant, .constant = amount.constant}, {}};
  code.back() = {.op = Op::kEndStage, .constant = as_operand(amount.pointer)};
  code.insert(code.end(), passage.code.begin(), passage.code.end());
  return code;
}

}  // namespace riposte
