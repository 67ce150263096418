#pragma once

#include <cstdint>

// Code for a stack machine that keeps its top in a register. The list is a macro so that the evaluator can make its
// table of labels from it.
// clang-format off
#define RIPOSTE_OPS(X) \
  X(kReturn) \
  /* Pop the right operand, or with `WithConstant` take it from the instruction, and replace the left one. */ \
  X(kAdd) X(kAddWithConstant) X(kSubtract) X(kSubtractWithConstant) X(kMultiply) X(kMultiplyWithConstant) X(kDivide) \
  X(kDivideWithConstant) X(kEqual) X(kEqualWithConstant) X(kNotEqual) X(kNotEqualWithConstant) X(kLess) \
  X(kLessWithConstant) X(kLessOrEqual) X(kLessOrEqualWithConstant) X(kGreater) X(kGreaterWithConstant) \
  X(kGreaterOrEqual) X(kGreaterOrEqualWithConstant) X(kMin) X(kMinWithConstant) X(kMax) X(kMaxWithConstant) \
  X(kPower) X(kPowerWithConstant) X(kModulo) X(kModuloWithConstant) X(kRandom) X(kRandomWithConstant) \
  /* Pop two, and replace the third. */ \
  X(kClamp) \
  /* Replace the top. */ \
  X(kNegate) X(kNot) X(kTruth) X(kAbs) X(kFloor) X(kCeil) X(kRound) X(kSquareRoot) X(kChance) \
  /* Skip `index` instructions. */ \
  X(kJump) X(kJumpBack) X(kJumpUnless) X(kAnd) X(kOr) \
  /* The arguments of named formulas. `kKeepArgument` leaves its value on top. */ \
  X(kStoreArgument) X(kKeepArgument) X(kArgument) \
  /* All that follow read the battle, but for the constant. */ \
  X(kConstant) X(kRoundNumber) X(kUnit) X(kQuantity) X(kHp) X(kShield) X(kLevel) X(kResource) X(kHasBuff) X(kStacks) \
  X(kUnitHasTag) X(kVariable) X(kRow) X(kSlot) X(kOnField) X(kSummoned) X(kDiedAt) X(kGauge) X(kHasState) \
  X(kHasSkill) X(kCooldown) X(kCharges) X(kColumn) X(kLine) X(kFromHome) X(kBusy) X(kWave) X(kRoundsDone) \
  X(kBuffStacks) X(kBuffValue) X(kBuffTurns) X(kBuffRounds) X(kBuffUses) X(kLet) X(kSkillField) X(kSkillRank) \
  X(kSkillHasTag) X(kEventSkillField) X(kCountActive) X(kOverkill) X(kTerrain) X(kTerrainHasTag) X(kIntent) X(kIntentHasTag) X(kIntentField) \
  /* Replace their keys, or a tag that is known only now. */ \
  X(kTableOfOne) X(kTableOfTwo) X(kUnitHasTagOnTop) \
  /* Pop two units. */ \
  X(kDistance) X(kInSight) X(kAhead) X(kBehind) X(kAdjacent) X(kThreat) \
  /* Make `Who::kOwner` the owner of `who`, the unit `index`, or the first unit of the input `index`. */ \
  X(kBindOwner) X(kBindUnit) X(kBindInput) \
  /* Push a total; then make `Who::kEach` the next of a pool, or skip `index` instructions. */ \
  X(kEachStart) X(kEachNext) X(kEventNumber) X(kEventName) X(kEventDetail) X(kEventStage) X(kEventHasTag) \
  X(kEventDepth) X(kEventFromSkill) X(kEventSeq) X(kEventCause) \
  /* The same for the buffs of the unit on top, or for those with the id `constant`; and what is read of each. */ \
  X(kEachBuffStart) X(kEachBuffNext) X(kEachBuffStacks) X(kEachBuffTurns) X(kEachBuffRounds) X(kEachBuffUses) \
  X(kEachBuffShield) X(kEachBuffPassive) X(kEachBuffValue) X(kEachBuffHasTag) X(kBindEachCaster) \
  /* The same for the cards in its pile `constant`. */ \
  X(kEachCardStart) X(kEachCardNext) X(kEachCard) \
  /* Push an `InputPart`, or a `CardFact` of the card at hand; or replace a card with a `CardFact` of it. */ \
  X(kInput) X(kCard) X(kOfCard) \
  /* Only in optimised code. `ByWhole` holds a count, not millionths; `kRoll` its least result and their number. */ \
  X(kMultiplyByWhole) X(kDivideByWhole) X(kMultiplyAndFloor) X(kMultiplyWithConstantAndFloor) X(kDivideAndFloor) \
  X(kDivideWithConstantAndFloor) X(kSubtractFromConstant) X(kRoll) X(kChanceOfConstant) X(kVariableAt) \
  X(kJumpUnlessEqual) X(kJumpUnlessLess) X(kJumpUnlessGreater) X(kJumpUnlessPassed) \
  /* Puts its constant beneath the top one or two values, as `index` says. */ \
  X(kInsert) \
  /* Only among a damage type's stages. `kWarn` logs the troubles so far; `kEndStage` also keeps only the top. */ \
  X(kWarn) X(kEndStage) X(kRecordStage) X(kPassedStage)
// clang-format on

namespace riposte {

#define RIPOSTE_ENUMERATOR(op) op,
enum class Op : std::uint8_t { RIPOSTE_OPS(RIPOSTE_ENUMERATOR) };
#undef RIPOSTE_ENUMERATOR

/// It is an operator with a `WithConstant` form, which comes next.
constexpr bool pops_right_operand(Op op) { return op <= Op::kRandom && static_cast<int>(op) % 2 == 1; }

/// It may have troubles to warn of. Among a damage type's stages, its `index` is then its formula's `pointer`.
constexpr bool may_warn(Op op) {
  return (op >= Op::kAdd && op <= Op::kDivideWithConstant) || (op >= Op::kPower && op <= Op::kModuloWithConstant) ||
         op == Op::kSquareRoot || (op >= Op::kMultiplyByWhole && op <= Op::kSubtractFromConstant);
}

/// What it reads of its unit stays the same until the unit's form, level or modifiers change. Of a variable, that is
/// its place.
constexpr bool may_be_fixed_for_a_unit(Op op) {
  return op == Op::kUnit || op == Op::kQuantity || op == Op::kLevel || op == Op::kUnitHasTag ||
         op == Op::kUnitHasTagOnTop || op == Op::kVariable;
}

/// What it gives follows from the skill under way and its operands.
constexpr bool may_be_fixed_for_a_skill(Op op) {
  return op == Op::kSkillField || op == Op::kSkillHasTag || op == Op::kTableOfOne || op == Op::kTableOfTwo;
}

}  // namespace riposte
