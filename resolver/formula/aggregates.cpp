#include <fmt/format.h>

#include <array>
#include <utility>

#include "resolver/formula/compiler.hpp"

// count, sum, highest and lowest: a loop over a pool's units, or a unit's buffs or cards, with each as `each`.
namespace riposte::formula {
namespace {

struct Aggregate {
  std::string_view name;
  Op fold;
  Fixed start;
};

constexpr auto kAggregates = std::to_array<Aggregate>({{"count", Op::kAdd, kZero},
                                                       {"sum", Op::kAdd, kZero},
                                                       {"highest", Op::kMax, -Fixed::max()},
                                                       {"lowest", Op::kMin, Fixed::max()}});

constexpr auto kEachBuffBuiltins = std::to_array<NamedOp>({{"stacks", Op::kEachBuffStacks},
                                                           {"turns", Op::kEachBuffTurns},
                                                           {"rounds", Op::kEachBuffRounds},
                                                           {"uses", Op::kEachBuffUses},
                                                           {"shield", Op::kEachBuffShield},
                                                           {"passive", Op::kEachBuffPassive},
                                                           {"caster", Op::kBindEachCaster}});

/// In the order of `Among`.
constexpr auto kPartNames = std::to_array<std::string_view>({"", "dead", "bench", "with_dead"});

}  // namespace

// These two give the head of a loop, which ends with its start and its step.
Expression Compiler::pool_to_loop_over() {
  const auto pool = std::ranges::find(kPoolNames, lexer_.peek().spelling);
  if (pool == kPoolNames.end())
    lexer_.fail_expecting(
        "a pool: allies, team, enemies, all, ahead, behind, adjacent, buffs(unit) or cards(unit, 'pile')");
  lexer_.take();
  Instruction next{.op = Op::kEachNext, .pool = static_cast<Pool>(pool - kPoolNames.begin())};
  if (lexer_.accept(".")) {
    const auto part = std::find(kPartNames.begin() + 1, kPartNames.end(), lexer_.peek().spelling);
    if (part == kPartNames.end()) lexer_.fail_expecting("'dead', 'with_dead' or 'bench'");
    next.among = static_cast<Among>(part - kPartNames.begin());
    lexer_.take();
  }
  return {.code = {{.op = Op::kEachStart}, next}};
}

Expression Compiler::buffs_to_loop_over() {
  lexer_.take();
  lexer_.expect("(");
  Expression head = typed(nested(&Compiler::ternary), Type::kUnit);
  Instruction next{.op = Op::kEachBuffNext, .constant = as_operand(Symbol::kNone)};
  if (lexer_.accept(",")) {
    const Expression id = as_id(nested(&Compiler::ternary));
    if (!id.literal && id.type != Type::kFaulty) fault("wrong arguments: write buffs(unit) or buffs(unit, 'id')");
    check_literal(id, Domain::kBuff);
    if (id.literal) next.constant = as_operand(symbols_.intern(*id.literal));
  }
  lexer_.expect(")");
  head.code.insert(head.code.end(), {{.op = Op::kEachBuffStart}, next});
  return {.code = std::move(head.code), .stack = head.stack};
}

std::optional<Expression> Compiler::aggregate(std::string_view function) {
  const auto found = std::ranges::find(kAggregates, function, &Aggregate::name);
  if (found == kAggregates.end()) return std::nullopt;
  const bool counts = function == "count";
  const std::string_view source = lexer_.peek().spelling;
  if (counts && source == "input") return count_of_input();
  const Loop kind = source == "buffs" ? Loop::kBuffs : (source == "cards" ? Loop::kCards : Loop::kUnits);
  if (loop_ != Loop::kNone && (loop_ != Loop::kUnits || kind == Loop::kUnits)) {
    throw SyntaxError(
        fmt::format("'{}' can't stand inside another count, sum, highest or lowest, unless it is over buffs or cards "
                    "and that over units",
                    function));
  }
  Expression loop =
      kind == Loop::kUnits ? pool_to_loop_over() : (kind == Loop::kBuffs ? buffs_to_loop_over() : cards_to_loop_over());
  Expression body = constant(kOne);
  if (!counts || !lexer_.sees(")")) {
    lexer_.expect(",");
    const Loop outer = std::exchange(loop_, kind);
    body = number(nested(&Compiler::ternary));
    loop_ = outer;
  }
  lexer_.expect(")");
  Instruction& next = loop.code.back();
  const bool is_whole_pool = kind == Loop::kUnits && next.among == Among::kField && !goes_by_slots(next.pool);
  if (counts && is_whole_pool && body.is_constant() && body.constant())
    return Expression{.code = {{.op = Op::kCountActive, .pool = next.pool}}};
  if (counts) body = unary(Op::kTruth, std::move(body));

  const std::uint32_t length = next.index = body.code.size() + 2;
  loop.code[loop.code.size() - 2].constant = found->start;
  loop.stack = std::max(loop.stack, body.stack + 1);
  loop.code.insert(loop.code.end(), body.code.begin(), body.code.end());
  loop.code.push_back({.op = found->fold});
  loop.code.push_back({.op = Op::kJumpBack, .index = length + 1});
  return loop;
}

Expression Compiler::each_member(Path path) {
  if (loop_ == Loop::kBuffs) return each_buff_member(path);
  if (loop_ == Loop::kCards) return ending(load({.op = Op::kEachCard}, Type::kCard), path);
  if (loop_ == Loop::kUnits) return unit_member(Who::kEach, path);
  if (!scope_.anywhere) return fault("'each' has a meaning only inside count, sum, highest or lowest");
  // Only its uses show which kind of loop a named formula stands in.
  const bool may_be_a_buff = !path.empty() && (find_op(kEachBuffBuiltins, path.front()) != nullptr ||
                                               vocabulary_.buff_values.find(path.front()));
  return may_be_a_buff || vocabulary_.piles.size() > 0 ? constant(kZero, Type::kFaulty) : unit_member(Who::kEach, path);
}

Expression Compiler::each_buff_member(Path path) {
  if (path.empty()) return constant(kZero, Type::kBuff);
  const Path rest = path.subspan(1);
  if (const auto value = use(vocabulary_.buff_values, path.front()))
    return ending(load_at(Op::kEachBuffValue, *value), rest);
  const NamedOp* builtin = find_op(kEachBuffBuiltins, path.front());
  if (builtin == nullptr) {
    std::vector<std::string_view> known{vocabulary_.buff_values.names().begin(), vocabulary_.buff_values.names().end()};
    for (const NamedOp& one : kEachBuffBuiltins) known.push_back(one.name);
    return unknown("buff value", path.front(), known);
  }
  if (builtin->op == Op::kBindEachCaster)
    return member_of({.type = Type::kUnit, .code = {{.op = builtin->op}, {.op = Op::kUnit, .who = Who::kOwner}}}, rest);
  // A countdown logs nothing, so a cache would not hear of it.
  if (scope_.quiet && builtin->op >= Op::kEachBuffTurns && builtin->op <= Op::kEachBuffUses)
    return fault("attributes, modifiers and resources can't read what is left of a duration");
  return ending(load({.op = builtin->op}), rest);
}

}  // namespace riposte::formula
