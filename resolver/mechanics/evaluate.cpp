#include "resolver/mechanics/evaluate.hpp"

#include "resolver/mechanics/buffs.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/formula_run.hpp"
#include "resolver/mechanics/specialise.hpp"
#include "resolver/mechanics/targeting.hpp"

namespace riposte {
namespace {

// The usual cases of `Arithmetic`. Each gives false, and leaves `result` alone, for one that needs more care.

/// Well within the range of a `Fixed`.
constexpr bool is_modest(std::int64_t micros) {
  constexpr std::uint64_t kBound = std::uint64_t{1} << 62U;
  return static_cast<std::uint64_t>(micros) + kBound < 2 * kBound;
}

[[gnu::always_inline]] inline bool add_quickly(Fixed a, Fixed b, Fixed& result) {
  std::int64_t sum = 0;
  if (sum_overflows(a.micros, b.micros, sum) || !is_modest(sum)) return false;
  result = {sum};
  return true;
}

[[gnu::always_inline]] inline bool subtract_quickly(Fixed a, Fixed b, Fixed& result) {
  return add_quickly(a, -b, result);
}

[[gnu::always_inline]] inline bool multiply_quickly(Fixed a, Fixed b, Fixed& result) {
  std::int64_t product = 0;
  if (product_may_overflow(a.micros, b.micros, product)) return false;
  result = {product / Fixed::kScale};
  return true;
}

[[gnu::always_inline]] inline bool scale_quickly(Fixed a, std::int64_t count, Fixed& result) {
  std::int64_t product = 0;
  if (product_may_overflow(a.micros, count, product) || !is_modest(product)) return false;
  result = {product};
  return true;
}

[[gnu::always_inline]] inline bool divide_quickly(Fixed a, Fixed b, Fixed& result) {
  Fixed scaled;
  if (!b || !scale_quickly(a, Fixed::kScale, scaled)) return false;
  result = {scaled.micros / b.micros};
  return true;
}

[[gnu::always_inline]] inline bool multiply_and_floor_quickly(Fixed a, Fixed b, Fixed& result) {
  std::int64_t product = 0;
  if (product_may_overflow(a.micros, b.micros, product) || product < 0) return false;
  result = whole_quotient(product, Fixed::kScale * Fixed::kScale);
  return true;
}

[[gnu::always_inline]] inline bool divide_and_floor_quickly(Fixed a, Fixed b, Fixed& result) {
  if (a < kZero || b < kOne) return false;
  result = whole_quotient(a.micros, b.micros);
  return true;
}

/// For a pool that does not go by slots.
[[gnu::always_inline]] inline bool advance(const Battle& battle, const Instruction& step, FormulaRun& run) {
  FormulaRun::UnitLoop& loop = run.units;
  while (loop.next != loop.end) {
    const UnitId each = run.own_context[Who::kEach] = *loop.next++;
    if (loop.takes_all ||
        (battle.units[each].is(step.among) && is_in_side_pool(battle, run.own_context.self(), step.pool, each)))
      return loop.found_any = true;
  }
  return false;
}

using Entry = Specialisations::Entry;

[[gnu::always_inline]] inline Fixed run_entry(Battle& battle, const Context& context, const Formula& formula,
                                              Fixed amount, const Entry& entry) {
  if (entry.kind == Entry::Kind::kConstant) return {entry.constant};
  return interpret(battle, context, formula, amount, entry.program);
}

Fixed run_as_written(Battle& battle, const Context& context, const Formula& formula, Fixed amount) {
  return formula.is_constant() ? formula.constant : interpret(battle, context, formula, amount, formula.program.data());
}

[[gnu::noinline]] Fixed search_and_run(Battle& battle, const Context& context, const Formula& formula, Fixed amount,
                                       const Formula* stages) {
  if (const Entry* entry =
          battle.specialisations->count_run(battle.specialisations->key_of(formula, stages, context))) {
    if (entry->kind == Entry::Kind::kNone) specialise(battle, formula, stages, context);
    return run_entry(battle, context, formula, amount, *entry);
  }
  const Fixed value = run_as_written(battle, context, formula, amount);
  return stages != nullptr ? run_as_written(battle, context, *stages, value) : value;
}

[[gnu::always_inline]] inline Fixed glance_and_run(Battle& battle, const Context& context, const Formula& formula,
                                                   Fixed amount, const Formula* stages) {
  const Specialisations::Key key = battle.specialisations->key_of(formula, stages, context);
  const Entry& entry = battle.specialisations->first_place_of(key);
  if (entry.key != key || rarely(entry.kind == Entry::Kind::kNone))
    return search_and_run(battle, context, formula, amount, stages);
  return run_entry(battle, context, formula, amount, entry);
}

}  // namespace

[[gnu::noinline]] Fixed run_formula(Battle& battle, const Context& context, const Formula& formula, Fixed amount) {
  battle.spend_work(formula.work);
  if (!formula.can_specialise || rarely(battle.specialisations == nullptr))
    return interpret(battle, context, formula, amount, formula.program.data());
  return glance_and_run(battle, context, formula, amount, nullptr);
}

Fixed run_through_stages(Battle& battle, const Context& context, const Formula& amount, const Formula& stages) {
  battle.spend_work(amount.work + stages.work);
  battle.scratch.breakdown.clear();
  return glance_and_run(battle, context, amount, {}, &stages);
}

// It makes one call, and keeps nothing in a register across that. So it has no registers to save and restore, which
// would take as long as a short formula does.
[[gnu::noinline, gnu::flatten]] Fixed interpret(Battle& of_battle, const Context& in_context, const Formula& formula,
                                                Fixed amount, const Instruction* program) {
  FormulaRun run{formula};
  Battle* battle = &of_battle;
  const Context*& context = run.context = &in_context;
  const Instruction* at = program;
  std::int64_t* free = run.bottom();
  Fixed top = amount;

  const auto push = [&](Fixed value) {
    *free++ = top.micros;
    top = value;
  };
  const auto pop = [&] { return Fixed{*--free}; };
  const auto id = [&] { return (*context)[at->who]; };
  const auto unit = [&]() -> Unit& { return battle->units[id()]; };
  const auto cell_of = [&](Fixed operand) { return battle->units[static_cast<UnitId>(operand.micros)].at; };
  const auto instance = [&]() -> const Instance& { return battle->instances[context->instance]; };
  const auto event = [&]() -> const Event& { return battle->event(context->event); };
  const auto has_passed = [&] {
    return passed_stage(battle->scratch.breakdown, static_cast<Symbol>(at->constant.micros));
  };
  const auto jump_unless = [&](bool holds) {
    if (!holds) at += at->index;
    top = pop();
  };
  const auto short_circuit = [&](bool settling) {
    const bool is_settled = (top != kZero) == settling;
    if (is_settled) at += at->index;
    top = is_settled ? Fixed::from_bool(settling) : pop();
  };

  for (;; ++at) {
    // clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): these are labels
#define RIPOSTE_QUICKLY(op, op_with_constant, quickly) \
    op: \
      if (rarely(!quickly(Fixed{free[-1]}, top, top))) goto aside; \
      --free; \
      continue; \
    op_with_constant: \
      if (rarely(!quickly(top, at->constant, top))) goto aside; \
      continue
#define RIPOSTE_BINARY(op) \
    op: top = apply_binary(Op::op, pop(), top, run.math); continue; \
    op##WithConstant: top = apply_binary(Op::op, top, at->constant, run.math); continue
#define RIPOSTE_UNARY(op) op: top = apply_unary(Op::op, top, run.math); continue
// NOLINTEND(bugprone-macro-parentheses)

    RIPOSTE_GO_TO(at->op, RIPOSTE_OPS);
    kReturn:
      if (rarely(run.math.troubles() != 0)) goto aside;
      return top;

    RIPOSTE_QUICKLY(kAdd, kAddWithConstant, add_quickly);
    RIPOSTE_QUICKLY(kSubtract, kSubtractWithConstant, subtract_quickly);
    RIPOSTE_QUICKLY(kMultiply, kMultiplyWithConstant, multiply_quickly);
    RIPOSTE_QUICKLY(kDivide, kDivideWithConstant, divide_quickly);
    RIPOSTE_QUICKLY(kMultiplyAndFloor, kMultiplyWithConstantAndFloor, multiply_and_floor_quickly);
    RIPOSTE_QUICKLY(kDivideAndFloor, kDivideWithConstantAndFloor, divide_and_floor_quickly);
    kMultiplyByWhole:
      if (rarely(!scale_quickly(top, at->constant.micros, top))) goto aside;
      continue;
    kSubtractFromConstant:
      if (rarely(!subtract_quickly(at->constant, top, top))) goto aside;
      continue;
    kDivideByWhole: top.micros /= at->constant.micros; continue;
    RIPOSTE_BINARY(kEqual);
    RIPOSTE_BINARY(kNotEqual);
    RIPOSTE_BINARY(kLess);
    RIPOSTE_BINARY(kLessOrEqual);
    RIPOSTE_BINARY(kGreater);
    RIPOSTE_BINARY(kGreaterOrEqual);
    RIPOSTE_BINARY(kMin);
    RIPOSTE_BINARY(kMax);
    RIPOSTE_UNARY(kNegate);
    RIPOSTE_UNARY(kNot);
    RIPOSTE_UNARY(kTruth);
    RIPOSTE_UNARY(kAbs);
    RIPOSTE_UNARY(kFloor);
    RIPOSTE_UNARY(kCeil);
    RIPOSTE_UNARY(kRound);
    kClamp: {
      const Fixed low = pop();
      top = clamp(pop(), low, top);
      continue;
    }

    kChance:
      if (battle->dice.has_source()) goto aside;
      top = Fixed::from_bool(battle->dice.chance(top));
      continue;
    kChanceOfConstant:
      if (battle->dice.has_source()) goto aside;
      push(Fixed::from_bool(battle->dice.chance(at->constant)));
      continue;
    kRoll:
      if (battle->dice.has_source()) goto aside;
      push({at->constant.micros + battle->dice.below(at->index) * Fixed::kScale});
      continue;

    kEndStage:
      if (rarely(run.math.troubles() != 0)) goto aside;
      free = run.bottom();
      continue;
    kWarn:
      if (rarely(run.math.troubles() != 0)) goto aside;
      continue;
    kRecordStage:
      if (battle->scratch.breakdown.size() == battle->scratch.breakdown.capacity()) goto aside;
      battle->scratch.breakdown.push_back({.name = static_cast<Symbol>(at->index), .is_stage = true, .amount = top});
      continue;
    kPassedStage: push(Fixed::from_bool(has_passed())); continue;
    kJumpUnlessPassed:
      if (!has_passed()) at += at->index;
      continue;

    kJump: at += at->index; continue;
    kJumpBack: at -= at->index; continue;
    kJumpUnless: jump_unless(top != kZero); continue;
    kJumpUnlessEqual: jump_unless(top == at->constant); continue;
    kJumpUnlessLess: jump_unless(top < at->constant); continue;
    kJumpUnlessGreater: jump_unless(top > at->constant); continue;
    kAnd: short_circuit(false); continue;
    kOr: short_circuit(true); continue;

    kStoreArgument: run.arguments[at->index] = std::exchange(top, pop()).micros; continue;
    kKeepArgument: run.arguments[at->index] = top.micros; continue;
    kArgument: push({run.arguments[at->index]}); continue;
    kLet: push(battle->stack.lets[context->lets + at->index]); continue;

    kCountActive: push(Fixed::from_whole(count_active(*battle, battle->units[context->self()], at->pool))); continue;
    kEachNext:
      if (goes_by_slots(at->pool)) goto aside;
      if (advance(*battle, *at, run)) continue;
      if (!run.units.found_any) top = kZero;
      at += at->index;
      continue;
    kEachBuffStacks: push(Fixed::from_whole(run.buffs.each->stacks)); continue;
    kEachBuffTurns: push(Fixed::from_whole(run.buffs.each->left.turns)); continue;
    kEachBuffRounds: push(Fixed::from_whole(run.buffs.each->left.rounds)); continue;
    kEachBuffUses: push(Fixed::from_whole(run.buffs.each->left.uses)); continue;
    kEachBuffShield: push(run.buffs.each->shield); continue;
    kEachBuffPassive: push(Fixed::from_bool(run.buffs.each->passive)); continue;
    kEachCardNext:
      if (run.cards.next != run.cards.end) {
        run.cards.each = *run.cards.next++;
        continue;
      }
      if (run.cards.each == CardId::kNone) top = kZero;
      at += at->index;
      continue;
    kEachCard: push(number_of(run.cards.each)); continue;

    kConstant: push(at->constant); continue;
    kInsert:
      *free = free[-1];
      *(++free - at->index) = at->constant.micros;
      continue;
    kRoundNumber: push(Fixed::from_whole(battle->round)); continue;
    kWave: push(Fixed::from_whole(battle->field.wave)); continue;
    kUnit: push(as_operand(id())); continue;
    kQuantity: {
      const Fixed cached = battle->cache.quantities[battle->cache.place_of(id(), Quantity{}) + at->index];
      if (rarely(cached == Caches::kUnknown) || rarely(id() == context->frozen)) goto aside;
      push(cached);
      continue;
    }
    kHp: push(unit().hp.value); continue;
    kOverkill: push(unit().overkill); continue;
    kLevel: push(Fixed::from_whole(unit().level)); continue;
    kResource: push(battle->resource(id(), static_cast<ResourceId>(at->index)).value); continue;
    kVariable: push(battle->variable(id(), static_cast<VariableId>(at->index))); continue;
    kVariableAt: push(battle->variables[at->index]); continue;
    kHasBuff:
      battle->spend_work(work::of_scan(unit().size));
      push(Fixed::from_bool(find_instance(unit().buffs, static_cast<Symbol>(at->index)) != InstanceId::kNone));
      continue;
    kHasState: push(Fixed::from_bool(overlap(unit().states, state_at(at->index)))); continue;
    kRow: push(Fixed::from_whole(unit().row)); continue;
    kSlot: push(Fixed::from_whole(unit().slot)); continue;
    kOnField: push(Fixed::from_bool(unit().active())); continue;
    kSummoned: push(Fixed::from_bool(unit().summoned())); continue;
    kDiedAt: push(Fixed::from_whole(unit().alive() ? 0 : unit().death)); continue;
    kBusy: push(Fixed::from_bool(battle->is_busy(id()))); continue;
    kColumn: push(Fixed::from_whole(unit().at.x)); continue;
    kLine: push(Fixed::from_whole(unit().at.y)); continue;
    kDistance: top = Fixed::from_whole(distance(cell_of(pop()), cell_of(top))); continue;

    kSkillField: push(field_of(context->skill, at->index)); continue;
    kSkillRank: push(Fixed::from_whole(context->rank)); continue;
    kBuffStacks: push(Fixed::from_whole(instance().stacks)); continue;
    kBuffTurns: push(Fixed::from_whole(instance().left.turns)); continue;
    kBuffRounds: push(Fixed::from_whole(instance().left.rounds)); continue;
    kBuffUses: push(Fixed::from_whole(instance().left.uses)); continue;
    kBuffValue: push(battle->cells[instance().cells + at->index]); continue;

    kEventNumber: push(event().numbers[at->index]); continue;
    kEventName: push(as_operand(event().names[at->index])); continue;
    kEventDepth: push(Fixed::from_whole(event().depth)); continue;
    kEventFromSkill: push(Fixed::from_bool(event().from_skill)); continue;
    kEventCause: push(Fixed::from_whole(event().cause)); continue;
    kEventHasTag: push(Fixed::from_bool(has_tag(*battle, event(), static_cast<Symbol>(at->index)))); continue;
    kEventSeq:
      push(Fixed::from_whole(context->event.is_draft() ? context->cause : battle->sink.first + context->event.place()));
      continue;

    kPower: kPowerWithConstant: kModulo: kModuloWithConstant: kRandom: kRandomWithConstant: kSquareRoot:
    kBindOwner: kBindUnit: kBindInput: kBindEachCaster: kEachStart: kEachBuffStart: kEachBuffNext: kEachBuffValue:
    kEachBuffHasTag: kEachCardStart: kCard: kOfCard: kInput: kTableOfOne: kTableOfTwo: kShield: kStacks: kUnitHasTag:
    kUnitHasTagOnTop: kHasSkill: kCooldown: kCharges: kGauge: kRoundsDone: kFromHome: kTerrain: kTerrainHasTag:
    kInSight: kAhead: kBehind: kAdjacent: kThreat: kIntent: kIntentHasTag: kIntentField: kSkillHasTag:
    kEventSkillField: kEventDetail: kEventStage:
    aside:
      run.battle = battle;
      run.at = at;
      run.free = free;
      run.top = top.micros;
      step_aside(run);
      battle = run.battle;
      at = run.at;
      free = run.free;
      top = {run.top};
    // clang-format on
#undef RIPOSTE_QUICKLY
#undef RIPOSTE_BINARY
#undef RIPOSTE_UNARY
  }
}

}  // namespace riposte
