#pragma once

#include "resolver/state/battle.hpp"

// Setting units up, which logs no event but where it says so.
namespace riposte {

/// Adds both sides of the setup, ready for `battle_start`.
void add_sides(Battle& battle);

/// Their passives and starting buffs, then their HP and resources.
void outfit_sides(Battle& battle);

/// A unit that joins in the middle of a battle.
struct Newcomer {
  const UnitSpec* spec = nullptr;
  Side side = Side::kParty;
  std::int32_t level = 1;
  /// Its slot must be free.
  std::int32_t row = 1;
  std::int32_t slot = 1;
  Summoning summoning;
  /// Where it would like to stand, if its spec does not say.
  GridCell near;
  /// Added to its base.
  std::vector<std::pair<AttributeId, Fixed>> bonuses;
};

/// Whether there is a free cell, or no grid.
bool has_room(Battle& battle);

/// Gives it its place, for `bring_on` to follow. There must be room.
void add_newcomer(Battle& battle, const Newcomer& newcomer);

/// The same for a wave, up to its first unit that finds no room. Gives how many it has added.
std::size_t add_wave(Battle& battle, const Wave& wave);

/// Sets up the newcomers from `first` on together. Logs for each an event of this type that shows it, and `enter`.
void bring_on(Battle& battle, const Context& context, EventType type, UnitId first);

/// The slot `wanted` if nobody on the field holds it, and otherwise the lowest such slot in the row.
std::int32_t free_slot(const Battle& battle, Side side, std::int32_t row, std::int32_t wanted = 0);

}  // namespace riposte
