#pragma once

#include "resolver/mechanics/lines.hpp"
#include "resolver/state/battle.hpp"

// Who is on the field: entering, leaving, and what follows from a death or a departure.
namespace riposte {

/// Whether it counts among its side's `fighters`.
bool keeps_side_alive(const BattleRules& rules, const Unit& unit);

/// Every change of life or place goes through here, so that each side's count of fighters stays true.
void set_standing(Battle& battle, Unit& unit, Life life, Place place);

/// Logs `enter` or `reposition`, with the row and slot that the unit has now.
void log_position(Battle& battle, EventType type, const Context& context, UnitId id);

void enter(Battle& battle, const Context& context, UnitId id, std::int32_t row, std::int32_t slot);
void leave(Battle& battle, const Context& context, UnitId id, Place place, Symbol reason);

/// `incoming`, from the bench, takes the position of `outgoing`, who may have died or fled.
void swap_in(Battle& battle, const Context& context, UnitId outgoing, UnitId incoming, Symbol reason);

inline bool is_reserve(const Unit& unit) { return unit.is(Among::kBench) && !unit.is_pet(); }

/// It is a reserve, and no command has promised it to a position.
bool is_free_reserve(const Battle& battle, UnitId id);

/// In a line that others have filled, the gap waits until there is room.
inline bool leaves_a_gap(Battle& battle, const Unit& unit) {
  const bool is_missed = unit.left_a_gap || (unit.place == Place::kField && !unit.alive() && !unit.will_respawn());
  return is_missed && !unit.is_pet() && has_room_in_row(battle, unit.side, unit.row);
}

/// The first free reserve of a side, or none.
UnitId first_on_bench(const Battle& battle, Side side);

/// Moves a unit on the field. Whoever stood there takes its old position.
void reposition(Battle& battle, const Context& context, std::int32_t row, std::int32_t slot);

/// The unit must be past dying, so that its `removed` triggers do not run.
void lose_to_death(Battle& battle, UnitId id, Context context);

/// For when the stack is empty: ends all dying, closes the lines, and takes away what depended on those who have died
/// or left.
void settle_roster(Battle& battle);

}  // namespace riposte
