#pragma once

#include <optional>

#include "resolver/formula/formula.hpp"

namespace riposte {

/// An instruction that does the same for less, or else the same one.
Instruction cheaper(const Instruction& one);

/// One instruction that does what these two do, if the machine has any.
std::optional<Instruction> fused(const Instruction& first, const Instruction& second);

/// Whether it leaves a whole number on top. `of_whole` says whether it found one there.
bool gives_whole(Op op, bool of_whole);

}  // namespace riposte
