#include "resolver/mechanics/formula_run.hpp"

#include <memory>

#include "resolver/mechanics/attributes.hpp"
#include "resolver/mechanics/buffs.hpp"
#include "resolver/mechanics/cards.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/geometry.hpp"
#include "resolver/mechanics/inputs.hpp"
#include "resolver/mechanics/skills.hpp"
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

Fixed known_number(Unit& unit, Symbol skill, std::int32_t KnownSkill::*number) {
  const KnownSkill* known = find_skill(unit, skill);
  return Fixed::from_whole(known != nullptr ? std::max(known->*number, 0) : 0);
}

Symbol id_of(const Definition* named) { return named != nullptr ? named->id : Symbol::kNone; }

bool is_tagged(Battle& battle, const Definition* named, Symbol tag) {
  return named != nullptr && has_tag(battle, named->tags, tag);
}

/// The instruction's constant has a bit for each key that is a unit.
Fixed look_up(Battle& battle, const Instruction& lookup, Fixed outer, Fixed inner) {
  const auto key = [&](Fixed value, int bit) -> TableKey {
    if ((lookup.constant.micros & bit) == 0) return {value};
    return {value, &tags_of(battle, battle.units[static_cast<UnitId>(value.micros)], battle.scratch.tags[bit - 1])};
  };
  const TableKey row = key(outer, 1);
  const TableKey column = key(inner, 2);
  const auto count = [](const TableKey& one) { return one.tags != nullptr ? one.tags->size() : 1; };
  // The instruction's own work covers the few tags that most units have.
  if (count(row) > 4 || count(column) > 4) battle.spend_work(work::of((1 + count(row)) * (1 + count(column)), 4));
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

/// `start` is a `kEachStart`. The units go in order of id.
FormulaRun::UnitLoop start_loop(Battle& battle, const Instruction* start, UnitId viewer) {
  const Instruction& step = start[1];
  const SideState& side = side_of_pool(battle, battle.units[viewer], step.pool);
  const PodVector<UnitId>* units = step.among == Among::kField ? &side.active : &side.members;
  if (step.pool == Pool::kAll) units = step.among == Among::kField ? &battle.cache.present : &battle.cache.everyone;
  battle.spend_work(work::of(units->size(), start->index));
  battle.show_progress();
  const bool takes_all = step.among == Among::kField && (step.pool == Pool::kEnemies || step.pool == Pool::kTeam);
  return {units->data(), units->data() + units->size(), takes_all, false};
}

/// 0 if the instance's buff has no value of that name.
Fixed value_named(Battle& battle, const Instance& instance, std::uint32_t name) {
  const std::vector<std::uint32_t>& names = instance.buff->value_names;
  battle.spend_work(work::of_scan(names.size()));
  const auto found = std::ranges::find(names, name);
  return found != names.end() ? battle.cells[instance.cells + (found - names.begin())] : kZero;
}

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

class Aside {
 public:
  explicit Aside(FormulaRun& run) : run_(run), battle_(*run.battle), context_(*run.context), now_(*run.at) {}

  void take() {
    if (may_warn(now_.op)) {
      // A specialised program does not stop to warn between its stages.
      if (run_.math.troubles() != 0 && run_.troubled_at != now_.index) return warn_of_troubles();
      run_.troubled_at = now_.index;
    }
    switch (now_.op) {
      case Op::kReturn:
      case Op::kWarn:
      case Op::kEndStage: return warn_of_troubles();
      case Op::kRecordStage:
        battle_.scratch.breakdown.push_back({.name = symbol(), .is_stage = true, .amount = top()});
        return;
      case Op::kBindOwner: return bind(Who::kOwner, battle_.owner_of(id()));
      case Op::kBindUnit: return bind(Who::kOwner, static_cast<UnitId>(now_.index));
      case Op::kBindInput:
        return bind(Who::kOwner, first_unit(input_of(battle_, context_, now_.index), context_.self()));
      case Op::kBindEachCaster: return bind(Who::kOwner, run_.buffs.each->caster);
      case Op::kEachStart:
        run_.units = start_loop(battle_, &now_, context_.self());
        bind(Who::kEach, context_.self());
        return push(now_.constant);
      case Op::kEachNext: return next_neighbour();
      case Op::kEachBuffStart: return start_walk(run_.buffs, battle_.units[static_cast<UnitId>(run_.top)].buffs);
      case Op::kEachBuffNext: return next_buff();
      case Op::kEachCardStart: {
        const auto pile = static_cast<PileId>(run_.at[1].constant.micros);
        return start_walk(run_.cards, battle_.pile(static_cast<UnitId>(run_.top), pile));
      }
      default: return push(value());
    }
  }

 private:
  Fixed top() const { return {run_.top}; }
  void push(Fixed value) { *run_.free++ = std::exchange(run_.top, value.micros); }
  Fixed pop() { return {std::exchange(run_.top, *--run_.free)}; }
  /// The left operand first.
  std::pair<Fixed, Fixed> pop_two() {
    const Fixed right = pop();
    return {pop(), right};
  }
  UnitId id() const { return context_[now_.who]; }
  Unit& unit() const { return battle_.units[id()]; }
  Unit& scanned() const {
    battle_.spend_work(work::of_scan(unit().size));
    return unit();
  }
  const Event& event() const { return battle_.event(context_.event); }
  const Skill* intent() const { return battle_.extras_of(id()).intent.skill; }
  Symbol symbol() const { return static_cast<Symbol>(now_.index); }

  void warn_of_troubles() {
    const Symbol pointer = run_.troubled_at != 0 ? static_cast<Symbol>(run_.troubled_at) : run_.formula.pointer;
    const unsigned troubles = std::exchange(run_.math, {}).troubles();
    if (!run_.formula.quiet) warn_of(battle_, troubles, pointer);
    // The machine takes the instruction again, now with nothing to warn of.
    --run_.at;
  }

  void bind(Who who, UnitId unit) {
    if (run_.context != &run_.own_context) run_.context = std::construct_at(&run_.own_context, context_);
    run_.own_context[who] = unit;
  }

  template <class Loop>
  void start_walk(Loop& loop, const auto& items) {
    battle_.spend_work(work::of(items.size(), now_.index));
    battle_.show_progress();
    loop = Loop{items.data(), items.data() + items.size(), {}};
    run_.top = now_.constant.micros;
  }

  void end_walk(bool found_any) {
    if (!found_any) run_.top = 0;
    run_.at += now_.index;
  }

  void next_neighbour() {
    FormulaRun::UnitLoop& loop = run_.units;
    loop.next = std::find_if(loop.next, loop.end, [&](UnitId each) {
      return battle_.units[each].is(now_.among) && is_neighbour(battle_, context_.self(), now_.pool, each);
    });
    if (loop.next == loop.end) return end_walk(loop.found_any);
    loop.found_any = true;
    bind(Who::kEach, *loop.next++);
  }

  void next_buff() {
    FormulaRun::BuffLoop& loop = run_.buffs;
    const auto wanted = static_cast<Symbol>(now_.constant.micros);
    loop.next = std::find_if(loop.next, loop.end, [&](const BorneBuff& borne) {
      return wanted == Symbol::kNone || borne.buff->id == wanted;
    });
    if (loop.next == loop.end) return end_walk(loop.each != nullptr);
    loop.each = &battle_.instances[loop.next++->instance];
  }

  /// For an operator, in either of its forms.
  Fixed calculate(Op op, bool has_constant) {
    const Fixed right = has_constant ? now_.constant : pop();
    const Fixed left = pop();
    return op == Op::kRandom ? roll_between(battle_.dice, left, right) : apply_binary(op, left, right, run_.math);
  }

  /// Pops the instruction's operands, and gives what takes their place.
  Fixed value() {
    const auto fact = static_cast<CardFact>(now_.constant.micros);
    switch (now_.op) {
      case Op::kSquareRoot: return run_.math.square_root(pop());
      case Op::kMultiplyByWhole: return run_.math.times(pop(), now_.constant.micros);
      case Op::kSubtractFromConstant: return run_.math.subtract(now_.constant, pop());
      case Op::kMultiplyAndFloor: return floor(calculate(Op::kMultiply, false));
      case Op::kMultiplyWithConstantAndFloor: return floor(calculate(Op::kMultiply, true));
      case Op::kDivideAndFloor: return floor(calculate(Op::kDivide, false));
      case Op::kDivideWithConstantAndFloor: return floor(calculate(Op::kDivide, true));
      case Op::kChance: return Fixed::from_bool(battle_.dice.chance(pop()));
      case Op::kChanceOfConstant: return Fixed::from_bool(battle_.dice.chance(now_.constant));
      case Op::kRoll:
        return {now_.constant.micros + battle_.dice.offset_from(now_.constant.whole(), now_.index) * Fixed::kScale};

      case Op::kQuantity:
        return id() == context_.frozen ? battle_.field.frozen[context_.frozen_from + now_.index]
                                       : quantity(battle_, id(), static_cast<Quantity>(now_.index));
      case Op::kShield: return total_shield(battle_, scanned());
      case Op::kStacks: return total_stacks(battle_, scanned(), symbol());
      case Op::kUnitHasTag: return Fixed::from_bool(has_tag(battle_, unit(), symbol()));
      case Op::kUnitHasTagOnTop: return Fixed::from_bool(has_tag(battle_, unit(), static_cast<Symbol>(pop().micros)));
      case Op::kHasSkill: return Fixed::from_bool(find_skill(scanned(), symbol()) != nullptr);
      case Op::kCooldown: return known_number(scanned(), symbol(), &KnownSkill::cooldown);
      case Op::kCharges: return known_number(scanned(), symbol(), &KnownSkill::charges);
      case Op::kGauge: return gauge_share(battle_, id());
      case Op::kRoundsDone: return Fixed::from_whole(rounds_done(battle_));

      case Op::kFromHome: return Fixed::from_whole(distance(unit().at, battle_.extras_of(id()).home));
      case Op::kTerrain: return as_operand(id_of(battle_.field.terrain_at(unit().at)));
      case Op::kTerrainHasTag:
        return Fixed::from_bool(is_tagged(battle_, battle_.field.terrain_at(unit().at), symbol()));
      case Op::kInSight:
      case Op::kAhead:
      case Op::kBehind:
      case Op::kAdjacent:
      case Op::kThreat: {
        const auto [one, other] = pop_two();
        return between_units(battle_, now_.op, one, other);
      }
      case Op::kIntent: return as_operand(id_of(intent()));
      case Op::kIntentHasTag: return Fixed::from_bool(is_tagged(battle_, intent(), symbol()));
      case Op::kIntentField: return field_of(intent(), now_.index);

      case Op::kTableOfOne: return look_up(battle_, now_, pop(), kZero);
      case Op::kTableOfTwo: {
        const auto [row, column] = pop_two();
        return look_up(battle_, now_, row, column);
      }
      case Op::kSkillHasTag: return Fixed::from_bool(is_tagged(battle_, context_.skill, symbol()));
      case Op::kInput:
        return part_of(input_of(battle_, context_, now_.index), static_cast<InputPart>(now_.constant.micros));
      case Op::kCard: return fact_of(battle_, context_, context_.card, fact, now_.index);
      case Op::kOfCard: return fact_of(battle_, {}, card_numbered(pop()), fact, now_.index);
      case Op::kEachBuffValue: return value_named(battle_, *run_.buffs.each, now_.index);
      case Op::kEachBuffHasTag: return Fixed::from_bool(has_tag(battle_, run_.buffs.each->buff->tags, symbol()));

      case Op::kEventSkillField: return field_of(battle_.rules->skill_named[event().skill()], now_.index);
      case Op::kEventDetail: return detail_named(battle_, event(), symbol());
      case Op::kEventStage:
        battle_.spend_work(work::of_scan(event().details.size()));
        return Fixed::from_bool(passed_stage(battle_.details_of(event()), symbol()));
      default:
        assert(now_.op <= Op::kRandomWithConstant);
        return pops_right_operand(now_.op) ? calculate(now_.op, false) : calculate(without_constant(now_.op), true);
    }
  }

  FormulaRun& run_;
  Battle& battle_;
  const Context& context_;
  const Instruction& now_;
};

}  // namespace

[[gnu::noinline]] void step_aside(FormulaRun& run) { Aside{run}.take(); }

}  // namespace riposte
