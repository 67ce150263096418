#include "resolver/mechanics/walker.hpp"

#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/targeting.hpp"

namespace riposte {
namespace {

std::span<const std::int32_t> step_costs(Battle& battle, UnitId id, int stride) {
  std::vector<std::int32_t>& costs = battle.scratch.step_costs;
  costs.clear();
  for (const Terrain* terrain : battle.field.grid->terrains) {
    const bool passable = can_stand_on(battle, id, terrain);
    const int cost = terrain != nullptr && passable ? evaluate_whole(battle, terrain->cost, Context::of(id)) : 1;
    // A way that leads over what it can never afford is no way.
    costs.push_back(passable && cost <= stride ? cost : 0);
  }
  return costs;
}

std::span<const std::uint8_t> units_to_pass(Battle& battle, UnitId id) {
  const Selector& selector = battle.rules->battle.pass_through;
  if (selector.kind == Selector::Kind::kDefault) return {};
  const Slice found = select(battle, selector, Context::of(id));
  battle.spend_work(work::of_scan(battle.units.size()));
  std::vector<std::uint8_t>& passes = battle.scratch.passes;
  passes.assign(found.empty() ? 0 : battle.units.size(), 0);
  for (const UnitId other : std::span{battle.stack.picks}.subspan(found.begin)) passes[index_of(other)] = other != id;
  battle.stack.picks.cut_back(found.begin);
  return passes;
}

}  // namespace

Walker walker_of(Battle& battle, UnitId id) {
  const Unit& unit = battle.units[id];
  if (battle.field.grid == nullptr || overlap(unit.states, battle.rules->rooting)) return {unit.at};
  const int stride = evaluate_cells(battle, battle.rules->battle.move, Context::of(id));
  return {unit.at, stride, step_costs(battle, id, stride), units_to_pass(battle, id)};
}

std::size_t steps_along(const Field& field, const Walker& walker, std::span<const GridCell> path) {
  std::size_t steps = 0;
  int left = walker.stride;
  for (std::size_t i = 0; i < path.size() && (left -= walker.cost_of(*field.grid, path[i])) >= 0; ++i) {
    if (field.is_free(path[i])) {
      steps = i + 1;
    } else if (!walker.goes_through(field.occupant(path[i]))) {
      break;
    }
  }
  return steps;
}

bool can_stand_on(Battle& battle, UnitId id, const Terrain* terrain) {
  if (terrain == nullptr) return true;
  battle.spend_work(work::kSmall);
  return holds(battle, terrain->passable, Context::of(id));
}

}  // namespace riposte
