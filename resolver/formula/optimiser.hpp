#pragma once

#include <functional>
#include <optional>
#include <span>

#include "resolver/formula/formula.hpp"

namespace riposte {

/// What is known beforehand of the runs that some code is for.
struct Knowledge {
  /// Gives a cheaper instruction, if it has one, for one that reads the battle and the constants that it takes.
  std::function<std::optional<Instruction>(const Instruction& read, std::span<const Instruction> operands)> substitute;
  /// Something reads the steps of a damage's breakdown, beside its own later stages.
  bool wants_breakdown = true;
};

/// Code that does exactly the same in fewer and cheaper instructions.
std::vector<Instruction> optimised(std::span<const Instruction> code, const Knowledge& knowledge = {});

/// Makes a formula's `program` from its `code`, and notes whether a battle could do better.
void optimise(Formula& formula);

}  // namespace riposte
