#pragma once

#include <array>
#include <span>
#include <vector>

#include "resolver/core/dice.hpp"
#include "resolver/log/log.hpp"
#include "resolver/state/field.hpp"
#include "resolver/state/questions.hpp"
#include "resolver/state/queue.hpp"
#include "resolver/state/setup.hpp"
#include "resolver/state/stack.hpp"
#include "resolver/state/unit.hpp"

namespace riposte {

/// One cached quantity of one unit.
struct CachedQuantity {
  static constexpr std::uint64_t kUntilInvalidated = ~std::uint64_t{0};

  Fixed value;
  /// It is good while `Battle::epoch` is no later than this.
  std::uint64_t good_until = 0;
  /// For a base: the unit's own value, its growth and its equipment.
  Fixed given;
};

/// A modifier as it applies now, stacks included.
struct AppliedModifier {
  Modifier::Kind kind = Modifier::Kind::kAdd;
  Symbol group = Symbol::kNone;
  Fixed amount;
  InstanceId instance = InstanceId::kNone;

  Fixed neutral() const { return kind == Modifier::Kind::kMultiply ? kOne : kZero; }
  bool rises() const { return amount > neutral(); }
};

struct SideState {
  /// In the order listed, then summons.
  std::vector<UnitId> members;
  /// Those of them who are alive on the field.
  std::vector<UnitId> active;
  /// How many keep it in the battle.
  std::int32_t fighters = 0;
  /// Some member has changed its standing since the side was last found to have no gap.
  bool may_have_gaps = true;
  Holdings holdings;
};

/// The ids of all units that there are now, for a loop.
struct UnitIds {
  struct Iterator {
    std::size_t index;
    UnitId operator*() const { return static_cast<UnitId>(index); }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };

  std::size_t count;
  static Iterator begin() { return {0}; }
  Iterator end() const { return {count}; }
};

/// Thrown through the engine when a battle has used up its work or its events. The queue catches it.
struct WorkLimitReached {};

/// The whole state of a battle, dice and log included. A copy is a fork. The setup must outlive it.
struct Battle {
  const Setup* setup = nullptr;
  const Ruleset* rules = nullptr;
  Dice dice;
  /// As they were before the first roll.
  Dice first_dice;

  std::int32_t round = 0;
  /// None while it goes on.
  Symbol outcome = Symbol::kNone;
  Symbol reason = Symbol::kNone;
  std::int64_t work = 0;
  /// It stops once this event is logged. One place is kept for `battle_end`.
  Seq last_seq = limits::kEvents - 2;
  /// The types that are logged only when a trigger may hear them, and how many events that has left out.
  EventMask unwanted = 0;
  Seq left_out = 0;
  /// Someone has died, returned, come or gone since the stack was last empty.
  bool roster_changed = false;
  bool has_bench = false;
  /// Some position may be waiting for the bench.
  bool may_have_gaps = false;
  bool caps_may_have_moved = false;
  /// Some unit has had respawns; some buff or summon has had a duration in turns, or in rounds.
  bool has_respawns = false;
  bool counts_turns = false;
  bool counts_rounds = false;
  /// Options are being listed, which must leave no trace.
  bool looking = false;

  IdVector<UnitId, Unit> units;
  std::array<SideState, 2> sides;
  /// Those on the field who are alive or dying, in order of id.
  std::vector<UnitId> present;
  /// Those who have died since the stack was last empty. Some may have been revived.
  Pile<UnitId> dying;
  std::size_t summons = 0;

  /// Those of the battle itself.
  Holdings holdings;
  std::vector<Gauge> resources;
  std::vector<Fixed> variables;
  std::vector<CachedQuantity> quantities;
  /// Rises with every change that a formula could see.
  std::uint64_t epoch = 1;

  /// The first is a placeholder for `InstanceId::kNone`.
  IdVector<InstanceId, Instance> instances{1};
  std::vector<Fixed> cells;
  /// The instances that cover many, oldest first.
  std::vector<BorneBuff> wide_buffs;
  std::vector<Aura> auras;
  /// The unions over all buffs that there have been.
  Ears ears;
  Ears far_ears;

  Queue queue;
  Questions questions;
  Field field;
  Stack stack;
  /// The first of each is a placeholder: for no tags, and for the event that is about to land.
  std::vector<TagLink> tag_links{1};
  std::vector<Event> drafts{1};
  /// Scratch space.
  IdVector<UnitId, Pace> forecast;
  std::vector<std::pair<std::uint32_t, Fixed>> given_values;
  std::vector<Fixed> amounts;
  std::vector<Fixed> weights;
  std::vector<AppliedModifier> applied_modifiers;
  Pile<std::pair<Fixed, UnitId>> ranked;

  std::vector<Event> events;
  std::vector<Detail> details;
  std::vector<UnitView> views;

  bool over() const { return outcome != Symbol::kNone; }
  const Event& event(EventRef ref) const { return ref.is_draft ? drafts[ref.index] : events[ref.index]; }
  std::span<const Detail> details_of(const Event& of) const {
    return {details.data() + of.details.begin, of.details.size()};
  }
  SideState& side(Side which) { return sides[index_of(which)]; }
  const SideState& side(Side which) const { return sides[index_of(which)]; }
  UnitIds unit_ids() const { return {units.size()}; }
  bool stunned(const Unit& unit) const { return overlap(unit.states, rules->stunning); }
  /// A unit that was not summoned is its own.
  UnitId owner_of(UnitId unit) const { return units[unit].summoned() ? units[unit].summoning.owner : unit; }

  Stance& stance(UnitId unit) {
    if (field.stances.size() < units.size()) field.stances.resize(units.size());
    return field.stances[unit];
  }
  bool is_busy(UnitId unit) { return rules->has_timing && stance(unit).undertaking.stage != Undertaking::Stage::kNone; }
  bool aims_at_cell(const Skill& skill) const { return field.grid != nullptr && skill.aim == Skill::Aim::kCell; }
  void vacate(UnitId unit) {
    if (units[unit].at && field.occupant(units[unit].at) == unit)
      field.occupants[field.grid->place_of(units[unit].at)] = UnitId::kNone;
  }

  Gauge& resource(UnitId unit, ResourceId id) {
    const Holdings& held = rules->resources[id].shared ? side(units[unit].side).holdings : units[unit].holdings;
    return resources[held.resources + index_of(id)];
  }
  Fixed& variable(UnitId unit, VariableId id) {
    const Variable::Holder holder = rules->variables[id].holder;
    const Holdings& held = holder == Variable::Holder::kUnit
                               ? units[unit].holdings
                               : (holder == Variable::Holder::kSide ? side(units[unit].side).holdings : holdings);
    return variables[held.variables + index_of(id)];
  }

  void spend_work(std::int64_t amount = 1) {
    work += amount;
    if (work > limits::kWork) [[unlikely]] {
      throw WorkLimitReached{};
    }
  }
};

}  // namespace riposte
