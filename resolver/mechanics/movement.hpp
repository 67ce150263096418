#pragma once

#include "resolver/mechanics/walker.hpp"
#include "resolver/state/battle.hpp"

// Changing units' cells. With no grid, none of this does anything.
namespace riposte {

/// Gives a unit that is being set up the free cell nearest to its `at`, or to where its side starts, with no event.
/// False if there is no room.
bool take_starting_cell(Battle& battle, UnitId id, GridCell otherwise = {});

/// Moves a unit that is being set up off terrain that is not passable for it, with no event. That may depend on its
/// passives, so it waits for them.
void find_footing(Battle& battle, UnitId id);

/// Gives a unit that is about to enter or return the free cell nearest to `wanted`, a passable one if there is any.
/// False if there is no room.
bool claim_cell_of_grid(Battle& battle, const Context& context, UnitId id, GridCell wanted);
/// The same in any battle: without a grid there is always room.
inline bool claim_cell(Battle& battle, const Context& context, UnitId id, GridCell wanted) {
  return usually(battle.field.grid == nullptr) || claim_cell_of_grid(battle, context, id, wanted);
}

/// Moves a unit along `scratch.cells`, as far as the walker gets or the first trap. Gives the steps taken.
int travel(Battle& battle, const Context& context, UnitId id, const Walker& walker, Symbol reason);

/// Walks a unit by the cheapest way to a cell that it can reach.
void walk_to(Battle& battle, const Context& context, UnitId id, GridCell cell);

/// Moves the context's target straight away from its source, or with a negative count toward it.
void push(Battle& battle, const Context& context, int cells);

/// Appends an action's units to the stack's picks, so that none is pushed into one that has yet to move: the pushed
/// from the furthest in, and then the pulled from the nearest out.
Slice order_for_push(Battle& battle, const Action& action, const Context& context, Slice units);

void teleport(Battle& battle, const Context& context, GridCell wanted);

}  // namespace riposte
