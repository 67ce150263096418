#pragma once

#include <optional>
#include <string>
#include <vector>

#include "resolver/formula/formula.hpp"
#include "resolver/log/event_types.hpp"

namespace riposte::formula {

/// Part of a formula, compiled. The functions below combine parts and fold constants.
struct Expression {
  /// `kFaulty` has been reported, and fits anywhere so that one mistake makes one fault.
  enum class Type : std::uint8_t { kNumber, kText, kUnit, kEvent, kSkill, kBuff, kCard, kFaulty };

  Type type = Type::kNumber;
  std::vector<Instruction> code;
  /// The most values that it holds at once.
  int stack = 1;
  /// It is 0 or 1.
  bool boolean = false;
  /// Text that was written in quotes.
  std::optional<std::string> literal;
  /// Text that was read from this field of an event.
  const EventField* field = nullptr;

  bool is_constant() const { return code.size() == 1 && code.front().op == Op::kConstant; }
  Fixed constant() const { return code.front().constant; }
};

struct NamedOp {
  std::string_view name;
  Op op;
};
const NamedOp* find_op(std::span<const NamedOp> ops, std::string_view name);

Expression load_at(Op op, std::size_t index);
/// One of a unit's numbers.
Expression read_of(Expression unit, Op op, std::size_t index = 0);
Expression owner_of(Expression unit);
Expression load(Instruction instruction, Expression::Type type = Expression::Type::kNumber);
Expression constant(Fixed value, Expression::Type type = Expression::Type::kNumber);
Expression unary(Op op, Expression operand);
Expression binary(Op op, Expression left, const Expression& right);
/// `op` is kAnd or kOr.
Expression logical(Op op, Expression left, Expression right);
Expression conditional(Expression condition, Expression when_true, Expression when_false);

}  // namespace riposte::formula
