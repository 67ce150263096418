#include <fmt/format.h>

#include "resolver/core/limits.hpp"
#include "resolver/core/text.hpp"
#include "resolver/formula/arguments.hpp"
#include "resolver/formula/compiler.hpp"

// Constants, named formulas, tables and action lists' arguments: what a ruleset adds to the language.
namespace riposte::formula {
namespace {

/// Reading it twice costs no more than reading a copy, and rolls no dice.
bool is_plain(const Expression& argument) {
  return argument.code.size() == 1 || argument.type == Expression::Type::kUnit;
}

}  // namespace

std::optional<Expression> Compiler::shorthand(std::string_view name, std::vector<Expression>& arguments) {
  if (const auto place = use(vocabulary_.constants, name))
    return expand(name, *vocabulary_.constant_texts[*place], arguments);
  if (const auto place = use(vocabulary_.formulas, name))
    return expand(name, *vocabulary_.formula_texts[*place], arguments);
  if (const auto place = use(vocabulary_.tables, name)) return table_lookup(name, *place, arguments);
  return std::nullopt;
}

std::optional<std::size_t> Compiler::use(const NameTable& table, std::string_view name) const {
  const auto place = table.find(name);
  if (place) scope_.note_use(table, *place);
  return place;
}

void Compiler::charge_expansion(std::size_t characters) {
  expanded_ += characters;
  const std::size_t in_ruleset = scope_.ledger != nullptr ? scope_.ledger->expanded += characters : 0;
  if (expanded_ > limits::kExpandedFormula || in_ruleset > limits::kExpandedRuleset) {
    throw SyntaxError(
        fmt::format("too long once its named formulas and arguments are written out: the limit is {} characters, and "
                    "{} in the ruleset",
                    limits::kExpandedFormula, limits::kExpandedRuleset));
  }
}

Expression Compiler::expand(std::string_view name, const NamedFormula& named, std::vector<Expression>& arguments) {
  if (named.faulty) return constant(kZero, Type::kFaulty);
  if (arguments.size() != named.parameters.size()) {
    return fault(fmt::format("{} takes {} arguments, not {}", quote(name), named.parameters.size(), arguments.size()));
  }
  if (std::ranges::count(expanding_, name) > 0) throw SyntaxError(fmt::format("{} uses itself", quote(name)));
  charge_expansion(named.text.size() + 1);

  // Arguments are worked out once, from left to right, and only then stored: a later one may use the same slots.
  Expression result{.stack = 0};
  std::vector<Instruction> stores;
  std::vector<Binding> inner;
  const std::uint32_t first_slot = slots_;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    Expression& argument = arguments[i];
    if (!is_plain(argument)) {
      result.code.insert(result.code.end(), argument.code.begin(), argument.code.end());
      result.stack = std::max(result.stack, argument.stack + static_cast<int>(stores.size()));
      stores.insert(stores.begin(), {.op = Op::kStoreArgument, .index = slots_});
      argument = load({.op = Op::kArgument, .index = slots_++}, argument.type);
    }
    inner.push_back({named.parameters[i], std::move(argument)});
  }
  if (slots_ > kFormulaArguments)
    throw SyntaxError(fmt::format("too many arguments at once: the limit is {}", kFormulaArguments));

  Lexer lexer{named.text};
  expanding_.push_back(name);
  std::swap(lexer, lexer_);
  std::swap(inner, bindings_);
  Expression body = nested(&Compiler::to_the_end);
  std::swap(inner, bindings_);
  std::swap(lexer, lexer_);
  expanding_.pop_back();
  slots_ = first_slot;

  if (stores.empty()) return body;
  result.code.insert(result.code.end(), stores.begin(), stores.end());
  body.code.insert(body.code.begin(), result.code.begin(), result.code.end());
  body.stack = std::max(body.stack, result.stack);
  return body;
}

Expression Compiler::list_argument(std::string_view name) {
  const auto [value, call] = scope_.arguments->find(name, input_);
  if (value == nullptr) return constant(kZero, Type::kFaulty);
  const Json& json = value->json();
  if (json.is_boolean()) return constant(Fixed::from_bool(*value->boolean()));
  if (!json.is_string()) return constant(value->number().value_or(kZero));
  charge_expansion(json.text().size() + 1);
  const Scope inner = scope_;
  scope_.arguments = call->outer;
  scope_.lets = scope_.flights == call->outer_flights ? call->outer_lets : nullptr;
  try {
    Lexer lexer{json.text()};
    std::swap(lexer, lexer_);
    Expression expression = nested(&Compiler::to_the_end);
    std::swap(lexer, lexer_);
    scope_ = inner;
    return expression;
  } catch (const SyntaxError& error) {
    if (std::string_view{error.what()}.starts_with("in the argument")) throw;
    throw SyntaxError(fmt::format("in the argument {}: {}", quote(name), error.what()));
  }
}

Expression Compiler::table_lookup(std::string_view name, std::size_t place, std::vector<Expression>& arguments) {
  const TableRows& content = vocabulary_.table_contents[place]->content;
  if (static_cast<int>(arguments.size()) != content.key_count) {
    return fault(fmt::format("the table {} takes {}", quote(name), content.key_count == 1 ? "one key" : "two keys"));
  }
  Expression result{.stack = 0};
  std::int64_t unit_keys = 0;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const bool by_tags = !content.numeric.at(i) && arguments[i].type == Type::kUnit;
    const Expression key =
        by_tags ? arguments[i] : typed(arguments[i], content.numeric.at(i) ? Type::kNumber : Type::kText);
    unit_keys |= std::int64_t{by_tags} << i;
    result.code.insert(result.code.end(), key.code.begin(), key.code.end());
    result.stack = std::max(result.stack, key.stack + static_cast<int>(i));
  }
  result.code.push_back({.op = arguments.size() == 1 ? Op::kTableOfOne : Op::kTableOfTwo,
                         .index = static_cast<std::uint32_t>(place),
                         .constant = {unit_keys}});
  return result;
}

}  // namespace riposte::formula
