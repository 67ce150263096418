#include "resolver/formula/formula_work.hpp"

#include "resolver/core/work.hpp"

namespace riposte {
namespace {

std::int64_t work_of(Op op) {
  switch (op) {
    case Op::kPower:
    case Op::kPowerWithConstant:
    case Op::kSquareRoot:
    case Op::kTableOfTwo: return 40;
    case Op::kTableOfOne: return 16;
    case Op::kDivide:
    case Op::kDivideWithConstant:
    case Op::kModulo:
    case Op::kModuloWithConstant:
    case Op::kGauge: return 3;
    default: return 1;
  }
}

/// Leaves out the body of each loop, and puts what one pass takes in the loop's start.
std::int64_t weigh_terms(std::span<Instruction> code) {
  std::int64_t total = 0;
  for (std::size_t i = 0; i < code.size(); ++i) {
    total += work_of(code[i].op);
    if (code[i].op != Op::kEachStart && code[i].op != Op::kEachBuffStart && code[i].op != Op::kEachCardStart) continue;
    const std::span loop = code.subspan(i + 1, code[i + 1].index + 1);
    code[i].index = weigh_terms(loop);
    i += loop.size();
  }
  return total;
}

}  // namespace

std::int64_t weigh(std::span<Instruction> code) { return work::kSmall + weigh_terms(code); }

}  // namespace riposte
