#include <fmt/format.h>

#include <array>

#include "resolver/formula/compiler.hpp"

// count, sum, highest and lowest: a loop over a pool, with each of its units as `each`.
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

}  // namespace

Instruction Compiler::pool_to_loop_over() {
  const auto* pool = std::ranges::find(kPoolNames, lexer_.peek().spelling);
  if (pool == kPoolNames.end()) lexer_.fail_expecting("a pool: allies, team, enemies or all");
  lexer_.take();
  Among among = Among::kField;
  if (lexer_.accept(".")) {
    const std::string_view part = lexer_.peek().spelling;
    if (part != "dead" && part != "bench") lexer_.fail_expecting("'dead' or 'bench'");
    among = part == "dead" ? Among::kDead : Among::kBench;
    lexer_.take();
  }
  return {.op = Op::kEachNext, .pool = static_cast<Pool>(pool - kPoolNames.begin()), .among = among};
}

std::optional<Expression> Compiler::aggregate(std::string_view function) {
  const auto* found = std::ranges::find(kAggregates, function, &Aggregate::name);
  if (found == kAggregates.end()) return std::nullopt;
  if (in_loop_)
    throw SyntaxError(fmt::format("'{}' can't stand inside another count, sum, highest or lowest", function));
  Instruction next = pool_to_loop_over();
  const bool counts = function == "count";
  Expression body = constant(kOne);
  if (!counts || !lexer_.sees(")")) {
    lexer_.expect(",");
    in_loop_ = true;
    body = number(nested(&Compiler::ternary));
    in_loop_ = false;
  }
  lexer_.expect(")");
  if (counts && next.among == Among::kField && body.is_constant() && body.constant())
    return Expression{.code = {{.op = Op::kCountActive, .pool = next.pool}}};
  if (counts) body = unary(Op::kTruth, std::move(body));

  next.index = body.code.size() + 2;
  Expression loop{.code = {{.op = Op::kEachStart, .constant = found->start}, next}, .stack = body.stack + 1};
  loop.code.insert(loop.code.end(), body.code.begin(), body.code.end());
  loop.code.push_back({.op = found->fold});
  loop.code.push_back({.op = Op::kJumpBack, .index = next.index + 1});
  return loop;
}

}  // namespace riposte::formula
