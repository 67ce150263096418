#include "resolver/formula/expression.hpp"

namespace riposte::formula {
namespace {

void append(Expression& to, const Expression& part, int held) {
  to.code.insert(to.code.end(), part.code.begin(), part.code.end());
  to.stack = std::max(to.stack, part.stack + held);
}

Instruction skip(Op op, std::size_t count) { return {.op = op, .index = static_cast<std::uint32_t>(count)}; }

Expression number_from(Expression&& parts, bool boolean) {
  return {.code = std::move(parts.code), .stack = parts.stack, .boolean = boolean};
}

}  // namespace

Expression load(Instruction instruction, Expression::Type type) { return {.type = type, .code = {instruction}}; }

const NamedOp* find_op(std::span<const NamedOp> ops, std::string_view name) {
  const auto found = std::ranges::find(ops, name, &NamedOp::name);
  return found == ops.end() ? nullptr : &*found;
}

Expression load_at(Op op, std::size_t index) { return load({.op = op, .index = static_cast<std::uint32_t>(index)}); }

Expression read_of(Expression unit, Op op, std::size_t index) {
  unit.code.back().op = op;
  unit.code.back().index = index;
  return number_from(std::move(unit), false);
}

Expression owner_of(Expression unit) {
  unit.code.back().op = Op::kBindOwner;
  unit.code.push_back({.op = Op::kUnit, .who = Who::kOwner});
  return unit;
}

Expression constant(Fixed value, Expression::Type type) { return load({.op = Op::kConstant, .constant = value}, type); }

// What would warn is never folded, so that it warns when it runs.
Expression unary(Op op, Expression operand) {
  if (op == Op::kTruth && operand.boolean) return operand;
  if (operand.is_constant() && op != Op::kChance) {
    Arithmetic math;
    const Fixed value = apply_unary(op, operand.constant(), math);
    if (math.troubles() == 0) return constant(value);
  }
  operand.code.push_back({.op = op});
  return number_from(std::move(operand), op == Op::kNot || op == Op::kTruth || op == Op::kChance);
}

Expression binary(Op op, Expression left, const Expression& right) {
  if (left.is_constant() && right.is_constant() && op != Op::kRandom) {
    Arithmetic math;
    const Fixed value = apply_binary(op, left.constant(), right.constant(), math);
    if (math.troubles() == 0) return constant(value);
  }
  if (left.is_constant() && !right.is_constant() && (op == Op::kAdd || op == Op::kMultiply))
    return binary(op, right, left);
  if (right.is_constant()) {
    left.code.push_back({.op = with_constant(op), .constant = right.constant()});
  } else {
    append(left, right, 1);
    left.code.push_back({.op = op});
  }
  return number_from(std::move(left), op >= Op::kEqual && op <= Op::kGreaterOrEqual);
}

Expression logical(Op op, Expression left, Expression right) {
  right = unary(Op::kTruth, std::move(right));
  if (left.is_constant()) {
    const bool holds = left.constant() != kZero;
    return holds == (op == Op::kOr) ? constant(Fixed::from_bool(holds)) : right;
  }
  left.code.push_back(skip(op, right.code.size()));
  append(left, right, 0);
  return number_from(std::move(left), true);
}

Expression conditional(Expression condition, Expression when_true, Expression when_false) {
  if (condition.is_constant()) return condition.constant() ? std::move(when_true) : std::move(when_false);
  condition.code.push_back(skip(Op::kJumpUnless, when_true.code.size() + 1));
  append(condition, when_true, 0);
  condition.code.push_back(skip(Op::kJump, when_false.code.size()));
  append(condition, when_false, 0);
  Expression result = number_from(std::move(condition), when_true.boolean && when_false.boolean);
  result.type = when_true.type;
  return result;
}

}  // namespace riposte::formula
