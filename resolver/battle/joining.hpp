#pragma once

#include "resolver/battle/battle.hpp"

// Setting units up. None of this logs an event.
namespace riposte {

/// Adds both sides of the setup, ready for `battle_start`.
void add_sides(Battle& battle);

/// Their passives and starting buffs, then their HP and resources.
void outfit_sides(Battle& battle);

/// Adds a unit on the field, in no slot yet, with its attributes.
UnitId add_unit(Battle& battle, const UnitSpec& spec, Side side, std::int32_t level, const Summoning& summoning = {});

/// Gives a new unit its skills, its passives and those of its starting buffs that lie on it alone.
void outfit_unit(Battle& battle, UnitId id);

void set_starting_gauges(Battle& battle, UnitId id);

/// With a context they are logged.
void place_wide_buffs(Battle& battle, const Context* context, UnitId id, const std::vector<BuffEntry>& entries);

/// The lowest slot in a row that nobody on the field holds.
std::int32_t free_slot(const Battle& battle, Side side, std::int32_t row);

}  // namespace riposte
