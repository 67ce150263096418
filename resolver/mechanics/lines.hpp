#pragma once

#include "resolver/state/battle.hpp"

// Neighbours, and the rows that `battle.lines` makes close up. A dying unit still holds its slot.
namespace riposte {

/// A slot that stands for the back of any line.
inline constexpr std::int32_t kBackOfLine = limits::kCount;

inline bool holds_slot(const Battle& battle, const Unit& unit) {
  return unit.place == Place::kField && (unit.life != Life::kDead || !battle.rules->battle.lines);
}

/// Whether `other` is ahead of `viewer`, behind it or next to it.
[[gnu::cold]] bool is_neighbour(const Battle& battle, UnitId viewer, Pool pool, UnitId other);

/// Whether one more living unit fits. Without lines, any does.
bool has_room_in_row(Battle& battle, Side side, std::int32_t row);

/// Frees a slot of a line, or the one at its back if that is nearer, and gives it. Logs those who shift back.
std::int32_t make_way(Battle& battle, const Context& context, Side side, std::int32_t row, std::int32_t slot);

/// Puts a unit that holds no slot, or one of another row, into a line, and logs that. There must be room.
void join_line(Battle& battle, const Context& context, UnitId id, std::int32_t row, std::int32_t slot);

/// Moves the context's target along its line, or into another if that has room.
void move_in_lines(Battle& battle, const Context& context, std::int32_t row, std::int32_t slot);

/// Closes the gaps in a side's lines. Units that are being set up do so with no event.
void close_lines(Battle& battle, Side side);
void close_lines_unlogged(Battle& battle, Side side);

}  // namespace riposte
