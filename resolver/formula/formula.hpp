#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "resolver/core/fixed.hpp"
#include "resolver/core/ids.hpp"
#include "resolver/formula/op.hpp"

namespace riposte {

/// The units that a formula or an action can name.
enum class Who : std::uint8_t { kSelf, kTarget, kCaster, kEventSource, kEventTarget, kEach, kOwner, kCount };

/// Units as one unit sees them. A trigger that leaves out `source` or `target` has `kAnyone`.
enum class Pool : std::uint8_t { kSelf, kAllies, kTeam, kEnemies, kAll, kAhead, kBehind, kAdjacent, kAnyone };
inline constexpr auto kPoolNames =
    std::to_array<std::string_view>({"self", "allies", "team", "enemies", "all", "ahead", "behind", "adjacent"});
/// Those that do not depend on where units stand.
inline constexpr auto kSidePoolNames = std::span{kPoolNames}.first<index_of(Pool::kAhead)>();

constexpr bool goes_by_slots(Pool pool) { return pool >= Pool::kAhead && pool <= Pool::kAdjacent; }

/// Which of a pool's units: the living on the field, the dead, the living on the bench, or the first two together.
enum class Among : std::uint8_t { kField, kDead, kBench, kFieldOrDead };

/// A cached number of a unit: an attribute, an attribute's base, or a resource's maximum.
enum class Quantity : std::uint16_t {};

/// What an instruction's `constant` asks of an input, and of a card.
enum class InputPart : std::uint8_t { kNumber, kX, kY, kCount, kFirstCard };
enum class CardFact : std::uint8_t { kId, kField, kRank, kSkill, kPile, kHasTag };

constexpr Op with_constant(Op binary) { return static_cast<Op>(index_of(binary) + 1); }
constexpr Op without_constant(Op binary) { return static_cast<Op>(index_of(binary) - 1); }

struct Instruction {
  Op op = Op::kReturn;
  Who who = Who::kSelf;
  Pool pool = Pool::kSelf;
  Among among = Among::kField;
  std::uint32_t index = 0;
  /// Text and units are held as their ids.
  Fixed constant;
};

/// The most values that a formula may hold at once.
inline constexpr int kFormulaStack = 384;
inline constexpr std::uint32_t kFormulaArguments = 64;
/// One more argument, in which a damage type's stages find the amount so far.
inline constexpr std::uint32_t kAmountSoFar = kFormulaArguments;

struct Formula {
  Formula() = default;
  explicit Formula(Fixed value) : constant(value) {}

  /// What is run in place of `code`. Both are empty for a constant.
  std::vector<Instruction> program;
  Fixed constant;
  /// What one run counts as, beside its loops. 0 for a constant.
  std::int64_t work = 0;
  /// A mask of 16 bits for `self`, and 16 for `target`, if knowing which unit that is would help.
  std::uint32_t units_read = 0;
  /// Enough of what it reads may turn out to be fixed in a battle.
  bool can_specialise = false;
  /// It logs no warnings, so that caching it can't change a battle.
  bool quiet = false;
  /// It reads something besides its own unit's quantities and its own buff.
  bool live = false;
  /// What it gives, and the work that it takes, change only when a unit comes, goes, dies, returns or changes form.
  bool reads_only_roster = false;
  std::vector<Instruction> code;
  /// Where it stands in the ruleset.
  Symbol pointer = Symbol::kNone;

  bool is_constant() const { return program.empty(); }
};

/// The operators that need no battle. Constant folding and the evaluator share them.
[[gnu::always_inline]] inline Fixed apply_binary(Op op, Fixed a, Fixed b, Arithmetic& math) {
  switch (op) {
    case Op::kAdd: return math.add(a, b);
    case Op::kSubtract: return math.subtract(a, b);
    case Op::kMultiply: return math.multiply(a, b);
    case Op::kDivide: return math.divide(a, b);
    case Op::kEqual: return Fixed::from_bool(a == b);
    case Op::kNotEqual: return Fixed::from_bool(a != b);
    case Op::kLess: return Fixed::from_bool(a < b);
    case Op::kLessOrEqual: return Fixed::from_bool(a <= b);
    case Op::kGreater: return Fixed::from_bool(a > b);
    case Op::kGreaterOrEqual: return Fixed::from_bool(a >= b);
    case Op::kMin: return std::min(a, b);
    case Op::kMax: return std::max(a, b);
    case Op::kPower: return math.power(a, b);
    default: return math.modulo(a, b);
  }
}

[[gnu::always_inline]] inline Fixed apply_unary(Op op, Fixed a, Arithmetic& math) {
  switch (op) {
    case Op::kNegate: return -a;
    case Op::kNot: return Fixed::from_bool(!a);
    case Op::kTruth: return Fixed::from_bool(a != kZero);
    case Op::kAbs: return abs(a);
    case Op::kFloor: return floor(a);
    case Op::kCeil: return ceil(a);
    case Op::kRound: return round(a);
    default: return math.square_root(a);
  }
}

/// An id as the machine holds it.
constexpr Fixed as_operand(auto id) { return {static_cast<std::int64_t>(index_of(id))}; }

}  // namespace riposte
