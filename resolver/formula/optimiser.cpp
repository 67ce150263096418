#include "resolver/formula/optimiser.hpp"

#include <map>

#include "resolver/formula/fusion.hpp"

namespace riposte {
namespace {

bool is_between(Op op, Op first, Op last) { return op >= first && op <= last; }

bool jumps_ahead(Op op) {
  return op == Op::kJump || op == Op::kEachNext || op == Op::kEachBuffNext || op == Op::kEachCardNext ||
         is_between(op, Op::kJumpUnless, Op::kOr) || is_between(op, Op::kJumpUnlessEqual, Op::kJumpUnlessPassed);
}

bool starts_a_loop(Op op) { return op == Op::kEachStart || op == Op::kEachBuffStart || op == Op::kEachCardStart; }

bool rolls_dice(Op op) { return op == Op::kRandom || op == Op::kRandomWithConstant || op == Op::kChance; }

bool is_commutative(Op op) {
  return op == Op::kAdd || op == Op::kMultiply || op == Op::kEqual || op == Op::kNotEqual || op == Op::kMin ||
         op == Op::kMax;
}

/// Of an instruction that is neither a jump nor a binary operator.
std::size_t operand_count(Op op) {
  if (op == Op::kClamp) return 3;
  if (op == Op::kTableOfTwo || is_between(op, Op::kDistance, Op::kThreat)) return 2;
  return std::size_t{is_between(op, Op::kNegate, Op::kChance) || op == Op::kTableOfOne || op == Op::kUnitHasTagOnTop ||
                     op == Op::kOfCard || op == Op::kEachBuffStart || op == Op::kEachCardStart};
}

bool gives_a_value(Op op) { return !is_between(op, Op::kBindOwner, Op::kBindInput) && op != Op::kBindEachCaster; }

Instruction constant_of(Fixed value) { return {.op = Op::kConstant, .constant = value}; }

/// A constant, which has cost no instruction so far, or nothing for a value that the machine holds.
using Known = std::optional<Fixed>;

/// What is known on one way through the code.
struct Path {
  /// An argument that is a constant, or a stage that has been passed.
  struct Fact {
    Op read_by;
    std::int64_t name;
    Fixed value;
    /// The last place in the code where it may be read.
    std::uint32_t until;
    auto operator<=>(const Fact&) const = default;
  };

  std::uint32_t place = 0;
  std::vector<Known> stack{std::nullopt};
  std::vector<Fact> facts;
  /// The top of the machine's stack is a whole number.
  bool holds_whole = false;
  bool may_have_troubles = false;

  auto operator<=>(const Path&) const = default;
};

/// Runs code on what is known beforehand, and writes instructions for the rest. It follows each branch in turn, and
/// where one comes to a place with the same knowledge as an earlier one did, jumps to what was written then.
///
/// Unless it `unfolds`, it keeps no knowledge that differs between the two arms of a branch, so they always meet again.
/// Until the end, a jump's `index` is its destination.
class Optimiser {
 public:
  Optimiser(std::span<const Instruction> code, const Knowledge& knowledge, bool unfolds)
      : code_(code), knowledge_(knowledge), unfolds_(unfolds), marks_(code.size()) {
    survey();
  }

  /// Empty if it would take more than so many instructions, or steps to find them.
  std::vector<Instruction> run(std::size_t budget) && {
    result_.reserve(code_.size());
    for (;;) {
      for (bool goes_on = true; goes_on; --budget) {
        if (budget == 0) return {};
        goes_on = !(marks_[path_.place].is_destination && meets_earlier_path()) && step(code_[path_.place++]);
      }
      if (branches_.empty()) break;
      settled_ = result_[branches_.back().first].index = result_.size();
      path_ = std::move(branches_.back().second);
      branches_.pop_back();
    }
    link_jumps();
    return std::move(result_);
  }

 private:
  struct Mark {
    bool is_destination = false;
    /// Two arms end here, each with its value on top.
    bool joins_values = false;
    /// For an instruction that stores an argument or records a stage, the last place that may read that. 0 for none.
    std::uint32_t read_until = 0;
  };

  void survey() {
    std::map<std::pair<Op, std::int64_t>, std::uint32_t> last_reads;
    Slice loop{.begin = static_cast<std::uint32_t>(code_.size())};
    for (auto place = static_cast<std::uint32_t>(code_.size()); place-- > 0;) {
      const Instruction& one = code_[place];
      if (one.op == Op::kJumpBack && place < loop.begin) loop = {place + 1 - one.index, place};
      if (one.op == Op::kJumpBack) marks_[place + 1 - one.index].is_destination = true;
      if (jumps_ahead(one.op)) {
        marks_[place + 1 + one.index].is_destination = true;
        marks_[place + 1 + one.index].joins_values |= one.op == Op::kJump || one.op == Op::kAnd || one.op == Op::kOr;
      }
      const std::uint32_t last = place >= loop.begin ? loop.end : place;
      if (one.op == Op::kArgument) last_reads.try_emplace({one.op, one.index}, last);
      if (one.op == Op::kPassedStage) last_reads.try_emplace({one.op, one.constant.micros}, last);
      if (one.op != Op::kStoreArgument && one.op != Op::kKeepArgument && one.op != Op::kRecordStage) continue;
      const auto read = last_reads.find({one.op == Op::kRecordStage ? Op::kPassedStage : Op::kArgument, one.index});
      if (read == last_reads.end()) continue;
      marks_[place].read_until = read->second;
      if (one.op != Op::kRecordStage) last_reads.erase(read);
    }
  }

  bool meets_earlier_path() {
    if (!unfolds_ && marks_[path_.place].joins_values) hand_over(1);
    path_.holds_whole &= unfolds_;
    std::erase_if(path_.facts, [&](const Path::Fact& fact) { return fact.until < path_.place; });
    // The start of a loop reads the instruction after it, so no jump may stand there.
    if (!result_.empty() && starts_a_loop(result_.back().op)) versions_.erase(path_);
    const auto [version, is_new] = versions_.try_emplace(path_, result_.size());
    if (!is_new) result_.push_back({.op = Op::kJump, .index = version->second});
    settled_ = result_.size();
    return !is_new;
  }

  /// False at the end of a path.
  bool step(const Instruction& one) {
    switch (one.op) {
      case Op::kReturn:
        hand_over(1);
        write(one);
        return false;
      case Op::kConstant: path_.stack.emplace_back(one.constant); break;
      case Op::kJump: path_.place += one.index; break;
      case Op::kJumpBack: path_.place -= one.index; break;
      case Op::kStoreArgument:
      case Op::kKeepArgument: store_argument(one); break;
      case Op::kArgument: recall(one, fact_named(one.op, one.index)); break;
      case Op::kPassedStage:
        recall(one, unfolds_ ? fact_named(one.op, one.constant.micros).value_or(kZero) : Known{});
        break;
      case Op::kRecordStage: record_stage(one); break;
      case Op::kEndStage: end_stage(one); break;
      case Op::kWarn:
        if (path_.may_have_troubles) write(one);
        break;
      default: jumps_ahead(one.op) ? branch(one) : (one.op <= Op::kRandomWithConstant ? combine(one) : apply(one));
    }
    return true;
  }

  Known pop() {
    const Known top = path_.stack.back();
    path_.stack.pop_back();
    return top;
  }

  void write(const Instruction& one) {
    if (one.op == Op::kFloor && path_.holds_whole) return;
    path_.may_have_troubles =
        !unfolds_ && (may_warn(one.op) || (path_.may_have_troubles && one.op != Op::kWarn && one.op != Op::kEndStage));
    const std::optional<Instruction> pair = result_.size() > settled_ ? fused(result_.back(), one) : std::nullopt;
    if (pair) result_.pop_back();
    result_.push_back(pair.value_or(cheaper(one)));
    path_.holds_whole = gives_whole(result_.back().op, path_.holds_whole);
  }

  /// Has the machine hold so many values from the top.
  void hand_over(std::size_t count) {
    const std::span values = std::span{path_.stack}.last(count);
    for (auto value = values.begin(); value != values.end(); ++value) {
      if (!*value) continue;
      const auto above = static_cast<std::uint32_t>(std::count(value, values.end(), std::nullopt));
      write({.op = above == 0 ? Op::kConstant : Op::kInsert, .index = above, .constant = **value});
      value->reset();
    }
  }

  Known fact_named(Op read_by, std::int64_t name) const {
    for (const Path::Fact& fact : path_.facts) {
      if (fact.read_by == read_by && fact.name == name) return fact.value;
    }
    return std::nullopt;
  }

  void recall(const Instruction& read, Known value) {
    if (!value) write(read);
    path_.stack.push_back(value);
  }

  void store_argument(const Instruction& one) {
    std::erase_if(path_.facts, [&](auto& fact) { return fact.read_by == Op::kArgument && fact.name == one.index; });
    const Known value = one.op == Op::kKeepArgument ? path_.stack.back() : pop();
    if (!value) return write(one);
    path_.facts.push_back({Op::kArgument, one.index, *value, marks_[path_.place - 1].read_until});
  }

  void record_stage(const Instruction& one) {
    const std::uint32_t until = marks_[path_.place - 1].read_until;
    if (unfolds_ && until != 0) path_.facts.push_back({Op::kPassedStage, one.index, kOne, until});
    if (knowledge_.wants_breakdown || (!unfolds_ && until != 0)) write(one);
  }

  void end_stage(const Instruction& one) {
    // A record takes the amount from the machine.
    if (!unfolds_ || knowledge_.wants_breakdown) hand_over(1);
    const Known amount = pop();
    // The amount that the machine started with may stay beneath: its stack has room for that one.
    const bool leaves_more = !result_.empty() && std::ranges::count(path_.stack, Known{}) > 0;
    path_.stack.assign(1, amount);
    if (leaves_more || path_.may_have_troubles) write(one);
  }

  void branch(const Instruction& one) {
    const bool is_logical = one.op == Op::kAnd || one.op == Op::kOr;
    const bool tests_top = is_logical || one.op == Op::kJumpUnless;
    if (const Known test = tests_top ? pop() : std::nullopt) {
      if ((*test != kZero) != (one.op == Op::kOr)) return;
      if (is_logical) path_.stack.emplace_back(Fixed::from_bool(one.op == Op::kOr));
      path_.place += one.index;
      return;
    }
    write(one);
    Path& other = branches_.emplace_back(result_.size() - 1, path_).second;
    other.place += one.index;
    if (is_logical) other.stack.emplace_back();
    const bool guards_a_stage = code_[path_.place - 2].op == Op::kWarn;
    if (unfolds_ && guards_a_stage) skip_first(other);
  }

  /// Most stages with a condition seldom apply, and the path that is followed first has no jumps to take.
  void skip_first(Path& skipping) {
    std::swap(path_, skipping);
    settled_ = result_.back().index = result_.size() + 1;
    branches_.back().first = result_.size();
    result_.push_back({.op = Op::kJump});
  }

  void combine(const Instruction& one) {
    const bool has_constant = !pops_right_operand(one.op);
    const Op op = has_constant ? without_constant(one.op) : one.op;
    if (has_constant) path_.stack.emplace_back(one.constant);
    Known& left = path_.stack.end()[-2];
    Known& right = path_.stack.back();
    if (!right && is_commutative(op)) std::swap(left, right);
    Arithmetic math;
    const Known value = left && right && op != Op::kRandom ? apply_binary(op, *left, *right, math) : Known{};
    if (value && math.troubles() == 0) {
      left = value;
    } else if (right) {
      const Fixed constant = *pop();
      hand_over(1);
      if (op != Op::kMultiply || constant != kOne)
        write({.op = with_constant(op), .index = one.index, .constant = constant});
      return;
    } else {
      hand_over(2);
      write({.op = op, .index = one.index});
    }
    pop();
  }

  /// The result of an instruction whose operands are all constants, unless it rolls dice, would warn or may vary.
  std::optional<Instruction> replacement_for(const Instruction& one, std::span<const Known> operands) const {
    if (one.op == Op::kClamp) return constant_of(clamp(*operands[0], *operands[1], *operands[2]));
    if (one.op == Op::kChance) {
      const Fixed chance = *operands[0];
      return chance <= kZero || chance >= kOne ? std::optional{constant_of(clamp(chance, kZero, kOne))} : std::nullopt;
    }
    if (one.op < Op::kChance) {
      Arithmetic math;
      const Fixed value = apply_unary(one.op, *operands[0], math);
      return math.troubles() == 0 ? std::optional{constant_of(value)} : std::nullopt;
    }
    if (!knowledge_.substitute) return std::nullopt;
    std::array<Instruction, 2> constants;
    for (std::size_t i = 0; i < operands.size(); ++i) constants.at(i) = constant_of(*operands[i]);
    return knowledge_.substitute(one, std::span{constants}.first(operands.size()));
  }

  void apply(const Instruction& one) {
    const std::size_t count = operand_count(one.op);
    const std::span operands = std::span{path_.stack}.last(count);
    const bool are_known = std::ranges::all_of(operands, [](const Known& each) { return each.has_value(); });
    const std::optional<Instruction> replacement = are_known ? replacement_for(one, operands) : std::nullopt;
    if (!replacement) hand_over(count);
    path_.stack.resize(path_.stack.size() - count);
    if (replacement && replacement->op == Op::kConstant) {
      path_.stack.emplace_back(replacement->constant);
      return;
    }
    write(replacement.value_or(one));
    if (gives_a_value(one.op)) path_.stack.emplace_back();
  }

  void link_jumps() {
    for (std::uint32_t place = 0; place < result_.size(); ++place) {
      Instruction& one = result_[place];
      if (!jumps_ahead(one.op)) continue;
      // A branch whose other arm is only a jump goes straight there, if that lies ahead.
      const Instruction& next = result_[one.index];
      if (one.index > place && next.op == Op::kJump && next.index > place) one.index = next.index;
      if (one.op == Op::kJump && result_[one.index].op == Op::kReturn) {
        one = result_[one.index];
      } else if (one.index <= place) {
        one = {.op = Op::kJumpBack, .index = place + 1 - one.index};
      } else {
        one.index -= place + 1;
      }
    }
  }

  std::span<const Instruction> code_;
  const Knowledge& knowledge_;
  bool unfolds_;
  /// By place in the code.
  std::vector<Mark> marks_;

  Path path_;
  /// The paths still to follow, each after the place in the result of the jump to it.
  std::vector<std::pair<std::size_t, Path>> branches_;
  /// Where the result goes on from each of these.
  std::map<Path, std::uint32_t> versions_;
  std::vector<Instruction> result_;
  /// A jump may land here, so nothing that follows can fuse with what lies before.
  std::size_t settled_ = 0;
};

}  // namespace

std::vector<Instruction> optimised(std::span<const Instruction> code, const Knowledge& knowledge) {
  // Unfolding can double the code at each branch.
  constexpr std::size_t kMostGrowth = 6;
  std::vector<Instruction> program;
  if (knowledge.substitute) program = Optimiser{code, knowledge, true}.run(kMostGrowth * code.size());
  return !program.empty() ? program : Optimiser{code, knowledge, false}.run(SIZE_MAX);
}

void optimise(Formula& formula) {
  formula.program = optimised(formula.code);
  int may_be_fixed = 0;
  bool may_be_constant = true;
  for (const Instruction& one : formula.code) {
    const bool of_a_unit = may_be_fixed_for_a_unit(one.op) && one.who <= Who::kTarget;
    if (of_a_unit) formula.units_read |= std::uint32_t{0xFFFF} << (16 * index_of(one.who));
    may_be_fixed +=
        int{(of_a_unit && one.op != Op::kUnit) || may_be_fixed_for_a_skill(one.op) || one.op == Op::kRecordStage};
    may_be_constant &= one.op == Op::kQuantity ? of_a_unit : one.op <= Op::kConstant && !rolls_dice(one.op);
  }
  // Finding a program costs about as much as one read would save, and finding a constant spares the whole run.
  formula.can_specialise = may_be_fixed > 1 || (may_be_constant && may_be_fixed > 0);
}

}  // namespace riposte
