#include "resolver/formula/optimiser.hpp"

#include <limits>
#include <set>

namespace riposte {
namespace {

bool is_between(Op op, Op first, Op last) { return op >= first && op <= last; }

bool jumps_ahead(Op op) {
  return op == Op::kJump || op == Op::kEachNext || op == Op::kEachBuffNext || op == Op::kEachCardNext ||
         is_between(op, Op::kJumpUnless, Op::kOr) || is_between(op, Op::kJumpUnlessEqual, Op::kJumpUnlessPassed);
}

bool may_warn(Op op) {
  return is_between(op, Op::kAdd, Op::kDivideWithConstant) || is_between(op, Op::kPower, Op::kModuloWithConstant) ||
         op == Op::kSquareRoot;
}

/// For an instruction that reads the battle: how many values it replaces, if constants could stand for them.
std::size_t operand_count(Op op) {
  return op == Op::kTableOfTwo ? 2 : std::size_t{op == Op::kTableOfOne || op == Op::kUnitHasTagOnTop};
}

Instruction constant_of(Fixed value) { return {.op = Op::kConstant, .constant = value}; }

/// The result of an instruction whose one operand is `top`, unless it rolls dice or would warn.
std::optional<Fixed> folded(const Instruction& one, Fixed top) {
  Arithmetic math;
  std::optional<Fixed> value;
  if (is_between(one.op, Op::kAdd, Op::kModuloWithConstant))
    value = apply_binary(static_cast<Op>(index_of(one.op) - 1), top, one.constant, math);
  if (is_between(one.op, Op::kNegate, Op::kSquareRoot)) value = apply_unary(one.op, top, math);
  if (one.op == Op::kChance && (top <= kZero || top >= kOne)) value = Fixed::from_bool(top >= kOne);
  return math.troubles() == 0 ? value : std::nullopt;
}

Instruction cheaper(const Instruction& one) {
  if (one.constant <= kZero || !one.constant.is_whole()) return one;
  if (one.op == Op::kMultiplyWithConstant) return {.op = Op::kMultiplyByWhole, .constant = {one.constant.whole()}};
  if (one.op == Op::kDivideWithConstant) return {.op = Op::kDivideByWhole, .constant = {one.constant.whole()}};
  return one;
}

std::optional<Instruction> fused(const Instruction& first, const Instruction& second) {
  const auto as = [&](Op op) { return Instruction{.op = op, .index = second.index, .constant = first.constant}; };
  if (second.op == Op::kJumpUnless) {
    if (first.op == Op::kEqualWithConstant) return as(Op::kJumpUnlessEqual);
    if (first.op == Op::kLessWithConstant) return as(Op::kJumpUnlessLess);
    if (first.op == Op::kGreaterWithConstant) return as(Op::kJumpUnlessGreater);
    if (first.op == Op::kPassedStage) return as(Op::kJumpUnlessPassed);
  }
  if (second.op == Op::kFloor) {
    if (first.op == Op::kMultiply) return as(Op::kMultiplyAndFloor);
    if (first.op == Op::kMultiplyWithConstant) return as(Op::kMultiplyWithConstantAndFloor);
    if (first.op == Op::kDivide) return as(Op::kDivideAndFloor);
    if (first.op == Op::kDivideByWhole)
      return Instruction{.op = Op::kDivideWithConstantAndFloor, .constant = Fixed::from_whole(first.constant.micros)};
  }
  if (first.op == Op::kStoreArgument && second.op == Op::kArgument && first.index == second.index)
    return as(Op::kKeepArgument);
  if (first.op == Op::kConstant && second.op == Op::kChance) return as(Op::kChanceOfConstant);
  if (first.op == Op::kConstant && second.op == Op::kRandomWithConstant && first.constant.is_whole()) {
    const std::int64_t count = floor(second.constant).whole() - first.constant.whole() + 1;
    if (count > 0 && count <= std::numeric_limits<std::uint32_t>::max())
      return Instruction{.op = Op::kRoll, .index = static_cast<std::uint32_t>(count), .constant = first.constant};
  }
  return std::nullopt;
}

/// One pass, in which each instruction may fold or fuse with the last ones so far, and what nothing reaches is dropped.
/// Until its end, a jump's `index` is its destination in the old code.
class Optimiser {
 public:
  Optimiser(std::span<const Instruction> code, const Knowledge& knowledge)
      : code_(code), knowledge_(knowledge), jumps_to_(code.size()), moved_to_(code.size()) {
    result_.reserve(code.size());
    for (const Instruction& one : code) {
      if (one.op == Op::kPassedStage) stages_read_.insert(one.constant.micros);
    }
  }

  std::vector<Instruction> run() && {
    for (std::uint32_t place = 0; place < code_.size(); ++place) {
      arrive_at(place);
      Instruction one = code_[place];
      if (jumps_ahead(one.op)) one.index += place + 1;
      if (one.op == Op::kJumpBack) one.index = place + 1 - one.index;
      if (is_reachable_ && !is_needless(one)) append(substituted(one));
    }
    for (std::uint32_t place = 0; place < result_.size(); ++place) {
      Instruction& one = result_[place];
      if (one.op == Op::kJumpBack) one.index = place + 1 - moved_to_[one.index];
      if (one.op == Op::kJump && code_[one.index].op == Op::kReturn) one = code_[one.index];
      if (jumps_ahead(one.op)) one.index = moved_to_[one.index] - place - 1;
    }
    return std::move(result_);
  }

 private:
  void arrive_at(std::uint32_t place) {
    if (!is_reachable_ && result_.back().index == place) {
      result_.pop_back();
      --jumps_to_[place];
      is_reachable_ = true;
    }
    if (jumps_to_[place] > 0) {
      settled_ = result_.size();
      is_reachable_ = true;
    }
    moved_to_[place] = result_.size();
  }

  bool is_needless(const Instruction& one) const {
    if (one.op == Op::kRecordStage) return !knowledge_.wants_breakdown && !stages_read_.contains(one.index);
    return one.op == Op::kWarn && !may_have_troubles_;
  }

  bool ends_in_constants(std::size_t count) const {
    return result_.size() >= settled_ + count &&
           std::ranges::all_of(std::span{result_}.last(count), [](auto& one) { return one.op == Op::kConstant; });
  }

  Instruction substituted(const Instruction& one) {
    if (one.op == Op::kArgument && arguments_.at(one.index)) return constant_of(*arguments_.at(one.index));
    const std::size_t count = operand_count(one.op);
    if (one.op <= Op::kConstant || !knowledge_.substitute || !ends_in_constants(count)) return one;
    const std::optional<Instruction> known = knowledge_.substitute(one, std::span{result_}.last(count));
    if (known) result_.resize(result_.size() - count);
    return known.value_or(one);
  }

  /// Says whether that has dealt with it.
  bool apply_to_constant(const Instruction& one) {
    const Fixed top = result_.back().constant;
    const auto replace_with = [&](std::initializer_list<Instruction> instructions) {
      result_.pop_back();
      for (const Instruction& each : instructions) append(each);
      return true;
    };
    const Instruction jump{.op = Op::kJump, .index = one.index};
    if (one.op == Op::kStoreArgument) {
      arguments_.at(one.index) = top;
      return replace_with({});
    }
    if (one.op == Op::kJumpUnless) return top ? replace_with({}) : replace_with({jump});
    if (one.op == Op::kAnd) return top ? replace_with({}) : replace_with({constant_of(kZero), jump});
    if (one.op == Op::kOr) return top ? replace_with({constant_of(kOne), jump}) : replace_with({});
    if (pops_right_operand(one.op)) return replace_with({{.op = with_constant(one.op), .constant = top}});
    const std::optional<Fixed> value = folded(one, top);
    return value && replace_with({constant_of(*value)});
  }

  void append(Instruction one) {
    if (ends_in_constants(1) && apply_to_constant(one)) return;
    if (one.op == Op::kMultiplyWithConstant && one.constant == kOne) return;
    if (one.op == Op::kStoreArgument) arguments_.at(one.index).reset();
    may_have_troubles_ = may_warn(one.op) || (may_have_troubles_ && one.op != Op::kWarn && one.op != Op::kEndStage);
    is_reachable_ = one.op != Op::kJump;
    if (jumps_ahead(one.op)) ++jumps_to_[one.index];
    const std::optional<Instruction> pair = result_.size() > settled_ ? fused(result_.back(), one) : std::nullopt;
    if (pair) result_.pop_back();
    result_.push_back(pair.value_or(cheaper(one)));
  }

  std::span<const Instruction> code_;
  const Knowledge& knowledge_;
  /// By place in the old code.
  std::vector<std::uint32_t> jumps_to_;
  std::vector<std::uint32_t> moved_to_;
  std::set<std::int64_t> stages_read_;
  std::array<std::optional<Fixed>, kFormulaArguments> arguments_;

  std::vector<Instruction> result_;
  /// A jump lands here, so what lies before it is not all that leads to what follows.
  std::size_t settled_ = 0;
  /// If not, the last instruction so far is a `kJump`.
  bool is_reachable_ = true;
  bool may_have_troubles_ = false;
};

}  // namespace

std::vector<Instruction> optimised(std::span<const Instruction> code, const Knowledge& knowledge) {
  return Optimiser{code, knowledge}.run();
}

void optimise(Formula& formula) {
  formula.program = optimised(formula.code);
  int may_be_fixed = 0;
  for (const Instruction& one : formula.code) {
    const bool of_a_unit = may_be_fixed_for_a_unit(one.op) && one.who <= Who::kTarget;
    if (of_a_unit) formula.units_read |= std::uint32_t{0xFFFF} << (16 * index_of(one.who));
    may_be_fixed +=
        int{(of_a_unit && one.op != Op::kUnit) || may_be_fixed_for_a_skill(one.op) || one.op == Op::kRecordStage};
  }
  // Finding a program costs about as much as one read would save.
  formula.can_specialise = may_be_fixed > 1;
}

}  // namespace riposte
