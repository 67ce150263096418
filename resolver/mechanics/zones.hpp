#pragma once

#include "resolver/state/battle.hpp"

// What the ground gives to those on it: the buffs of zones and of terrain.
namespace riposte {

/// Lays a zone, and gives its buff to those who stand in it. `pointer` is for warnings.
void place_zone(Battle& battle, const Context& context, Zone zone, Symbol pointer);

/// Whether a trap on that cell would spring under this unit.
bool is_trapped(Battle& battle, UnitId id, GridCell cell);

/// For a unit that has come to its cell from another, or from nowhere.
void swap_ground_buffs(Battle& battle, const Context& context, UnitId id, GridCell from);
inline void cross_zones(Battle& battle, const Context& context, UnitId id, GridCell from) {
  if (rarely(battle.field.has_ground_buffs)) swap_ground_buffs(battle, context, id, from);
}

/// Gives those on the field the buffs of the terrain that they start on.
void give_terrain_buffs(Battle& battle);

/// Null for none, and for a unit that is not alive on the field.
const Buff* terrain_buff_under(const Battle& battle, UnitId id);

/// Gives a unit again the buffs that it has lost of the ground effects and the terrain that it stands in.
void renew_zone_buffs(Battle& battle, const Context& context, UnitId id);

/// Call when a buff expires on a unit or is used up, so that the ground does not renew it.
void note_run_out(Battle& battle, UnitId id, const Buff& buff);

void count_down_zones(Battle& battle, const Context& context);

}  // namespace riposte
