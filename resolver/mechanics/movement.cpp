#include "resolver/mechanics/movement.hpp"

#include <cassert>

#include "resolver/mechanics/caps.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/geometry.hpp"
#include "resolver/mechanics/paths.hpp"
#include "resolver/mechanics/targeting.hpp"
#include "resolver/mechanics/zones.hpp"

namespace riposte {
namespace {

void occupy(Battle& battle, UnitId id, GridCell cell) {
  assert(battle.field.is_free(cell));
  battle.vacate(id);
  battle.units[id].at = cell;
  battle.field.occupants[battle.field.grid->place_of(cell)] = id;
  ++battle.cache.unlogged_changes;
}

Seq log_move(Battle& battle, Context context, UnitId id, std::span<const GridCell> path, Symbol reason) {
  if (context.source == UnitId::kNone) context.source = id;
  const Seq seq = log_event(battle, EventType::kMove, context, id, [&](Event& event) {
    event.names[Event::kWord] = reason;
    event.numbers[Event::kAmount] = Fixed::from_whole(std::ssize(path));
    for (const GridCell cell : path) add_detail(battle, event, {.amount = cell.packed()});
  });
  settle_caps(battle, seq);
  return seq;
}

GridCell default_start(const Battle& battle, Side side) {
  const Field& field = battle.field;
  const std::vector<GridCell>& starts = field.grid->starts[index_of(side)];
  if (const auto free = std::ranges::find_if(starts, [&](GridCell cell) { return field.is_free(cell); });
      free != starts.end())
    return *free;
  if (!starts.empty()) return starts.front();
  for (std::size_t i = 0; i < field.occupants.size(); ++i) {
    const GridCell cell = field.grid->cell_at(side == Side::kParty ? i : field.occupants.size() - 1 - i);
    if (field.grid->is_floor(cell)) return cell;
  }
  return {};
}

/// A look ahead, which uses up no dice. The formula of an inner action may read what has yet to happen.
bool will_pull(Battle& battle, const Action& action, const Context& context) {
  if (!action.pushes_itself) return action.push_cells->is_constant() && action.push_cells->constant < kZero;
  const Dice dice = battle.dice;
  const bool was_dry_run = std::exchange(battle.dry_run, true);
  const bool pulls = evaluate(battle, *action.push_cells, context) < kZero;
  battle.dry_run = was_dry_run;
  battle.dice = dice;
  return pulls;
}

}  // namespace

bool take_starting_cell(Battle& battle, UnitId id, GridCell otherwise) {
  if (battle.field.grid == nullptr) return true;
  const Unit& unit = battle.units[id];
  const GridCell wanted = unit.spec->at ? unit.spec->at : (otherwise ? otherwise : default_start(battle, unit.side));
  const GridCell cell = nearest_free(battle, wanted);
  if (!cell) return false;
  occupy(battle, id, cell);
  battle.extras_of(id).home = cell;
  return true;
}

void find_footing(Battle& battle, UnitId id) {
  const Unit& unit = battle.units[id];
  if (!unit.active() || can_stand_on(battle, id, battle.field.terrain_at(unit.at))) return;
  const GridCell cell = nearest_free(battle, unit.at, id);
  if (!cell) return;
  occupy(battle, id, cell);
  battle.extras_of(id).home = cell;
}

[[gnu::noinline]] bool claim_cell_of_grid(Battle& battle, const Context& context, UnitId id, GridCell wanted) {
  if (!wanted) wanted = default_start(battle, battle.units[id].side);
  GridCell cell = nearest_free(battle, wanted, id);
  if (!cell && !battle.field.grid->terrains.empty()) cell = nearest_free(battle, wanted);
  if (!cell) return false;
  const bool moves = cell != battle.units[id].at;
  occupy(battle, id, cell);
  if (!battle.extras_of(id).home) battle.extras_of(id).home = cell;
  if (moves) log_move(battle, context, id, {&cell, 1}, word("place"));
  return true;
}

int travel(Battle& battle, const Context& context, UnitId id, const Walker& walker, Symbol reason) {
  const std::vector<GridCell>& path = battle.scratch.cells;
  const std::size_t most = steps_along(battle.field, walker, path);
  std::size_t taken = 0;
  while (taken < most) {
    const GridCell cell = path[taken++];
    if (battle.field.is_free(cell) && is_trapped(battle, id, cell)) break;
  }
  if (taken == 0) return 0;
  battle.spend_work(work::of(taken, work::kEntry));
  const GridCell from = battle.units[id].at;
  occupy(battle, id, path[taken - 1]);
  Context after = context;
  after.cause = log_move(battle, context, id, std::span{path}.first(taken), reason);
  cross_zones(battle, after, id, from);
  return static_cast<int>(taken);
}

void walk_to(Battle& battle, const Context& context, UnitId id, GridCell cell) {
  const Walker walker = walker_of(battle, id);
  find_path(battle, walker, {cell, 0});
  travel(battle, context, id, walker, word("walk"));
}

void push(Battle& battle, const Context& context, int cells) {
  Field& field = battle.field;
  const UnitId id = context.target();
  const Unit& unit = battle.units[id];
  const GridCell pusher = battle.units[context.source].at;
  if (field.grid == nullptr || !unit.active() || !pusher || pusher == unit.at || cells == 0) return;
  battle.spend_work(std::abs(cells));
  const GridCell step = cells > 0 ? facing(pusher, unit.at) : facing(unit.at, pusher);
  // A pull ends beside the puller, or level with it.
  const int ahead = step.x * (pusher.x - unit.at.x) + step.y * (pusher.y - unit.at.y);
  const int wanted = cells > 0 ? cells : std::min(-cells, ahead == distance(pusher, unit.at) ? ahead - 1 : ahead);
  const auto is_open = [&](GridCell cell) {
    return field.is_free(cell) && can_stand_on(battle, id, field.terrain_at(cell));
  };
  battle.scratch.cells.clear();
  for (GridCell cell = unit.at + step; std::ssize(battle.scratch.cells) < wanted && is_open(cell); cell = cell + step)
    battle.scratch.cells.push_back(cell);
  const auto clear = static_cast<int>(battle.scratch.cells.size());
  if (travel(battle, context, id, {unit.at, wanted}, cells > 0 ? word("push") : word("pull")) < clear ||
      clear == wanted)
    return;

  Event& event = begin_event(battle, EventType::kCollide, context);
  event.target = id;
  const GridCell obstacle = unit.at + step;
  event.names[Event::kWord] =
      !field.grid->is_floor(obstacle) ? word("wall") : (field.is_free(obstacle) ? word("terrain") : word("unit"));
  event.numbers[Event::kAmount] = Fixed::from_whole(wanted - clear);
  publish(battle);
}

Slice order_for_push(Battle& battle, const Action& action, const Context& context, Slice units) {
  if (battle.field.grid == nullptr || units.size() < 2 || battle.revision().pushes_in_list_order) return units;
  PodVector<UnitId>& picks = battle.stack.picks;
  battle.spend_work(work::of_sort(units.size(), units.size()));
  battle.scratch.ranked.clear();
  Context each = context;
  for (std::uint32_t i = units.begin; i < units.end; ++i) {
    const GridCell cell = battle.units[each[Who::kTarget] = picks[i]].at;
    const int away = distance(battle.units[context.source].at, cell);
    const std::int64_t ring = will_pull(battle, action, each) ? away : -away;
    // Those at one distance go in reading order.
    battle.scratch.ranked.emplace_back(Fixed{(ring * limits::kGridSide + cell.y) * limits::kGridSide + cell.x},
                                       picks[i]);
  }
  sort_ranked(battle);
  const std::size_t begin = picks.size();
  for (const auto& [key, id] : battle.scratch.ranked) picks.push_back(id);
  return battle.stack.picks_from(begin);
}

void teleport(Battle& battle, const Context& context, GridCell wanted) {
  const Unit& unit = battle.units[context.target()];
  if (battle.field.grid == nullptr || !unit.active() || !battle.field.grid->holds(wanted) || wanted == unit.at) return;
  const GridCell cell = nearest_free(battle, wanted, context.target());
  battle.scratch.cells.assign(cell ? 1 : 0, cell);
  travel(battle, context, context.target(), {unit.at, 1}, word("teleport"));
}

}  // namespace riposte
