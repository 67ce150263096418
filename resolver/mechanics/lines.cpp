#include "resolver/mechanics/lines.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "resolver/mechanics/caps.hpp"
#include "resolver/mechanics/roster.hpp"

namespace riposte {
namespace {

constexpr std::int32_t kEveryRow = 0;

/// Those who hold slots, by row and then from the front.
PodVector<UnitId>& line_up(Battle& battle, Side side, std::int32_t row) {
  PodVector<UnitId>& line = battle.scratch.line;
  line.clear();
  for (const UnitId id : battle.side(side).members) {
    if (holds_slot(battle, battle.units[id]) && (row == kEveryRow || battle.units[id].row == row)) line.push_back(id);
  }
  battle.spend_work(work::of(battle.side(side).members.size()) + work::of_sort(line.size(), line.size()));
  std::ranges::sort(line, {}, [&](UnitId id) { return std::pair{battle.units[id].row, battle.units[id].slot}; });
  return line;
}

/// Gives each unit of `scratch.line` in turn the slot that `slot_for` says, and keeps there only those who moved.
void shift(Battle& battle, const auto& slot_for) {
  PodVector<UnitId>& line = battle.scratch.line;
  std::size_t moved = 0;
  for (const UnitId id : line) {
    Unit& unit = battle.units[id];
    const std::int32_t slot = slot_for(unit);
    if (std::exchange(unit.slot, slot) != slot) line[moved++] = id;
  }
  line.cut_back(moved);
  ++battle.cache.unlogged_changes;
}

void log_shifts(Battle& battle, const Context& context) {
  as_one_change(battle, [&] {
    for (const UnitId id : battle.scratch.line)
      log_position(battle, EventType::kReposition, {.source = id, .cause = context.cause, .depth = context.depth}, id);
  });
}

}  // namespace

[[gnu::noinline]] bool is_neighbour(const Battle& battle, UnitId viewer, Pool pool, UnitId other) {
  const Unit& one = battle.units[viewer];
  const Unit& two = battle.units[other];
  if (one.side != two.side || one.row != two.row || !holds_slot(battle, one) || !holds_slot(battle, two)) return false;
  if (pool == Pool::kAdjacent) return std::abs(one.slot - two.slot) == 1;
  return pool == Pool::kAhead ? two.slot < one.slot : two.slot > one.slot;
}

bool has_room_in_row(Battle& battle, Side side, std::int32_t row) {
  if (usually(!battle.rules->battle.lines)) return true;
  const PodVector<UnitId>& living = battle.side(side).active;
  battle.spend_work(work::of(living.size()));
  return std::ranges::count(living, row, [&](UnitId id) { return battle.units[id].row; }) <
         battle.rules->battle.lines->size;
}

[[gnu::noinline]] std::int32_t make_way(Battle& battle, const Context& context, Side side, std::int32_t row,
                                        std::int32_t slot) {
  PodVector<UnitId>& line = line_up(battle, side, row);
  const std::int32_t freed = std::min(slot, line.empty() ? 1 : battle.units[line.back()].slot + 1);
  // The push goes back only as far as a gap.
  std::int32_t pushed = freed;
  shift(battle, [&](const Unit& unit) { return unit.slot == pushed ? ++pushed : unit.slot; });
  log_shifts(battle, context);
  return freed;
}

void join_line(Battle& battle, const Context& context, UnitId id, std::int32_t row, std::int32_t slot) {
  Unit& unit = battle.units[id];
  unit.slot = make_way(battle, context, unit.side, row, slot);
  unit.row = row;
  log_position(battle, EventType::kReposition, context, id);
}

void move_in_lines(Battle& battle, const Context& context, std::int32_t row, std::int32_t slot) {
  Unit& mover = battle.units[context.target()];
  if (mover.place != Place::kField) return;
  if (row != mover.row) {
    if (!has_room_in_row(battle, mover.side, row)) return;
    // Its old line has a gap to close, and room for a reserve.
    battle.stack.note_roster_change();
    battle.side(mover.side).may_have_gaps = true;
    return as_one_change(battle, [&] {
      join_line(battle, context, context.target(), row, slot);
      mover.departure = battle.next_seq - 1;
    });
  }
  const std::int32_t from = mover.slot;
  const std::int32_t to = std::min(slot, battle.units[line_up(battle, mover.side, row).back()].slot);
  if (to == from) return;
  shift(battle, [&](const Unit& unit) {
    const bool is_passed = &unit != &mover && unit.slot >= std::min(from, to) && unit.slot <= std::max(from, to);
    return is_passed ? unit.slot + (to < from ? 1 : -1) : unit.slot;
  });
  mover.slot = to;
  as_one_change(battle, [&] {
    log_position(battle, EventType::kReposition, context, context.target());
    log_shifts(battle, context);
  });
}

void close_lines_unlogged(Battle& battle, Side side) {
  line_up(battle, side, kEveryRow);
  std::int32_t row = kEveryRow;
  std::int32_t slot = 0;
  shift(battle, [&](const Unit& unit) { return slot = std::exchange(row, unit.row) == unit.row ? slot + 1 : 1; });
}

[[gnu::noinline]] void close_lines(Battle& battle, Side side) {
  close_lines_unlogged(battle, side);
  Seq cause = 0;
  for (const UnitId id : battle.side(side).members) cause = std::max(cause, battle.units[id].departure);
  log_shifts(battle, {.cause = cause});
}

}  // namespace riposte
