#pragma once

#include <array>
#include <vector>

#include "resolver/core/dice.hpp"
#include "resolver/core/work.hpp"
#include "resolver/state/bounds.hpp"
#include "resolver/state/cards.hpp"
#include "resolver/state/field.hpp"
#include "resolver/state/questions.hpp"
#include "resolver/state/queue.hpp"
#include "resolver/state/setup.hpp"
#include "resolver/state/stack.hpp"
#include "resolver/state/unit.hpp"

namespace riposte {

struct SideState {
  /// In the order listed, then summons.
  PodVector<UnitId> members;
  /// Those of them who are alive on the field.
  PodVector<UnitId> active;
  /// How many keep it in the battle.
  std::int32_t fighters = 0;
  /// Some member has changed its standing since the side was last found to have no gap.
  bool may_have_gaps = true;
  Holdings holdings;
};

/// The ids of the units that there are now, for a loop.
struct UnitIds {
  struct Iterator {
    std::size_t index;
    UnitId operator*() const { return static_cast<UnitId>(index); }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };

  std::size_t first;
  std::size_t count;
  Iterator begin() const { return {first}; }
  Iterator end() const { return {count}; }
};

/// All that decides how a battle goes on, dice included. It is a value: it points only into its setup, which must
/// outlive it.
struct BattleState {
  // What nearly every step reads comes first, where the shortest instructions reach it.
  const Ruleset* rules = nullptr;
  Dice dice;
  Bounds bounds;
  std::int64_t work_left = 0;
  /// What an entry that names something counts in this battle, by its longest id.
  std::int64_t entry_work = work::kEntry;
  /// How many events it has had, whether its sink has kept them or not.
  Seq next_seq = 0;
  std::int32_t round = 0;
  /// None while it goes on.
  Symbol outcome = Symbol::kNone;
  /// Some position may be waiting for the bench.
  bool may_have_gaps = false;
  /// Under rules whose maxima can move with no event, it always holds.
  bool caps_may_have_moved = false;
  IdVector<UnitId, Unit> units;

  const Setup* setup = nullptr;
  /// As they were before the first roll.
  Dice first_dice;
  Symbol reason = Symbol::kNone;
  /// How many `as_one_change`s are under way. Meanwhile, the last event that may have moved a maximum.
  std::int32_t caps_held = 0;
  Seq caps_mover = 0;

  std::array<SideState, 2> sides;
  /// Those who have died since the stack was last empty. Some may have been revived.
  PodVector<UnitId> dying;
  std::size_t summons = 0;
  /// The sum of the units' `size`.
  std::uint64_t total_size = 0;

  /// Those of the battle itself.
  Holdings holdings;
  std::vector<Gauge> resources;
  std::vector<Fixed> variables;
  /// By unit and then by attribute: its own value, its growth and its equipment.
  std::vector<Fixed> given_attributes;

  /// The first is a placeholder for `InstanceId::kNone`.
  IdVector<InstanceId, Instance> instances{1};
  std::vector<Fixed> cells;
  /// The instances that cover many, oldest first.
  PodVector<BorneBuff> wide_buffs;
  PodVector<Aura> auras;
  /// The first is a placeholder for no tags.
  std::vector<TagLink> tag_links{1};

  Queue queue;
  Stack stack;
  Questions questions;
  Field field;
  Cards cards;

  const Revision& revision() const { return setup->revision; }
  std::int64_t work_done() const { return bounds.work - work_left; }
  [[gnu::always_inline]] bool over() const { return rarely(outcome != Symbol::kNone); }
  SideState& side(Side which) { return sides[index_of(which)]; }
  const SideState& side(Side which) const { return sides[index_of(which)]; }
  std::size_t unit_count() const { return sides[0].members.size() + sides[1].members.size(); }
  UnitIds unit_ids() const { return {0, units.size()}; }
  [[gnu::always_inline]] bool stunned(const Unit& unit) const { return rarely(overlap(unit.states, rules->stunning)); }
  /// A unit that is neither a summon nor a pet is its own.
  UnitId owner_of(UnitId unit) const { return units[unit].owner() != UnitId::kNone ? units[unit].owner() : unit; }

  /// Whether a round's order has a place for it.
  bool is_in_order(const Unit& unit) const {
    return unit.place == Place::kField && (usually(unit.alive()) || rules->battle.order.with_fallen);
  }

  UnitExtras& extras_of(UnitId unit) {
    if (!field.extras.holds(unit)) add_extras();
    return field.extras[unit];
  }
  [[gnu::cold, gnu::noinline]] void add_extras() { field.extras.resize(units.size()); }
  bool is_busy(UnitId unit) const {
    return field.extras.holds(unit) && field.extras[unit].casting.stage != CastInProgress::Stage::kNone;
  }
  bool aims_at_cell(const Skill& skill) const { return field.grid != nullptr && skill.aim == Skill::Aim::kCell; }
  void vacate(UnitId unit) {
    if (rarely(field.grid != nullptr) && units[unit].at && field.occupant(units[unit].at) == unit)
      field.occupants[field.grid->place_of(units[unit].at)] = UnitId::kNone;
  }

  std::vector<CardId>& pile(UnitId unit, PileId id) {
    const std::size_t count = rules->piles.size();
    if (cards.piles.size() < units.size() * count) cards.piles.resize(units.size() * count);
    return cards.piles[index_of(unit) * count + index_of(id)];
  }

  Gauge& resource(UnitId unit, ResourceId id) {
    const Holdings& held = rules->resources[id].shared ? side(units[unit].side).holdings : units[unit].holdings;
    return resources[held.resources + index_of(id)];
  }
  Fixed& variable(UnitId unit, VariableId id) {
    const Variable::Holder holder = rules->variables[id].holder;
    const Holdings& held = usually(holder == Variable::Holder::kUnit)
                               ? units[unit].holdings
                               : (holder == Variable::Holder::kSide ? side(units[unit].side).holdings : holdings);
    return variables[held.variables + index_of(id)];
  }

  void resize(Unit& unit, std::uint32_t lost, std::uint32_t gained) {
    unit.size = unit.size - lost + gained;
    total_size = total_size - lost + gained;
  }
  /// That of looking through every unit and aura.
  std::int64_t work_of_all_units() const { return work::of(unit_count()) + work::of_scan(total_size + auras.size()); }

  Fixed& given_attribute(UnitId unit, AttributeId id) {
    return given_attributes[index_of(unit) * rules->attributes.size() + index_of(id)];
  }
};

}  // namespace riposte
