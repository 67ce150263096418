#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "resolver/formula/expression.hpp"
#include "resolver/formula/lexer.hpp"
#include "resolver/formula/scope.hpp"
#include "resolver/json/input.hpp"

namespace riposte::formula {

/// Turns one formula's text into code, in one pass. Each group of methods has a file of its own.
class Compiler {
 public:
  Compiler(const Input& input, std::string_view text, const Scope& scope, const Vocabulary& vocabulary,
           Symbols& symbols)
      : input_(input), scope_(scope), vocabulary_(vocabulary), symbols_(symbols), lexer_(text) {}

  /// These two throw SyntaxError. Other faults go to the input.
  Expression whole_formula();
  /// A named formula on its own, where its parameters may be anything.
  Expression definition(std::string_view name, std::span<const std::string> parameters);

 private:
  using Type = Expression::Type;
  using Path = std::span<const std::string_view>;

  struct Binding {
    std::string_view name;
    Expression value;
  };

  // grammar.cpp
  Expression to_the_end();
  Expression nested(Expression (Compiler::*rule)());
  Expression ternary();
  Expression operators(int loosest);
  Expression equality(Op op, Expression left, const Expression& right);
  Expression prefixed();
  Expression primary();
  Expression quoted(std::string_view text);
  Expression as_id(Expression expression);
  Expression fault(const std::string& detail);
  Expression unknown(std::string_view kind, std::string_view name, std::span<const std::string_view> known);
  Expression typed(Expression expression, Type type);
  Expression number(Expression expression) { return typed(std::move(expression), Type::kNumber); }

  // names.cpp
  Expression name(Path path);
  Expression builtin_name(std::string_view root, Path rest);
  Expression unit_named(std::string_view id);
  Expression unknown_root(std::string_view root, Path rest);
  Expression unit_member(Who who, Path path);
  Expression member_of(Expression unit, Path path);
  Expression intent_member(Expression unit, Path path);
  Expression buff_member(Path path);
  Expression skill_member(Path path, bool of_event);
  Expression battle_member(Path path);
  Expression ending(Expression expression, Path rest);
  void check_literal(const Expression& text, Domain domain, std::span<const std::string_view> words = {});

  // event_names.cpp
  Expression event_member(Path path);
  Expression event_field(const EventField& field, Path rest);
  Expression stage_flag(const NameTable& stages, Path path);

  // card_names.cpp
  Expression input_member(std::string_view root, Path path);
  Expression card_at_hand();
  Expression cards_to_loop_over();
  Expression count_of_input();
  Expression card_member(Expression card, Path path);
  static Expression card_fact(Expression card, CardFact fact, std::size_t index = 0, Type type = Type::kNumber);

  // functions.cpp
  Expression call(std::string_view function);
  Expression query(Op op, std::string_view usage, std::vector<Expression>& arguments);
  void check_chance(const Expression& probability) const;
  std::uint32_t intern(std::string_view text) { return static_cast<std::uint32_t>(symbols_.intern(text)); }

  // aggregates.cpp
  std::optional<Expression> aggregate(std::string_view function);
  Expression pool_to_loop_over();
  Expression buffs_to_loop_over();
  Expression each_member(Path path);
  Expression each_buff_member(Path path);

  // shorthand.cpp
  std::optional<Expression> shorthand(std::string_view name, std::vector<Expression>& arguments);
  std::optional<std::size_t> use(const NameTable& table, std::string_view name) const;
  void charge_expansion(std::size_t characters);
  Expression expand(std::string_view name, const NamedFormula& named, std::vector<Expression>& arguments);
  Expression list_argument(std::string_view name);
  Expression table_lookup(std::string_view name, std::size_t place, std::vector<Expression>& arguments);

  const Input& input_;
  Scope scope_;
  const Vocabulary& vocabulary_;
  Symbols& symbols_;
  Lexer lexer_;
  int depth_ = 0;
  /// What the innermost aggregate around this goes through. Only one over units may have another inside it.
  enum class Loop : std::uint8_t { kNone, kUnits, kBuffs, kCards } loop_ = Loop::kNone;

  /// The named formulas being written out, the parameters of the innermost, and the argument slots in use.
  std::vector<std::string_view> expanding_;
  std::vector<Binding> bindings_;
  std::uint32_t slots_ = 0;
  std::size_t expanded_ = 0;
};

}  // namespace riposte::formula
