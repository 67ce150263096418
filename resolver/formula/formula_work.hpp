#pragma once

#include <span>

#include "resolver/formula/formula.hpp"

namespace riposte {

/// Gives the work of one run of code as it was compiled, whichever branches it takes. A loop's body is left out of
/// that: its work for each unit goes into the `index` of its `kEachStart`.
std::int64_t weigh(std::span<Instruction> code);

}  // namespace riposte
