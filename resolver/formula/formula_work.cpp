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

}  // namespace

std::int64_t weigh(std::span<Instruction> code) {
  std::int64_t total = work::kSmall;
  for (std::size_t i = 0; i < code.size(); ++i) {
    total += work_of(code[i].op);
    if (code[i].op != Op::kEachStart) continue;
    const std::span loop = code.subspan(i + 1, code[i + 1].index + 1);
    code[i].index = 0;
    for (const Instruction& one : loop) code[i].index += work_of(one.op);
    i += loop.size();
  }
  return total;
}

}  // namespace riposte
