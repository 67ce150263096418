#include <fmt/format.h>

#include <array>

#include "resolver/core/text.hpp"
#include "resolver/formula/compile.hpp"
#include "resolver/formula/compiler.hpp"

namespace riposte::formula {
namespace {

struct Function {
  enum class Shape : std::uint8_t { kUnary, kBinary, kTwoOrMore, kClamp, kQuery, kOfTwoUnits };

  std::string_view name;
  Shape shape;
  Op op;
  std::string_view usage;

  bool takes(std::size_t count) const {
    switch (shape) {
      case Shape::kUnary: return count == 1;
      case Shape::kTwoOrMore: return count >= 2;
      case Shape::kClamp: return count == 3;
      default: return count == 2;
    }
  }
};

using enum Function::Shape;

constexpr auto kFunctions = std::to_array<Function>({
    {"min", kTwoOrMore, Op::kMin, "min(a, b, ...)"},
    {"max", kTwoOrMore, Op::kMax, "max(a, b, ...)"},
    {"abs", kUnary, Op::kAbs, "abs(x)"},
    {"floor", kUnary, Op::kFloor, "floor(x)"},
    {"ceil", kUnary, Op::kCeil, "ceil(x)"},
    {"round", kUnary, Op::kRound, "round(x)"},
    {"clamp", kClamp, Op::kMin, "clamp(x, low, high)"},
    {"sqrt", kUnary, Op::kSquareRoot, "sqrt(x)"},
    {"mod", kBinary, Op::kModulo, "mod(x, divisor)"},
    {"chance", kUnary, Op::kChance, "chance(probability)"},
    {"random", kBinary, Op::kRandom, "random(low, high)"},
    {"has_buff", kQuery, Op::kHasBuff, "has_buff(unit, 'id')"},
    {"stacks", kQuery, Op::kStacks, "stacks(unit, 'id')"},
    {"has_tag", kQuery, Op::kUnitHasTag, "has_tag(unit, skill, card or event, 'tag')"},
    {"has_state", kQuery, Op::kHasState, "has_state(unit, 'id')"},
    {"has_skill", kQuery, Op::kHasSkill, "has_skill(unit, 'id')"},
    {"cooldown", kQuery, Op::kCooldown, "cooldown(unit, 'skill')"},
    {"charges", kQuery, Op::kCharges, "charges(unit, 'skill')"},
    {"distance", kOfTwoUnits, Op::kDistance, "distance(unit, unit)"},
    {"in_sight", kOfTwoUnits, Op::kInSight, "in_sight(unit, unit)"},
    {"ahead", kOfTwoUnits, Op::kAhead, "ahead(unit, of)"},
    {"behind", kOfTwoUnits, Op::kBehind, "behind(unit, of)"},
    {"adjacent", kOfTwoUnits, Op::kAdjacent, "adjacent(unit, unit)"},
    {"threat", kOfTwoUnits, Op::kThreat, "threat(holder, toward)"},
});

/// max(low, min(x, high)), with the three still evaluated from left to right.
Expression clamped(Expression x, const Expression& low, const Expression& high) {
  if (low.is_constant()) return binary(Op::kMax, binary(Op::kMin, std::move(x), high), low);
  for (const Expression* bound : {&low, &high}) x.code.insert(x.code.end(), bound->code.begin(), bound->code.end());
  x.code.push_back({.op = Op::kClamp});
  return {.code = std::move(x.code), .stack = std::max({x.stack, low.stack + 1, high.stack + 2})};
}

}  // namespace

Expression Compiler::call(std::string_view function) {
  if (!vocabulary_.formulas.find(function) && !vocabulary_.tables.find(function)) {
    if (auto loop = aggregate(function)) return std::move(*loop);
  }
  std::vector<Expression> arguments;
  if (!lexer_.accept(")")) {
    do {
      arguments.push_back(nested(&Compiler::ternary));
    } while (lexer_.accept(","));
    lexer_.expect(")");
  }

  if (auto expression = shorthand(function, arguments)) return std::move(*expression);
  if (function == "unit" && scope_.units != nullptr) {
    const auto id = arguments.size() == 1 ? as_id(arguments.front()).literal : std::nullopt;
    return id ? unit_named(*id) : fault("wrong arguments: write unit('id')");
  }
  const auto found = std::ranges::find(kFunctions, function, &Function::name);
  if (found == kFunctions.end()) {
    std::vector<std::string_view> known{"count", "sum", "highest", "lowest"};
    for (const NameTable* own : {&vocabulary_.formulas, &vocabulary_.tables})
      known.insert(known.end(), own->names().begin(), own->names().end());
    for (const Function& each : kFunctions) known.push_back(each.name);
    return unknown("function", function, known);
  }
  if (!found->takes(arguments.size())) return fault(fmt::format("wrong number of arguments: write {}", found->usage));
  if (found->shape == kOfTwoUnits) {
    for (Expression& argument : arguments) argument = typed(std::move(argument), Type::kUnit);
    if (arguments[0].type == Type::kFaulty || arguments[1].type == Type::kFaulty) return constant(kZero, Type::kFaulty);
    return binary(found->op, std::move(arguments[0]), arguments[1]);
  }
  if (found->shape == kQuery) return query(found->op, found->usage, arguments);
  if ((found->op == Op::kChance || found->op == Op::kRandom) && !scope_.dice) {
    return fault(
        fmt::format("'{}' rolls dice, which is not allowed here: looking at a battle must not change it", function));
  }

  for (Expression& argument : arguments) argument = number(std::move(argument));
  Expression result = std::move(arguments.front());
  if (found->op == Op::kChance) check_chance(result);
  if (found->shape == kUnary) return unary(found->op, std::move(result));
  if (found->shape == kClamp) return clamped(std::move(result), arguments[1], arguments[2]);
  for (std::size_t i = 1; i < arguments.size(); ++i) result = binary(found->op, std::move(result), arguments[i]);
  return result;
}

void Compiler::check_chance(const Expression& probability) const {
  if (scope_.ledger == nullptr || scope_.anywhere || !probability.is_constant() || probability.constant() <= kOne)
    return;
  const std::string warning = certain_chance(probability.constant());
  scope_.ledger->warnings.add(
      input_.pointer(), expanding_.empty() ? warning : fmt::format("in {}: {}", quote(expanding_.back()), warning));
}

Expression Compiler::query(Op op, std::string_view usage, std::vector<Expression>& arguments) {
  Expression& subject = arguments[0];
  Expression id = as_id(std::move(arguments[1]));
  if (subject.type == Type::kFaulty || id.type == Type::kFaulty) return constant(kZero, Type::kFaulty);
  if (op == Op::kUnitHasTag && subject.type == Type::kUnit && id.type == Type::kText && !id.literal) {
    const Expression test = read_of(std::move(subject), Op::kUnitHasTagOnTop);
    id.code.insert(id.code.end(), test.code.begin(), test.code.end());
    return {.code = std::move(id.code), .stack = id.stack, .boolean = true};
  }
  if (op == Op::kUnitHasTag && id.literal && (subject.type == Type::kEvent || subject.type == Type::kSkill)) {
    return load_at(subject.type == Type::kEvent ? Op::kEventHasTag : Op::kSkillHasTag, intern(*id.literal));
  }
  if (op == Op::kUnitHasTag && id.literal && subject.field != nullptr) {
    const Op read = subject.code.back().op;
    if (read == Op::kTerrain || read == Op::kIntent)
      return read_of(std::move(subject), read == Op::kTerrain ? Op::kTerrainHasTag : Op::kIntentHasTag,
                     intern(*id.literal));
  }
  if (op == Op::kUnitHasTag && id.literal && subject.type == Type::kBuff)
    return load_at(Op::kEachBuffHasTag, intern(*id.literal));
  if (op == Op::kUnitHasTag && id.literal && subject.type == Type::kCard)
    return card_fact(std::move(subject), CardFact::kHasTag, intern(*id.literal));
  if (subject.type != Type::kUnit || !id.literal) return fault(fmt::format("wrong arguments: write {}", usage));
  if (op == Op::kCooldown && scope_.quiet) return fault("attributes, modifiers and resources can't read a cooldown");

  if (op == Op::kHasState) {
    check_literal(id, Domain::kState);
    return read_of(std::move(subject), op, vocabulary_.states.find(*id.literal).value_or(0));
  }
  if (op != Op::kUnitHasTag)
    check_literal(id, op == Op::kHasBuff || op == Op::kStacks ? Domain::kBuff : Domain::kSkill);
  return read_of(std::move(subject), op, intern(*id.literal));
}

}  // namespace riposte::formula
