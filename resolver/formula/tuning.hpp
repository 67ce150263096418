#pragma once

#include <span>

#include "resolver/formula/formula.hpp"

namespace riposte {

/// Code that does exactly the same in fewer and cheaper instructions.
std::vector<Instruction> tuned(std::span<const Instruction> code);

/// Appends to `code` one stage of a damage type: if `condition` holds, `amount` becomes the draft's, under `name`.
/// Between stages, the amount so far is on top of the stack.
void append_stage(std::vector<Instruction>& code, Symbol name, const Formula& condition, const Formula& amount);

}  // namespace riposte
