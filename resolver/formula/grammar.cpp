#include <fmt/format.h>

#include <array>

#include "resolver/core/limits.hpp"
#include "resolver/core/text.hpp"
#include "resolver/formula/arguments.hpp"
#include "resolver/formula/compiler.hpp"

namespace riposte::formula {
namespace {

struct Operator {
  std::string_view spelling;
  int tightness;
  Op op;
};

constexpr auto kOperators = std::to_array<Operator>({
    {"||", 0, Op::kOr},
    {"&&", 1, Op::kAnd},
    {"==", 2, Op::kEqual},
    {"!=", 2, Op::kNotEqual},
    {"<", 3, Op::kLess},
    {"<=", 3, Op::kLessOrEqual},
    {">", 3, Op::kGreater},
    {">=", 3, Op::kGreaterOrEqual},
    {"+", 4, Op::kAdd},
    {"-", 4, Op::kSubtract},
    {"*", 5, Op::kMultiply},
    {"/", 5, Op::kDivide},
});

std::string_view describe(Expression::Type type) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"a number", "an id in quotes", "a unit", "an event", "a skill", "a buff", "a card", ""});
  return kNames.at(index_of(type));
}

[[noreturn]] void fail_too_deep() {
  throw SyntaxError(fmt::format("nested too deep: the limit is {} levels in a formula", limits::kFormulaDepth));
}

}  // namespace

Expression Compiler::whole_formula() {
  Expression expression = number(to_the_end());
  if (expression.stack >= kFormulaStack) fail_too_deep();
  return expression;
}

Expression Compiler::definition(std::string_view name, std::span<const std::string> parameters) {
  for (const std::string& parameter : parameters) bindings_.push_back({parameter, constant(kZero, Type::kFaulty)});
  expanding_.push_back(name);
  return to_the_end();
}

Expression Compiler::to_the_end() {
  Expression expression = ternary();
  if (lexer_.peek().kind != Token::Kind::kEnd)
    lexer_.fail_expecting(lexer_.sees(",") ? "'.' for a decimal point" : "an operator");
  return expression;
}

Expression Compiler::nested(Expression (Compiler::*rule)()) {
  if (++depth_ > limits::kFormulaDepth) fail_too_deep();
  Expression expression = (this->*rule)();
  --depth_;
  return expression;
}

Expression Compiler::ternary() {
  Expression condition = operators(0);
  if (!lexer_.accept("?")) return condition;
  condition = number(std::move(condition));
  Expression when_true = nested(&Compiler::ternary);
  if (when_true.type != Type::kText) when_true = number(std::move(when_true));
  lexer_.expect(":");
  Expression when_false = typed(nested(&Compiler::ternary), when_true.type);
  const bool faulty = when_true.type == Type::kFaulty || when_false.type == Type::kFaulty;
  return faulty ? constant(kZero, Type::kFaulty)
                : conditional(std::move(condition), std::move(when_true), std::move(when_false));
}

Expression Compiler::operators(int loosest) {
  Expression left = prefixed();
  for (;;) {
    const auto next = std::ranges::find_if(kOperators, [&](const Operator& o) { return lexer_.sees(o.spelling); });
    if (next == kOperators.end() || next->tightness < loosest) return left;
    lexer_.take();
    if (next->op == Op::kEqual || next->op == Op::kNotEqual) {
      Expression right = operators(next->tightness + 1);
      if (left.field != nullptr) right = as_id(std::move(right));
      if (right.field != nullptr) left = as_id(std::move(left));
      left = equality(next->op, std::move(left), right);
      continue;
    }
    left = number(std::move(left));
    Expression right = number(operators(next->tightness + 1));
    const bool lazy = next->op == Op::kAnd || next->op == Op::kOr;
    left = lazy ? logical(next->op, std::move(left), std::move(right)) : binary(next->op, std::move(left), right);
  }
}

Expression Compiler::equality(Op op, Expression left, const Expression& right) {
  if (left.type == Type::kFaulty || right.type == Type::kFaulty) return constant(kZero, Type::kFaulty);
  if (left.type != right.type || left.type == Type::kEvent || left.type == Type::kSkill || left.type == Type::kBuff) {
    return fault(fmt::format("can't compare {} with {}", describe(left.type), describe(right.type)));
  }
  if (left.field != nullptr) check_literal(right, left.field->domain, left.field->words);
  if (right.field != nullptr) check_literal(left, right.field->domain, right.field->words);
  return binary(op, std::move(left), right);
}

Expression Compiler::prefixed() {
  if (lexer_.accept("-")) return unary(Op::kNegate, number(nested(&Compiler::prefixed)));
  if (lexer_.accept("!")) return unary(Op::kNot, number(nested(&Compiler::prefixed)));
  Expression base = primary();
  if (!lexer_.accept("**")) return base;
  base = number(std::move(base));
  return binary(Op::kPower, std::move(base), number(nested(&Compiler::prefixed)));
}

Expression Compiler::primary() {
  switch (lexer_.peek().kind) {
    case Token::Kind::kNumber: return constant(lexer_.take().number);
    case Token::Kind::kText: {
      const std::string text = lexer_.take().text;
      if (scope_.arguments == nullptr || !expanding_.empty() || !text.starts_with('$')) return quoted(text);
      const Input* argument = scope_.arguments->find(std::string_view{text}.substr(1), input_).value;
      const auto id = argument != nullptr ? argument->id() : std::nullopt;
      return id ? quoted(*id) : constant(kZero, Type::kFaulty);
    }
    case Token::Kind::kName: {
      std::vector<std::string_view> path{lexer_.take().spelling};
      std::optional<Expression> called;
      if (lexer_.accept("(")) called = call(path.front());
      if (called && called->type != Type::kUnit && (scope_.units == nullptr || called->type != Type::kFaulty))
        return std::move(*called);
      while (lexer_.accept(".")) {
        if (lexer_.peek().kind != Token::Kind::kName) lexer_.fail_expecting("a name after '.'");
        path.push_back(lexer_.take().spelling);
      }
      return called ? ending(std::move(*called), Path{path}.subspan(1)) : name(path);
    }
    default: {
      if (!lexer_.accept("(")) lexer_.fail_expecting("a number, a name or '('");
      Expression inner = nested(&Compiler::ternary);
      lexer_.expect(")");
      return inner;
    }
  }
}

Expression Compiler::quoted(std::string_view text) {
  Expression id = constant(as_operand(symbols_.intern(text)), Type::kText);
  id.literal = text;
  return id;
}

/// A whole number serves where an id is wanted.
Expression Compiler::as_id(Expression expression) {
  const bool is_whole =
      expression.type == Type::kNumber && expression.is_constant() && expression.constant().is_whole();
  return is_whole ? quoted(expression.constant().text()) : std::move(expression);
}

Expression Compiler::fault(const std::string& detail) {
  input_.fail(expanding_.empty() || scope_.anywhere ? detail
                                                    : fmt::format("in {}: {}", quote(expanding_.back()), detail));
  return constant(kZero, Type::kFaulty);
}

Expression Compiler::unknown(std::string_view kind, std::string_view name, std::span<const std::string_view> known) {
  input_.faults().add_unknown(input_.pointer(), kind, name, known);
  return constant(kZero, Type::kFaulty);
}

Expression Compiler::typed(Expression expression, Type type) {
  // A card is its number, which is 0 for none.
  if (expression.type == Type::kCard && type == Type::kNumber) expression.type = type;
  if (expression.type == type || expression.type == Type::kFaulty || type == Type::kFaulty) return expression;
  return fault(fmt::format("expected {}, not {}{}", describe(type), describe(expression.type),
                           expression.type == Type::kUnit ? "; read one of its numbers, as in 'self.hp'" : ""));
}

}  // namespace riposte::formula
