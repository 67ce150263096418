#include "resolver/mechanics/evaluate.hpp"

#include "resolver/mechanics/attributes.hpp"
#include "resolver/mechanics/buffs.hpp"
#include "resolver/mechanics/cards.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/geometry.hpp"
#include "resolver/mechanics/inputs.hpp"
#include "resolver/mechanics/skills.hpp"
#include "resolver/mechanics/specialise.hpp"
#include "resolver/mechanics/tags.hpp"
#include "resolver/mechanics/targeting.hpp"
#include "resolver/mechanics/threat.hpp"
#include "resolver/mechanics/turns.hpp"

namespace riposte {
namespace {

Fixed roll_between(Dice& dice, Fixed low, Fixed high) {
  const std::int64_t least = -whole_floor(-low);
  return low > high ? low : Fixed::from_whole(least + dice.offset_from(least, whole_floor(high) - least + 1));
}

Fixed detail_named(Battle& battle, const Event& event, Symbol name) {
  battle.spend_work(work::of_scan(event.details.size()));
  for (const Detail& detail : battle.details_of(event)) {
    if (detail.name == name) return detail.amount;
  }
  return kZero;
}

[[gnu::always_inline]] inline bool passed_stage(std::span<const Detail> breakdown, Symbol name) {
  for (const Detail& step : breakdown) {
    if (step.name == name && step.is_stage) return true;
  }
  return false;
}

[[gnu::always_inline]] inline Fixed floor_of_product(Fixed a, Fixed b, Arithmetic& math) {
  std::int64_t product = 0;
  if (product_may_overflow(a.micros, b.micros, product) || product < 0) [[unlikely]] {
    return floor(math.multiply(a, b));
  }
  return whole_quotient(product, Fixed::kScale * Fixed::kScale);
}

[[gnu::always_inline]] inline Fixed floor_of_quotient(Fixed a, Fixed b, Arithmetic& math) {
  if (a < kZero || b < kOne) [[unlikely]] {
    return floor(math.divide(a, b));
  }
  return whole_quotient(a.micros, b.micros);
}

Fixed known_number(Unit& unit, Symbol skill, std::int32_t KnownSkill::*number) {
  const KnownSkill* known = find_skill(unit, skill);
  return Fixed::from_whole(known != nullptr ? std::max(known->*number, 0) : 0);
}

Fixed field_of(const Skill* skill, std::size_t place) { return skill != nullptr ? skill->fields[place] : kZero; }

Symbol id_of(const Definition* named) { return named != nullptr ? named->id : Symbol::kNone; }

bool is_tagged(Battle& battle, const Definition* named, Symbol tag) {
  return named != nullptr && has_tag(battle, named->tags, tag);
}

/// The instruction's constant has a bit for each key that is a unit.
[[gnu::noinline]] Fixed look_up(Battle& battle, const Instruction& lookup, Fixed outer, Fixed inner) {
  const auto key = [&](Fixed value, int bit) -> TableKey {
    if ((lookup.constant.micros & bit) == 0) return {value};
    return {value, &tags_of(battle, battle.units[static_cast<UnitId>(value.micros)], battle.scratch.tags[bit - 1])};
  };
  const TableKey row = key(outer, 1);
  const TableKey column = key(inner, 2);
  const auto count = [](const TableKey& one) { return one.tags != nullptr ? one.tags->size() : 1; };
  // The instruction's own work covers the few tags that most units have.
  if (count(row) > 4 || count(column) > 4) [[unlikely]] {
    battle.spend_work(work::of((1 + count(row)) * (1 + count(column)), 4));
  }
  return battle.rules->tables[lookup.index].look_up(row, column);
}

Fixed between_units(Battle& battle, Op op, Fixed first, Fixed second) {
  const auto one = static_cast<UnitId>(first.micros);
  const auto other = static_cast<UnitId>(second.micros);
  if (op == Op::kThreat) return threat_of(battle, one, other);
  if (op >= Op::kAhead) {
    const Pool pool = op == Op::kAhead ? Pool::kAhead : (op == Op::kBehind ? Pool::kBehind : Pool::kAdjacent);
    return Fixed::from_bool(is_neighbour(battle, other, pool, one));
  }
  const GridCell from = battle.units[one].at;
  const GridCell to = battle.units[other].at;
  battle.spend_work(work::of(distance(from, to), work::kSmall));
  return Fixed::from_bool(battle.field.grid == nullptr || in_sight(*battle.field.grid, battle.revision(), from, to));
}

int rounds_done(const Battle& battle) {
  const bool between_rounds =
      battle.queue.next <= Queue::Step::kNewRound || battle.queue.next == Queue::Step::kRoundLimit;
  return between_rounds ? battle.round : battle.round - 1;
}

/// Walks a pool for `count`, `sum`, `highest` and `lowest`. A formula is in one such loop at a time. It is unset until
/// it starts, so that other formulas do not pay for it.
struct Loop {
  const UnitId* next;
  const UnitId* end;
  /// The list holds only units of the pool.
  bool takes_all;
  bool found_any;

  bool advance(const Battle& battle, const Instruction& step, UnitId viewer, UnitId& each) {
    while (next != end) {
      each = *next++;
      if (takes_all || (battle.units[each].is(step.among) && is_in_pool(battle, viewer, step.pool, each)))
        return found_any = true;
    }
    return false;
  }
};

/// `start` is a `kEachStart`. The units go in order of id.
Loop start_loop(Battle& battle, const Instruction* start, UnitId viewer) {
  const Instruction& step = start[1];
  const Side own = battle.units[viewer].side;
  const SideState& side = battle.side(step.pool == Pool::kEnemies ? opposite(own) : own);
  const std::vector<UnitId>* units = step.among == Among::kField ? &side.active : &side.members;
  if (step.pool == Pool::kAll) units = step.among == Among::kField ? &battle.cache.present : &battle.cache.everyone;
  battle.spend_work(work::of(units->size(), start->index));
  battle.show_progress();
  const bool takes_all = step.among == Among::kField && (step.pool == Pool::kEnemies || step.pool == Pool::kTeam);
  return {units->data(), units->data() + units->size(), takes_all, false};
}

/// The same for a unit's buffs, which may be within that.
struct BuffLoop {
  const BorneBuff* next;
  const BorneBuff* end;
  /// Null until it finds one.
  const Instance* each;

  [[gnu::noinline]] void start(Battle& battle, const Unit& unit, std::int64_t work_of_one) {
    battle.spend_work(work::of(unit.buffs.size(), work_of_one));
    battle.show_progress();
    *this = {unit.buffs.data(), unit.buffs.data() + unit.buffs.size(), nullptr};
  }

  [[gnu::noinline]] bool advance(const Battle& battle, Symbol wanted) {
    next = std::find_if(next, end,
                        [&](const BorneBuff& borne) { return wanted == Symbol::kNone || borne.buff->id == wanted; });
    if (next == end) return false;
    each = &battle.instances[next++->instance];
    return true;
  }

  /// 0 if this buff has no value of that name.
  [[gnu::noinline]] Fixed value(Battle& battle, std::uint32_t name) const {
    const std::vector<std::uint32_t>& names = each->buff->value_names;
    battle.spend_work(work::of_scan(names.size()));
    const auto found = std::ranges::find(names, name);
    return found != names.end() ? battle.cells[each->cells + (found - names.begin())] : kZero;
  }
};

/// The same for the cards of a pile.
struct CardLoop {
  const CardId* next;
  const CardId* end;
  CardId each;

  /// `at` is a `kEachCardStart`.
  [[gnu::noinline]] void start(Battle& battle, UnitId holder, const Instruction* at) {
    const std::vector<CardId>& cards = battle.pile(holder, static_cast<PileId>(at[1].constant.micros));
    battle.spend_work(work::of(cards.size(), at->index));
    battle.show_progress();
    *this = {cards.data(), cards.data() + cards.size(), CardId::kNone};
  }
};

UnitId first_unit(const InputValue& value, UnitId otherwise) {
  return value.units.empty() ? otherwise : value.units.front();
}

[[gnu::cold]] void warn_of(Battle& battle, unsigned troubles, Symbol pointer) {
  constexpr std::array kReasons{std::pair{Arithmetic::kOverflow, word("overflow")},
                                std::pair{Arithmetic::kDivisionByZero, word("division_by_zero")},
                                std::pair{Arithmetic::kNegativeRoot, word("negative_root")},
                                std::pair{Arithmetic::kBadExponent, word("bad_exponent")}};
  for (const auto& [trouble, reason] : kReasons) {
    if ((troubles & trouble) != 0) warn(battle, reason, pointer);
  }
}

[[gnu::noinline]] Fixed run_before_specialising(Battle& battle, const Context& context, const Formula& formula,
                                                Fixed amount) {
  if (battle.specialisations->is_due(Specialisations::key_of(formula, context))) specialise(battle, formula, context);
  return interpret(battle, context, formula, amount, formula.program.data());
}

}  // namespace

[[gnu::noinline]] Fixed run_specialised(Battle& battle, const Context& context, const Formula& formula, Fixed amount) {
  const Specialisations::Entry& entry = battle.specialisations->find(Specialisations::key_of(formula, context));
  if (!entry.is_ready) return run_before_specialising(battle, context, formula, amount);
  return entry.program != nullptr ? interpret(battle, context, formula, amount, entry.program) : entry.constant;
}

Fixed interpret(Battle& battle, const Context& context, const Formula& formula, Fixed amount,
                const Instruction* program) {
  // Left unset: clearing it would cost more than most formulas.
  std::array<std::int64_t, kFormulaStack + 2> below;
  // A stage's formula lies on the amount so far, or else takes it, and may then pop one more than it has pushed.
  below.front() = 0;
  std::int64_t* const bottom = below.data() + 1;
  std::int64_t* free = bottom;
  std::array<std::int64_t, kFormulaArguments> arguments;
  // Few formulas name a unit of their own, so only those copy the context's.
  decltype(context.units) own_units;
  const UnitId* units = context.units.data();
  const auto unit_to_bind = [&](Who who) -> UnitId& {
    if (units != own_units.data()) units = (own_units = context.units).data();
    return own_units[index_of(who)];
  };
  Loop loop;
  BuffLoop buffs;
  CardLoop cards;
  Fixed top = amount;
  Arithmetic math;

  const auto push = [&](Fixed value) {
    *free++ = top.micros;
    top = value;
  };
  const auto pop = [&] { return Fixed{*--free}; };
  const auto cell_of = [&](Fixed unit) { return battle.units[static_cast<UnitId>(unit.micros)].at; };
  const auto event = [&]() -> const Event& { return battle.event(context.event); };

  for (const Instruction* at = program;; ++at) {
    const Instruction& now = *at;
    const auto id = [&] { return units[index_of(now.who)]; };
    const auto unit = [&]() -> Unit& { return battle.units[id()]; };
    const auto scanned = [&]() -> Unit& {
      battle.spend_work(work::of_scan(unit().size));
      return unit();
    };
    const auto instance = [&]() -> const Instance& { return battle.instances[context.instance]; };
    const auto symbol = [&] { return static_cast<Symbol>(now.index); };
    const auto pointer = [&] { return static_cast<Symbol>(now.constant.micros); };
    const auto has_passed = [&] {
      return passed_stage(battle.scratch.breakdown, static_cast<Symbol>(now.constant.micros));
    };
    const auto jump_unless = [&](bool holds) {
      if (!holds) at += now.index;
      top = pop();
    };

    // clang-format off
#define RIPOSTE_BINARY(op) \
    op: top = apply_binary(Op::op, pop(), top, math); continue; \
    op##WithConstant: top = apply_binary(Op::op, top, now.constant, math); continue
#define RIPOSTE_UNARY(op) op: top = apply_unary(Op::op, top, math); continue
    RIPOSTE_GO_TO(now.op, RIPOSTE_OPS);

    kReturn:
      if (math.troubles() != 0 && !formula.quiet) warn_of(battle, math.troubles(), formula.pointer);
      return top;

    RIPOSTE_BINARY(kAdd);
    RIPOSTE_BINARY(kSubtract);
    RIPOSTE_BINARY(kMultiply);
    RIPOSTE_BINARY(kDivide);
    RIPOSTE_BINARY(kEqual);
    RIPOSTE_BINARY(kNotEqual);
    RIPOSTE_BINARY(kLess);
    RIPOSTE_BINARY(kLessOrEqual);
    RIPOSTE_BINARY(kGreater);
    RIPOSTE_BINARY(kGreaterOrEqual);
    RIPOSTE_BINARY(kMin);
    RIPOSTE_BINARY(kMax);
    RIPOSTE_BINARY(kPower);
    RIPOSTE_BINARY(kModulo);
    RIPOSTE_UNARY(kNegate);
    RIPOSTE_UNARY(kNot);
    RIPOSTE_UNARY(kTruth);
    RIPOSTE_UNARY(kAbs);
    RIPOSTE_UNARY(kFloor);
    RIPOSTE_UNARY(kCeil);
    RIPOSTE_UNARY(kRound);
    RIPOSTE_UNARY(kSquareRoot);

    kClamp: {
      const Fixed low = pop();
      top = clamp(pop(), low, top);
      continue;
    }
    kRandom: top = roll_between(battle.dice, pop(), top); continue;
    kRandomWithConstant: top = roll_between(battle.dice, top, now.constant); continue;
    kChance: top = Fixed::from_bool(battle.dice.chance(top)); continue;

    kRoll: push({now.constant.micros + battle.dice.offset_from(now.constant.whole(), now.index) * Fixed::kScale}); continue;
    kMultiplyByWhole: top = math.times(top, now.constant.micros); continue;
    kDivideByWhole: top.micros /= now.constant.micros; continue;
    kMultiplyAndFloor: top = floor_of_product(pop(), top, math); continue;
    kMultiplyWithConstantAndFloor: top = floor_of_product(top, now.constant, math); continue;
    kDivideAndFloor: top = floor_of_quotient(pop(), top, math); continue;
    kDivideWithConstantAndFloor: top = floor_of_quotient(top, now.constant, math); continue;
    kChanceOfConstant: push(Fixed::from_bool(battle.dice.chance(now.constant))); continue;

    kEndStage:
      if (math.troubles() != 0) warn_of(battle, std::exchange(math, {}).troubles(), pointer());
      amount = top;
      free = bottom;
      continue;
    kRecordStage: battle.scratch.breakdown.push_back({.name = symbol(), .is_stage = true, .amount = top}); continue;
    kAmountSoFar: push(amount); continue;
    kPassedStage: push(Fixed::from_bool(has_passed())); continue;
    kJumpUnlessPassed:
      if (!has_passed()) at += now.index;
      continue;
    kWarn:
      if (math.troubles() != 0) warn_of(battle, std::exchange(math, {}).troubles(), pointer());
      continue;

    kJump: at += now.index; continue;
    kJumpBack: at -= now.index; continue;
    kJumpUnless: jump_unless(top != kZero); continue;
    kJumpUnlessEqual: jump_unless(top == now.constant); continue;
    kJumpUnlessLess: jump_unless(top < now.constant); continue;
    kJumpUnlessGreater: jump_unless(top > now.constant); continue;
    kAnd:
    kOr:
      if ((top != kZero) == (now.op == Op::kOr)) {
        top = Fixed::from_bool(now.op == Op::kOr);
        at += now.index;
      } else {
        top = pop();
      }
      continue;

    kStoreArgument: arguments[now.index] = std::exchange(top, pop()).micros; continue;
    kKeepArgument: arguments[now.index] = top.micros; continue;
    kArgument: push({arguments[now.index]}); continue;
    kLet: push(battle.stack.lets[context.lets + now.index]); continue;
    kBindOwner: unit_to_bind(Who::kOwner) = battle.owner_of(id()); continue;
    kBindUnit: unit_to_bind(Who::kOwner) = static_cast<UnitId>(now.index); continue;
    kCountActive: push(Fixed::from_whole(count_active(battle, battle.units[context.self()], now.pool))); continue;
    kEachStart:
      loop = start_loop(battle, at, context.self());
      push(now.constant);
      continue;
    kEachNext:
      if (loop.advance(battle, now, context.self(), unit_to_bind(Who::kEach))) continue;
      if (!loop.found_any) top = kZero;
      at += now.index;
      continue;
    kEachBuffStart:
      buffs.start(battle, battle.units[static_cast<UnitId>(top.micros)], now.index);
      top = now.constant;
      continue;
    kEachBuffNext:
      if (buffs.advance(battle, static_cast<Symbol>(now.constant.micros))) continue;
      if (buffs.each == nullptr) top = kZero;
      at += now.index;
      continue;
    kEachBuffStacks: push(Fixed::from_whole(buffs.each->stacks)); continue;
    kEachBuffTurns: push(Fixed::from_whole(buffs.each->left.turns)); continue;
    kEachBuffRounds: push(Fixed::from_whole(buffs.each->left.rounds)); continue;
    kEachBuffUses: push(Fixed::from_whole(buffs.each->left.uses)); continue;
    kEachBuffShield: push(buffs.each->shield); continue;
    kEachBuffPassive: push(Fixed::from_bool(buffs.each->passive)); continue;
    kEachBuffValue: push(buffs.value(battle, now.index)); continue;
    kEachBuffHasTag: push(Fixed::from_bool(has_tag(battle, buffs.each->buff->tags, symbol()))); continue;
    kBindEachCaster: unit_to_bind(Who::kOwner) = buffs.each->caster; continue;
    kEachCardStart:
      cards.start(battle, static_cast<UnitId>(top.micros), at);
      top = now.constant;
      continue;
    kEachCardNext:
      if (cards.next != cards.end) {
        cards.each = *cards.next++;
        continue;
      }
      if (cards.each == CardId::kNone) top = kZero;
      at += now.index;
      continue;
    kEachCard: push(number_of(cards.each)); continue;
    kCard: push(fact_of(battle, context, context.card, static_cast<CardFact>(now.constant.micros), now.index)); continue;
    kOfCard: top = fact_of(battle, {}, card_numbered(top), static_cast<CardFact>(now.constant.micros), now.index); continue;
    kInput: push(part_of(input_of(battle, context, now.index), static_cast<InputPart>(now.constant.micros))); continue;
    kBindInput: unit_to_bind(Who::kOwner) = first_unit(input_of(battle, context, now.index), context.self()); continue;
    kTableOfOne: top = look_up(battle, now, top, kZero); continue;
    kTableOfTwo: top = look_up(battle, now, pop(), top); continue;

    kConstant: push(now.constant); continue;
    kRoundNumber: push(Fixed::from_whole(battle.round)); continue;
    kUnit: push(as_operand(id())); continue;
    kQuantity:
      push(id() == context.frozen ? battle.field.frozen[context.frozen_from + now.index]
                                  : quantity(battle, id(), static_cast<Quantity>(now.index)));
      continue;
    kHp: push(unit().hp.value); continue;
    kOverkill: push(unit().overkill); continue;
    kShield: push(total_shield(battle, scanned())); continue;
    kLevel: push(Fixed::from_whole(unit().level)); continue;
    kResource: push(battle.resource(id(), static_cast<ResourceId>(now.index)).value); continue;
    kHasBuff: push(Fixed::from_bool(find_instance(scanned().buffs, symbol()) != InstanceId::kNone)); continue;
    kStacks: push(total_stacks(battle, scanned(), symbol())); continue;
    kUnitHasTag: push(Fixed::from_bool(has_tag(battle, unit(), symbol()))); continue;
    kUnitHasTagOnTop:
      top = Fixed::from_bool(has_tag(battle, unit(), static_cast<Symbol>(top.micros)));
      continue;
    kVariable: push(battle.variable(id(), static_cast<VariableId>(now.index))); continue;
    kVariableAt: push(battle.variables[now.index]); continue;
    kRow: push(Fixed::from_whole(unit().row)); continue;
    kSlot: push(Fixed::from_whole(unit().slot)); continue;
    kOnField: push(Fixed::from_bool(unit().active())); continue;
    kSummoned: push(Fixed::from_bool(unit().summoned())); continue;
    kDiedAt: push(Fixed::from_whole(unit().alive() ? 0 : unit().death)); continue;
    kGauge: push(gauge_share(battle, id())); continue;
    kColumn: push(Fixed::from_whole(unit().at.x)); continue;
    kLine: push(Fixed::from_whole(unit().at.y)); continue;
    kFromHome: push(Fixed::from_whole(distance(unit().at, battle.extras_of(id()).home))); continue;
    kTerrain: push(as_operand(id_of(battle.field.terrain_at(unit().at)))); continue;
    kTerrainHasTag: push(Fixed::from_bool(is_tagged(battle, battle.field.terrain_at(unit().at), symbol()))); continue;
    kIntent: push(as_operand(id_of(battle.extras_of(id()).intent.skill))); continue;
    kIntentHasTag: push(Fixed::from_bool(is_tagged(battle, battle.extras_of(id()).intent.skill, symbol()))); continue;
    kIntentField: push(field_of(battle.extras_of(id()).intent.skill, now.index)); continue;
    kBusy: push(Fixed::from_bool(battle.is_busy(id()))); continue;
    kWave: push(Fixed::from_whole(battle.field.wave)); continue;
    kRoundsDone: push(Fixed::from_whole(rounds_done(battle))); continue;
    kDistance: top = Fixed::from_whole(distance(cell_of(pop()), cell_of(top))); continue;
    kInSight:
    kAhead:
    kBehind:
    kAdjacent:
    kThreat: top = between_units(battle, now.op, pop(), top); continue;
    kHasState: push(Fixed::from_bool(overlap(unit().states, state_at(now.index)))); continue;
    kHasSkill: push(Fixed::from_bool(find_skill(scanned(), symbol()) != nullptr)); continue;
    kCooldown: push(known_number(scanned(), symbol(), &KnownSkill::cooldown)); continue;
    kCharges: push(known_number(scanned(), symbol(), &KnownSkill::charges)); continue;

    kSkillField: push(field_of(context.skill, now.index)); continue;
    kSkillRank: push(Fixed::from_whole(context.rank)); continue;
    kSkillHasTag:
      push(Fixed::from_bool(context.skill != nullptr && has_tag(battle, context.skill->tags, symbol())));
      continue;
    kEventSkillField: push(field_of(battle.rules->skill_named[event().skill()], now.index)); continue;

    kBuffStacks: push(Fixed::from_whole(instance().stacks)); continue;
    kBuffTurns: push(Fixed::from_whole(instance().left.turns)); continue;
    kBuffRounds: push(Fixed::from_whole(instance().left.rounds)); continue;
    kBuffUses: push(Fixed::from_whole(instance().left.uses)); continue;
    kBuffValue: push(battle.cells[instance().cells + now.index]); continue;

    kEventNumber: push(event().numbers[now.index]); continue;
    kEventName: push(as_operand(event().names[now.index])); continue;
    kEventDetail: push(detail_named(battle, event(), symbol())); continue;
    kEventStage:
      battle.spend_work(work::of_scan(event().details.size()));
      push(Fixed::from_bool(passed_stage(battle.details_of(event()), symbol())));
      continue;
    kEventHasTag: push(Fixed::from_bool(has_tag(battle, event(), symbol()))); continue;
    kEventDepth: push(Fixed::from_whole(event().depth)); continue;
    kEventFromSkill: push(Fixed::from_bool(event().from_skill)); continue;
    kEventSeq:
      push(Fixed::from_whole(context.event.is_draft ? context.cause : battle.sink.first + context.event.place));
      continue;
    kEventCause: push(Fixed::from_whole(event().cause));
    // clang-format on
#undef RIPOSTE_BINARY
#undef RIPOSTE_UNARY
  }
}

}  // namespace riposte
