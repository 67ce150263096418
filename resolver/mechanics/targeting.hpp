#pragma once

#include "resolver/mechanics/lines.hpp"
#include "resolver/state/battle.hpp"

namespace riposte {

/// Whether `other`, alive or not, is in the pool as `viewer` sees it. The pool must not go by slots.
inline bool is_in_side_pool(const Battle& battle, UnitId viewer, Pool pool, UnitId other) {
  if (pool == Pool::kAnyone) return true;
  if (pool == Pool::kSelf || other == UnitId::kNone) return other == viewer;
  if (pool == Pool::kAll) return true;
  const bool same_side = battle.units[viewer].side == battle.units[other].side;
  return pool == Pool::kEnemies ? !same_side : same_side && (pool == Pool::kTeam || other != viewer);
}

/// The same for any pool.
inline bool is_in_pool(const Battle& battle, UnitId viewer, Pool pool, UnitId other) {
  if (pool == Pool::kAnyone || pool == Pool::kSelf || usually(!goes_by_slots(pool)))
    return is_in_side_pool(battle, viewer, pool, other);
  return other != UnitId::kNone && is_neighbour(battle, viewer, pool, other);
}

/// For a pool that is all of one side.
inline const SideState& side_of_pool(const Battle& battle, const Unit& viewer, Pool pool) {
  return battle.sides[index_of(viewer.side) ^ std::size_t{pool == Pool::kEnemies}];
}

/// The states that the context's skill does not heed.
inline States ignored_in(const Context& context) {
  return context.skill != nullptr ? context.skill->ignores : States::kNone;
}

inline bool is_untargetable(const Battle& battle, const Context& context, UnitId id,
                            States also_ignored = States::kNone) {
  const States states = battle.units[id].states;
  return overlap(states, battle.rules->steering.untargetable) && id != context.self() &&
         overlap(without(states, ignored_in(context) | also_ignored), battle.rules->steering.untargetable);
}

/// How many of a pool's units, as `unit` sees it, are alive on the field. The pool must not go by slots.
inline std::int64_t count_active(const Battle& battle, const Unit& unit, Pool pool) {
  const std::int64_t enemies = std::ssize(battle.side(opposite(unit.side)).active);
  if (pool == Pool::kEnemies) return enemies;
  const std::int64_t team = std::ssize(battle.side(unit.side).active);
  const std::int64_t self = unit.active() ? 1 : 0;
  return pool == Pool::kSelf ? self : team - (pool == Pool::kAllies ? self : 0) + (pool == Pool::kAll ? enemies : 0);
}

/// The units that a selector, or the `else` that it fell back on, may choose among.
struct Candidates {
  const Selector* selector;
  Slice units;
  /// How many of them it takes at most.
  std::int32_t count = 1;
};

/// Whether to go on past the candidates that the selector would choose, and even past its `range`.
enum class Breadth : std::uint8_t { kEnough, kEvery, kAnywhere };

/// Appends the candidates to the stack's picks. It rolls no dice of its own.
Candidates find_candidates(Battle& battle, const Selector& first, const Context& context,
                           Breadth breadth = Breadth::kEnough);

/// The one of some candidates that a selector takes at random, with no `weight`, or as the lowest or highest.
UnitId choose_one(Battle& battle, const Selector& selector, const Context& context, std::span<const UnitId> units);

/// Keeps those of the candidates, which are the last picks, that their selector chooses.
Slice choose_among(Battle& battle, const Candidates& candidates, const Context& context);
inline Slice narrow(Battle& battle, const Candidates& candidates, const Context& context) {
  const bool keeps_all = candidates.units.size() == 1 && candidates.units.end == battle.stack.picks.size() &&
                         !candidates.selector->ranks();
  return keeps_all ? candidates.units : choose_among(battle, candidates, context);
}

/// Keeps those of the candidates, which are the last picks, that are named, in that order and up to the selector's
/// count. If none is, it leaves them all and gives an empty slice.
Slice keep_named(Battle& battle, const Candidates& candidates, std::span<const UnitId> named);

/// The same for targets that were chosen earlier for the context's skill. One that has died since is still a target if
/// the skill reaches the dead.
Slice keep_chosen(Battle& battle, const Candidates& candidates, std::span<const UnitId> chosen, const Context& context);

/// Whether a player has a say in whom a skill is cast on: not where dice pick, nor where it hits all, unless the pick
/// aims it on a grid.
inline bool is_players_pick(const Battle& battle, const Skill& skill, const Selector& selector) {
  const bool aims = battle.aims_at_cell(skill) || (skill.area && battle.field.grid != nullptr);
  return selector.kind != Selector::Kind::kPool || (!selector.random && (selector.count.value != Count::kAll || aims));
}

/// Whether a cell is within a selector's `range`, `min_range` and `sight` of `self`. Without either a range or a grid,
/// any is.
bool is_in_range(Battle& battle, const Selector& selector, const Context& context, GridCell cell);

/// The floor within a selector's `range` and `sight` of `self`, row by row.
std::vector<GridCell> cells_in_range(Battle& battle, const Selector& selector, const Context& context);

/// Puts in `scratch.cells` the cells of an area that `self` aims.
void find_area(Battle& battle, const Area& area, const Context& context, GridCell aim);

/// Appends the selector's units to the stack's picks.
inline Slice select(Battle& battle, const Selector& selector, const Context& context) {
  if (selector.kind == Selector::Kind::kUnit) return battle.stack.pick(context[selector.who]);
  return narrow(battle, find_candidates(battle, selector, context), context);
}

/// The lower key; ties go to the party, then to the order listed.
[[gnu::always_inline]] inline bool ranks_before(const Battle& battle, const Ranked& a, const Ranked& b) {
  if (usually(a.first != b.first)) return a.first < b.first;
  return std::pair{battle.units[a.second].side, a.second} < std::pair{battle.units[b.second].side, b.second};
}

/// Puts the first `count` of `scratch.ranked` in their places.
void sort_many_ranked(Battle& battle, std::size_t count);
[[gnu::always_inline]] inline void sort_ranked(Battle& battle, std::size_t count = SIZE_MAX) {
  PodVector<Ranked>& ranked = battle.scratch.ranked;
  if (ranked.size() > 2) return sort_many_ranked(battle, count);
  if (ranked.size() == 2 && ranks_before(battle, ranked[1], ranked[0])) std::swap(ranked[0], ranked[1]);
}

}  // namespace riposte
