#include "resolver/formula/fusion.hpp"

#include <limits>

namespace riposte {

Instruction cheaper(const Instruction& one) {
  if (one.constant <= kZero || !one.constant.is_whole()) return one;
  const Fixed count{one.constant.whole()};
  if (one.op == Op::kMultiplyWithConstant) return {.op = Op::kMultiplyByWhole, .index = one.index, .constant = count};
  if (one.op == Op::kDivideWithConstant) return {.op = Op::kDivideByWhole, .index = one.index, .constant = count};
  return one;
}

bool gives_whole(Op op, bool of_whole) {
  return op == Op::kFloor || (op >= Op::kMultiplyAndFloor && op <= Op::kDivideWithConstantAndFloor) ||
         (of_whole && (op == Op::kMultiplyByWhole || op == Op::kRecordStage || op == Op::kEndStage));
}

std::optional<Instruction> fused(const Instruction& first, const Instruction& second) {
  const auto as = [&](Op op) { return Instruction{.op = op, .index = second.index, .constant = first.constant}; };
  if (second.op == Op::kJumpUnless) {
    if (first.op == Op::kEqualWithConstant) return as(Op::kJumpUnlessEqual);
    if (first.op == Op::kLessWithConstant) return as(Op::kJumpUnlessLess);
    if (first.op == Op::kGreaterWithConstant) return as(Op::kJumpUnlessGreater);
    if (first.op == Op::kPassedStage) return as(Op::kJumpUnlessPassed);
  }
  if (second.op == Op::kFloor) {
    const auto floored = [&](Op op, Fixed by) { return Instruction{.op = op, .index = first.index, .constant = by}; };
    if (first.op == Op::kMultiply) return floored(Op::kMultiplyAndFloor, kZero);
    if (first.op == Op::kMultiplyWithConstant) return floored(Op::kMultiplyWithConstantAndFloor, first.constant);
    if (first.op == Op::kDivide) return floored(Op::kDivideAndFloor, kZero);
    if (first.op == Op::kDivideByWhole)
      return floored(Op::kDivideWithConstantAndFloor, Fixed::from_whole(first.constant.micros));
  }
  if (first.op == Op::kInsert && first.index == 1 && second.op == Op::kSubtract) return as(Op::kSubtractFromConstant);
  if (first.op == Op::kEndStage && second.op == Op::kReturn) return as(Op::kReturn);
  if (first.op == Op::kStoreArgument && second.op == Op::kArgument && first.index == second.index)
    return as(Op::kKeepArgument);
  if (first.op == Op::kConstant && second.op == Op::kChance) return as(Op::kChanceOfConstant);
  if (first.op == Op::kConstant && second.op == Op::kRandomWithConstant && first.constant.is_whole()) {
    const std::int64_t count = floor(second.constant).whole() - first.constant.whole() + 1;
    if (count > 0 && count <= std::numeric_limits<std::uint32_t>::max())
      return Instruction{.op = Op::kRoll, .index = static_cast<std::uint32_t>(count), .constant = first.constant};
  }
  return std::nullopt;
}

}  // namespace riposte
