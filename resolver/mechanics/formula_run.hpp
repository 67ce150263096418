#pragma once

#include "resolver/state/battle.hpp"

namespace riposte {

/// One run of a formula's program. Most of it starts unset: clearing it would cost more than most formulas.
struct FormulaRun {
  /// What is left of a pool that `count`, `sum`, `highest` or `lowest` walks. A formula is in one such loop at a time.
  struct UnitLoop {
    const UnitId* next;
    const UnitId* end;
    /// The list holds only units of the pool.
    bool takes_all;
    bool found_any;
  };
  /// The same for a unit's buffs or the cards of a pile, which may be within that.
  struct BuffLoop {
    const BorneBuff* next;
    const BorneBuff* end;
    /// Null until it finds one.
    const Instance* each;
  };
  struct CardLoop {
    const CardId* next;
    const CardId* end;
    CardId each;
  };

  explicit FormulaRun(const Formula& of) : formula(of) { below.front() = 0; }

  /// A stage's formula lies on the amount so far, or else takes it, and may then pop one more than it has pushed.
  std::int64_t* bottom() { return below.data() + 1; }

  const Formula& formula;
  Arithmetic math;
  /// While that has troubles: the `index` of the instructions that had them.
  std::uint32_t troubled_at;

  // The machine's registers, which are here only while it takes a step aside.
  Battle* battle;
  const Context* context;
  const Instruction* at;
  std::int64_t* free;
  std::int64_t top;

  union {
    /// A copy, made when the formula first names a unit of its own.
    Context own_context;
  };
  UnitLoop units;
  BuffLoop buffs;
  CardLoop cards;
  std::array<std::int64_t, kFormulaArguments + 1> arguments;
  /// The stack, but for its top.
  std::array<std::int64_t, kFormulaStack + 3> below;
};

/// Carries out the instruction `run.at`, which calls into the mechanics, warns, or has operands that need care.
void step_aside(FormulaRun& run);

inline Fixed field_of(const Skill* skill, std::size_t place) { return skill != nullptr ? skill->fields[place] : kZero; }

inline bool passed_stage(std::span<const Detail> breakdown, Symbol name) {
  for (const Detail& step : breakdown) {
    if (step.name == name && step.is_stage) return true;
  }
  return false;
}

}  // namespace riposte
