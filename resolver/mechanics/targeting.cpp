#include "resolver/mechanics/targeting.hpp"

#include <cassert>
#include <cstdlib>
#include <functional>
#include <utility>

#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/geometry.hpp"
#include "resolver/mechanics/inputs.hpp"

namespace riposte {
namespace {

Pool pool_for(const Battle& battle, const Context& context, const Selector& selector) {
  const Pool pool = selector.pool;
  const States states = battle.units[context.self()].states;
  const States swapping = battle.rules->steering.swapping;
  if (context.skill == nullptr || !overlap(states, swapping) ||
      !overlap(without(states, context.skill->ignores | selector.ignores), swapping))
    return pool;
  if (pool == Pool::kEnemies) return Pool::kAllies;
  return pool == Pool::kAllies || pool == Pool::kTeam ? Pool::kEnemies : pool;
}

/// For the context's target.
[[gnu::always_inline]] inline bool passes(Battle& battle, const Selector& selector, const Context& context,
                                          Breadth breadth) {
  if (is_untargetable(battle, context, context.target(), selector.ignores)) return false;
  const bool is_far = selector.range && breadth != Breadth::kAnywhere && selector.among != Among::kBench &&
                      !is_in_range(battle, selector, context, battle.units[context.target()].at);
  return !is_far && (!selector.where || holds(battle, *selector.where, context));
}

/// Calls `visit` with each list of the pool's sides, party first, for as long as it gives true.
[[gnu::always_inline]] inline void for_each_list(const Battle& battle, UnitId self, Pool pool, Among among,
                                                 const auto& visit) {
  const auto list_of = [&](Side side) -> const PodVector<UnitId>& {
    return among == Among::kField ? battle.side(side).active : battle.side(side).members;
  };
  const Side own = battle.units[self].side;
  for (Side side = pool == Pool::kAll ? Side::kParty : (pool == Pool::kEnemies ? opposite(own) : own);;
       side = Side::kEnemy) {
    if (!visit(list_of(side)) || pool != Pool::kAll || side == Side::kEnemy) return;
  }
}

bool is_left_out(Pool pool, UnitId self, UnitId unit) { return pool == (unit == self ? Pool::kAllies : Pool::kSelf); }

/// The first unit of the default `to` of the action under way, or none.
UnitId default_target(Stack& stack) {
  if (stack.frames.empty()) return UnitId::kNone;
  const Frame& frame = stack.frames.back();
  if (frame.only_default != UnitId::kNone) return frame.only_default;
  return frame.defaults.empty() ? UnitId::kNone : stack.picks[frame.defaults.begin];
}

/// The nearest first, and of two as near the one ahead.
[[gnu::noinline]] void gather_neighbours(Battle& battle, const Selector& selector, Context context, std::int32_t most,
                                         Breadth breadth) {
  PodVector<UnitId>& picks = battle.stack.picks;
  const std::size_t begin = picks.size();
  const UnitId viewer = selector.who == Who::kTarget ? default_target(battle.stack) : context[selector.who];
  if (viewer == UnitId::kNone) return;
  const PodVector<UnitId>& members = battle.side(battle.units[viewer].side).members;
  for (const UnitId id : members) {
    if (battle.units[id].is(selector.among) && is_neighbour(battle, viewer, selector.pool, id)) picks.push_back(id);
  }
  const std::span found = std::span{picks}.subspan(begin);
  battle.spend_work(work::of(members.size()) + work::of_sort(found.size(), found.size()));
  std::ranges::sort(found, {}, [&](UnitId id) {
    return std::pair{std::abs(battle.units[id].slot - battle.units[viewer].slot), battle.units[id].slot};
  });
  std::size_t kept = 0;
  for (const UnitId id : found) {
    context[Who::kTarget] = id;
    if (std::cmp_less(kept, most) && passes(battle, selector, context, breadth)) found[kept++] = id;
  }
  picks.cut_back(begin + kept);
}

[[gnu::always_inline]] inline void gather_those_that_pass(Battle& battle, const Selector& selector, Context context,
                                                          Pool pool, std::int32_t most, Breadth breadth) {
  if (goes_by_slots(pool)) return gather_neighbours(battle, selector, context, most, breadth);
  const UnitId self = context.self();
  // Most of an army is out of range, which is quick to see when the range is a number.
  const GridCell here = battle.units[self].at;
  const bool has_fixed_range = selector.range && selector.range->is_constant() && here &&
                               breadth != Breadth::kAnywhere && selector.among != Among::kBench;
  const int range = has_fixed_range ? evaluate_cells(battle, *selector.range, context) : 0;
  const auto is_far = [=](GridCell cell) { return has_fixed_range && steps_apart(here, cell) > range && cell; };
  for_each_list(battle, self, pool, selector.among, [&](const PodVector<UnitId>& units) {
    battle.spend_work(work::of(units.size()));
    for (const UnitId unit : units) {
      if (is_far(battle.units[unit].at) || is_left_out(pool, self, unit)) continue;
      context[Who::kTarget] = unit;
      if (!battle.units[unit].is(selector.among) || !passes(battle, selector, context, breadth)) continue;
      battle.stack.picks.push_back(unit);
      if (--most == 0) return false;
    }
    return true;
  });
}

[[gnu::always_inline]] inline Slice gather(Battle& battle, const Selector& selector, const Context& context,
                                           std::int32_t most, Breadth breadth) {
  PodVector<UnitId>& picks = battle.stack.picks;
  const std::size_t begin = picks.size();
  const Pool pool = pool_for(battle, context, selector);
  if (!selector.takes_all_active() || battle.rules->steering.untargetable != States::kNone) {
    gather_those_that_pass(battle, selector, context, pool, most, breadth);
    return battle.stack.picks_from(begin);
  }
  const UnitId self = context.self();
  for_each_list(battle, self, pool, Among::kField, [&](const PodVector<UnitId>& units) {
    for (const UnitId unit : units) {
      if (is_left_out(pool, self, unit)) continue;
      picks.push_back(unit);
      if (--most == 0) return false;
    }
    return true;
  });
  battle.spend_work(work::of(picks.size() - begin));
  return battle.stack.picks_from(begin);
}

/// Keeps the last picks that are `preferred`, if any is. Says whether any was.
bool prefer(Battle& battle, std::size_t begin, const auto& preferred) {
  PodVector<UnitId>& picks = battle.stack.picks;
  battle.spend_work(work::of_scan(picks.size() - begin));
  if (std::none_of(picks.begin() + begin, picks.end(), preferred)) return false;
  picks.erase_above(begin, std::not_fn(preferred));
  return true;
}

/// A taunt on the picker comes first, newest first; then those who draw fire; then those who are not hidden.
[[gnu::noinline]] void steer(Battle& battle, const Context& context, States ignored, std::size_t begin) {
  const Steering& steering = battle.rules->steering;
  const Unit& picker = battle.units[context.self()];
  const States fixating = without(steering.fixating, ignored);
  if (overlap(picker.states, fixating)) {
    battle.spend_work(work::of_scan(picker.size));
    for (std::size_t i = picker.buffs.size(); i-- > 0;) {
      const Instance& held = battle.instances[picker.buffs[i].instance];
      if (overlap(held.buff->states, fixating) && prefer(battle, begin, [&](UnitId id) { return id == held.caster; }))
        return;
    }
  }
  const auto is_foe_in = [&](UnitId id, States states) {
    return battle.units[id].side != picker.side && overlap(battle.units[id].states, without(states, ignored));
  };
  if (prefer(battle, begin, [&](UnitId id) { return is_foe_in(id, steering.drawing); })) return;
  prefer(battle, begin, [&](UnitId id) { return !is_foe_in(id, steering.hiding); });
}

void evaluate_for_each(Battle& battle, const Formula& formula, Context context, std::span<const UnitId> units) {
  battle.scratch.ranked.clear();
  for (const UnitId unit : units) {
    context[Who::kTarget] = unit;
    const Fixed value = evaluate(battle, formula, context);
    battle.scratch.ranked.push_back({value, unit});
  }
}

/// When only weightless ones are left, each is as likely as the others.
void draw_weighted(Battle& battle, std::span<UnitId> units, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    battle.spend_work(work::of(units.size()));
    const std::span left = std::span{battle.scratch.ranked}.subspan(i);
    const auto drawn = draw_by_weight(battle.dice, left.size(), [&](std::size_t place) { return left[place].first; });
    std::swap(left.front(), left[drawn ? *drawn : battle.dice.below(static_cast<std::int64_t>(left.size()))]);
    units[i] = left.front().second;
  }
}

void rank(Battle& battle, const Selector& selector, const Context& context, std::span<UnitId> units,
          std::size_t count) {
  evaluate_for_each(battle, selector.lowest ? *selector.lowest : *selector.highest, context, units);
  for (auto& [key, unit] : battle.scratch.ranked) key = selector.lowest ? key : -key;
  battle.spend_work(work::of_sort(units.size(), count));
  sort_ranked(battle, count);
  for (std::size_t i = 0; i < count; ++i) units[i] = battle.scratch.ranked[i].second;
}

[[gnu::noinline]] UnitId first_in_rank(Battle& battle, const Selector& selector, Context context,
                                       std::span<const UnitId> units) {
  const Formula& formula = selector.lowest ? *selector.lowest : *selector.highest;
  Ranked first{kZero, UnitId::kNone};
  for (const UnitId unit : units) {
    context[Who::kTarget] = unit;
    const Fixed value = evaluate(battle, formula, context);
    const Ranked one{selector.lowest ? value : -value, unit};
    if (first.second == UnitId::kNone || ranks_before(battle, one, first)) first = one;
  }
  battle.spend_work(work::of_sort(units.size(), 1));
  return first.second;
}

Slice pick_chosen(Battle& battle, const std::vector<UnitId>& units) {
  const std::size_t begin = battle.stack.picks.size();
  battle.spend_work(work::of(units.size()));
  for (const UnitId unit : units) battle.stack.picks.push_back(unit);
  return battle.stack.picks_from(begin);
}

[[gnu::noinline]] Candidates search_pools(Battle& battle, const Selector& first, const Context& context,
                                          Breadth breadth) {
  for (const Selector* selector = &first;; selector = &selector->otherwise.front()) {
    if (selector->kind == Selector::Kind::kUnit) return {selector, battle.stack.pick(context[selector->who])};
    if (selector->kind == Selector::Kind::kOwner) return {selector, battle.stack.pick(battle.owner_of(context.self()))};
    if (selector->kind == Selector::Kind::kInput)
      return {selector, pick_chosen(battle, input_of(battle, context, selector->input).units), Count::kAll};
    const bool steered = battle.rules->steering.any != States::kNone && selector->count.value != Count::kAll;
    const bool needs_all = breadth != Breadth::kEnough || steered || selector->ranks();
    const std::int32_t count = evaluate_whole(battle, selector->count, context);
    const Slice found = count == 0 ? battle.stack.picks_from(battle.stack.picks.size())
                                   : gather(battle, *selector, context, needs_all ? Count::kAll : count, breadth);
    if (steered) steer(battle, context, ignored_in(context) | selector->ignores, found.begin);
    if (!found.empty() || selector->otherwise.empty()) return {selector, battle.stack.picks_from(found.begin), count};
  }
}

}  // namespace

Candidates find_candidates(Battle& battle, const Selector& first, const Context& context, Breadth breadth) {
  if (first.needs_of_a_side == 0 || breadth != Breadth::kEnough) return search_pools(battle, first, context, breadth);
  const PodVector<UnitId>& units = side_of_pool(battle, battle.units[context.self()], first.pool).active;
  const std::size_t count = std::min<std::size_t>(units.size(), first.needs_of_a_side);
  battle.spend_work(work::of(count));
  const std::size_t begin = battle.stack.picks.size();
  battle.stack.picks.append(units.data(), count);
  return {&first, battle.stack.picks_from(begin), first.count.value};
}

UnitId choose_one(Battle& battle, const Selector& selector, const Context& context, std::span<const UnitId> units) {
  if (!selector.random) return first_in_rank(battle, selector, context, units);
  battle.spend_work(1);
  return units[battle.dice.below(std::ssize(units))];
}

[[gnu::noinline]] Slice choose_among(Battle& battle, const Candidates& candidates, const Context& context) {
  assert(candidates.units.end == battle.stack.picks.size());
  const Selector& selector = *candidates.selector;
  const std::span units = std::span{battle.stack.picks}.subspan(candidates.units.begin);
  const std::size_t count = std::min<std::size_t>(candidates.count, units.size());
  if (selector.weight) {
    evaluate_for_each(battle, *selector.weight, context, units);
    draw_weighted(battle, units, count);
  } else if (count == 1 && selector.ranks()) {
    units.front() = choose_one(battle, selector, context, units);
  } else if (selector.random) {
    battle.spend_work(work::of(count));
    battle.dice.shuffle(units, count);
  } else if (selector.ranks()) {
    rank(battle, selector, context, units, count);
  }
  battle.stack.picks.cut_back(candidates.units.begin + count);
  return battle.stack.picks_from(candidates.units.begin);
}

Slice keep_named(Battle& battle, const Candidates& candidates, std::span<const UnitId> named) {
  battle.spend_work(work::of(named.size(), 1 + work::of_scan(candidates.units.size())));
  PodVector<UnitId>& picks = battle.stack.picks;
  const auto first = picks.begin() + candidates.units.begin;
  auto kept = first;
  for (const UnitId id : named) {
    const auto found = std::find(kept, picks.end(), id);
    if (found != picks.end() && kept - first < candidates.count) std::iter_swap(kept++, found);
  }
  if (kept == first) return {};
  picks.cut_back(kept - picks.begin());
  return battle.stack.picks_from(candidates.units.begin);
}

Slice keep_chosen(Battle& battle, const Candidates& candidates, std::span<const UnitId> chosen,
                  const Context& context) {
  PodVector<UnitId>& picks = battle.stack.picks;
  if (context.skill->reaches_dead && !battle.revision().loses_fallen_targets) {
    for (const UnitId id : chosen) {
      const Unit& unit = battle.units[id];
      if (unit.is(Among::kDead) && !candidates.selector->looks(Among::kDead) &&
          is_in_range(battle, context.skill->target, context, unit.at))
        picks.push_back(id);
    }
  }
  return keep_named(battle, candidates, chosen);
}

bool is_in_range(Battle& battle, const Selector& selector, const Context& context, GridCell cell) {
  if (!selector.range || battle.field.grid == nullptr) return true;
  const GridCell here = battle.units[context.self()].at;
  if (!cell || distance(here, cell) > evaluate_cells(battle, *selector.range, context)) return false;
  if (selector.min_range && distance(here, cell) < evaluate_cells(battle, *selector.min_range, context)) return false;
  if (!selector.sight) return true;
  battle.spend_work(work::of(distance(here, cell), work::kSmall));
  return in_sight(*battle.field.grid, battle.revision(), here, cell);
}

std::vector<GridCell> cells_in_range(Battle& battle, const Selector& selector, const Context& context) {
  const Grid& grid = *battle.field.grid;
  const GridCell here = battle.units[context.self()].at;
  const int range = evaluate_cells(battle, *selector.range, context);
  std::vector<GridCell> cells;
  for (int y = std::max(here.y - range, 0); y <= std::min(here.y + range, grid.height - 1); ++y) {
    for (int x = std::max(here.x - range, 0); x <= std::min(here.x + range, grid.width - 1); ++x) {
      const GridCell cell = GridCell::at(x, y);
      battle.spend_work(work::kAction);
      if (grid.is_floor(cell) && is_in_range(battle, selector, context, cell)) cells.push_back(cell);
    }
  }
  return cells;
}

void find_area(Battle& battle, const Area& area, const Context& context, GridCell aim) {
  const Grid& grid = *battle.field.grid;
  const int size = evaluate_cells(battle, area.size, context);
  const int across = 2 * size + 1;
  // Each cell must be in sight of the centre.
  battle.spend_work(area.shape == Area::Shape::kLine
                        ? work::of(size + grid.width + grid.height, work::kSmall)
                        : work::of(std::min(across, grid.width) * std::min(across, grid.height),
                                   work::kSmall + std::min(size, std::max(grid.width, grid.height))));
  battle.scratch.cells.clear();
  if (grid.holds(aim))
    cover(grid, battle.revision(), area.shape, size, battle.units[context.self()].at, aim, battle.scratch.cells);
}

[[gnu::noinline]] void sort_many_ranked(Battle& battle, std::size_t count) {
  auto& ranked = battle.scratch.ranked;
  const auto is_before = [&](const Ranked& a, const Ranked& b) { return ranks_before(battle, a, b); };
  if (count == 1) {
    std::iter_swap(ranked.begin(), std::min_element(ranked.begin(), ranked.end(), is_before));
  } else if (count >= ranked.size()) {
    std::sort(ranked.begin(), ranked.end(), is_before);
  } else {
    std::partial_sort(ranked.begin(), ranked.begin() + count, ranked.end(), is_before);
  }
}

}  // namespace riposte
