#include "resolver/rules/damage_type.hpp"

#include "resolver/core/work.hpp"
#include "resolver/formula/optimiser.hpp"
#include "resolver/log/event.hpp"

namespace riposte {
namespace {

/// Its code without the return, to be one of several in a program.
std::vector<Instruction> part_for(const Formula& formula) {
  if (formula.is_constant()) return {{.op = Op::kConstant, .constant = formula.constant}};
  std::vector<Instruction> part{formula.code.begin(), formula.code.end() - 1};
  for (Instruction& one : part) {
    if (may_warn(one.op)) one.index = static_cast<std::uint32_t>(formula.pointer);
  }
  return part;
}

bool reads_amount(const Instruction& one) { return one.op == Op::kArgument && one.index == kAmountSoFar; }

/// The amount so far is on top of the stack. With `may_take_it`, a formula that starts with it takes it from there.
std::vector<Instruction> stage_part_for(const Formula& formula, bool may_take_it) {
  std::vector<Instruction> part = part_for(formula);
  for (Instruction& one : part) {
    if (one.op == Op::kEventNumber && one.index == Event::kAmount) one = {.op = Op::kArgument, .index = kAmountSoFar};
    if (one.op == Op::kEventStage) one = {.op = Op::kPassedStage, .constant = {one.index}};
  }
  if (may_take_it && reads_amount(part.front())) part.erase(part.begin());
  if (std::ranges::any_of(part, reads_amount))
    part.insert(part.begin(), {.op = Op::kKeepArgument, .index = kAmountSoFar});
  return part;
}

void append_stage(std::vector<Instruction>& code, const Stage& stage) {
  std::vector<Instruction> body = stage_part_for(stage.amount, true);
  body.push_back({.op = Op::kEndStage});
  body.push_back({.op = Op::kRecordStage, .index = static_cast<std::uint32_t>(stage.name.symbol)});

  std::ranges::copy(stage_part_for(stage.condition, false), std::back_inserter(code));
  code.push_back({.op = Op::kWarn});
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
  std::vector<Instruction> code = part_for(amount);
  code.push_back({.op = Op::kEndStage});
  code.insert(code.end(), passage.code.begin(), passage.code.end());
  return code;
}

}  // namespace riposte
