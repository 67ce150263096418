#include "resolver/formula/tuning.hpp"

#include <limits>
#include <optional>

#include "resolver/log/event.hpp"

namespace riposte {
namespace {

bool skips_ahead(Op op) {
  return op == Op::kJump || op == Op::kJumpUnless || op == Op::kAnd || op == Op::kOr || op == Op::kEachNext ||
         op == Op::kEachBuffNext || op == Op::kEachCardNext;
}

std::optional<std::size_t> destination(const Instruction& instruction, std::size_t place) {
  if (instruction.op == Op::kJumpBack) return place + 1 - instruction.index;
  return skips_ahead(instruction.op) ? std::optional{place + 1 + instruction.index} : std::nullopt;
}

Instruction cheaper(const Instruction& one) {
  if (one.constant <= kZero || !one.constant.is_whole()) return one;
  if (one.op == Op::kMultiplyWithConstant) return {.op = Op::kMultiplyByWhole, .constant = {one.constant.whole()}};
  if (one.op == Op::kDivideWithConstant) return {.op = Op::kDivideByWhole, .constant = {one.constant.whole()}};
  return one;
}

std::optional<Instruction> fused(const Instruction& first, const Instruction& second) {
  const auto as = [&](Op op) { return Instruction{.op = op, .constant = first.constant}; };
  if (second.op == Op::kJumpUnless) {
    if (first.op == Op::kEqualWithConstant) return as(Op::kJumpUnlessEqual);
    if (first.op == Op::kPassedStage) return as(Op::kJumpUnlessPassed);
    if (first.op == Op::kLessWithConstant) return as(Op::kJumpUnlessLess);
    if (first.op == Op::kGreaterWithConstant) return as(Op::kJumpUnlessGreater);
  }
  if (second.op == Op::kFloor) {
    if (first.op == Op::kMultiply) return as(Op::kMultiplyAndFloor);
    if (first.op == Op::kDivideByWhole) return as(Op::kDivideByWholeAndFloor);
  }
  if (first.op == Op::kStoreArgument && second.op == Op::kArgument && first.index == second.index)
    return Instruction{.op = Op::kKeepArgument, .index = first.index};
  if (first.op == Op::kConstant && second.op == Op::kRandomWithConstant && first.constant.is_whole()) {
    const std::int64_t count = floor(second.constant).whole() - first.constant.whole() + 1;
    if (count > 0 && count <= std::numeric_limits<std::uint32_t>::max())
      return Instruction{.op = Op::kRoll, .index = static_cast<std::uint32_t>(count), .constant = first.constant};
  }
  return std::nullopt;
}

bool may_warn(const Instruction& instruction) {
  const Op op = instruction.op;
  return (op >= Op::kAdd && op <= Op::kDivideWithConstant) || (op >= Op::kPower && op <= Op::kModuloWithConstant) ||
         op == Op::kSquareRoot;
}

void append_formula(std::vector<Instruction>& code, const Formula& formula) {
  if (formula.is_constant()) return code.push_back({.op = Op::kConstant, .constant = formula.constant});
  for (Instruction one : std::span{formula.code}.first(formula.code.size() - 1)) {
    if (one.op == Op::kEventNumber && one.index == Event::kAmount) one.op = Op::kAmountSoFar;
    if (one.op == Op::kEventStage) one = {.op = Op::kPassedStage, .constant = {one.index}};
    code.push_back(one);
  }
}

}  // namespace

std::vector<Instruction> tuned(std::span<const Instruction> code) {
  std::vector<bool> is_destination(code.size());
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (const auto to = destination(code[i], i)) is_destination[*to] = true;
  }
  std::vector<Instruction> result;
  std::vector<std::size_t> moved_to;
  for (std::size_t i = 0; i < code.size(); ++i) {
    const auto pair = i > 0 && !is_destination[i] ? fused(result.back(), code[i]) : std::nullopt;
    if (pair) result.pop_back();
    moved_to.push_back(result.size());
    result.push_back(pair.value_or(cheaper(code[i])));
  }
  for (std::size_t i = 0; i < code.size(); ++i) {
    const auto to = destination(code[i], i);
    if (!to) continue;
    const std::size_t after = moved_to[i] + 1;
    result[moved_to[i]].index = code[i].op == Op::kJumpBack ? after - moved_to[*to] : moved_to[*to] - after;
    if (code[i].op == Op::kJump && code[*to].op == Op::kReturn) result[moved_to[i]] = code[*to];
  }
  return result;
}

void append_stage(std::vector<Instruction>& code, Symbol name, const Formula& condition, const Formula& amount) {
  if (condition.is_constant() && !condition.constant) return;
  std::vector<Instruction> body;
  append_formula(body, amount);
  // The amount so far is on top already.
  if (body.front().op == Op::kAmountSoFar) body.erase(body.begin());
  if (code.empty()) code.push_back({.op = Op::kAmountSoFar});
  if (!condition.is_constant()) {
    append_formula(code, condition);
    if (std::ranges::any_of(condition.code, may_warn))
      code.push_back({.op = Op::kWarn, .constant = as_operand(condition.pointer)});
    code.push_back({.op = Op::kJumpUnless, .index = static_cast<std::uint32_t>(body.size() + 1)});
  }
  code.insert(code.end(), body.begin(), body.end());
  code.push_back(
      {.op = Op::kEndStage, .index = static_cast<std::uint32_t>(name), .constant = as_operand(amount.pointer)});
}

}  // namespace riposte
