#pragma once

#include <span>
#include <string_view>

#include "resolver/core/input.hpp"
#include "resolver/formula/expression.hpp"
#include "resolver/formula/lexer.hpp"
#include "resolver/formula/scope.hpp"

namespace riposte::formula {

/// Turns one formula's text into code, in one pass. Its grammar, names and functions have a file each.
class Compiler {
 public:
  Compiler(const Input& input, const Scope& scope, const Vocabulary& vocabulary, Symbols& symbols)
      : input_(input), scope_(scope), vocabulary_(vocabulary), symbols_(symbols), lexer_(input.json().text()) {}

  /// Throws SyntaxError. Other faults go to the input.
  Expression whole_formula();

 private:
  using Type = Expression::Type;
  using Path = std::span<const std::string_view>;

  // grammar.cpp
  Expression nested(Expression (Compiler::*rule)());
  Expression ternary();
  Expression operators(int loosest);
  Expression equality(Op op, Expression left, const Expression& right);
  Expression prefixed();
  Expression primary();
  Expression fault(std::string detail);
  Expression unknown(std::string_view kind, std::string_view name, std::span<const std::string_view> known);
  Expression typed(Expression expression, Type type);
  Expression number(Expression expression) { return typed(std::move(expression), Type::kNumber); }

  // names.cpp
  Expression name(Path path);
  Expression unit_member(Who who, Path path);
  Expression event_member(Path path);
  Expression event_field(const EventField& field, Path rest);
  Expression buff_member(Path path);
  Expression stage_flag(const NameTable& stages, Path path);
  Expression ending(Expression expression, Path rest);
  void check_literal(const Expression& text, Domain domain, std::span<const std::string_view> words = {});

  // functions.cpp
  Expression call(std::string_view function);
  Expression query(Op op, std::string_view function, std::vector<Expression>& arguments);
  std::uint32_t intern(std::string_view text) { return static_cast<std::uint32_t>(symbols_.intern(text)); }

  const Input& input_;
  Scope scope_;
  const Vocabulary& vocabulary_;
  Symbols& symbols_;
  Lexer lexer_;
  int depth_ = 0;
};

}  // namespace riposte::formula
