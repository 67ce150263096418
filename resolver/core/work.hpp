#pragma once

#include <bit>
#include <cstdint>
#include <limits>

// What each thing that a battle does counts toward its limit. A unit stands for 1 to 4 ns.
//
// Work follows from the rules and the battle's state alone, never from what is cached or from how the engine goes about
// it, and an event is logged if the work before it is within the limit. So the engine may skip, batch or reorder what
// it does between two events, as long as it counts the same. All of this is frozen; docs/client/work.md has it for
// users.
namespace riposte::work {

inline constexpr std::int64_t kUnlimited = std::numeric_limits<std::int64_t>::max();

/// A cell that a search of the grid covers.
inline constexpr std::int64_t kCell = 2;
/// The same where steps differ in cost, or may go through units.
inline constexpr std::int64_t kCostedCell = 12;
/// A formula, beside its terms; a quantity, a modifier, a node of a tree, a unit on the gauge or a step of a line.
inline constexpr std::int64_t kSmall = 3;
/// An action on one unit, a skill that is examined, or a target or cell among a player's options.
inline constexpr std::int64_t kAction = 8;
/// A trigger that matches its event, or a value that stays in memory.
inline constexpr std::int64_t kKept = 32;
/// An entry of a list in the log, which is digested, stored and written out.
inline constexpr std::int64_t kEntry = 100;

constexpr std::int64_t of(auto count, std::int64_t each = 1) { return static_cast<std::int64_t>(count) * each; }

/// An entry whose name has so many bytes.
constexpr std::int64_t of_entry(std::size_t bytes) { return kEntry + (bytes > 24 ? of(bytes - 24, 4) : 0); }

/// Looking through a list.
constexpr std::int64_t of_scan(std::uint64_t length) { return of(length / 4); }

/// Putting the first `count` of a list in order.
constexpr std::int64_t of_sort(std::size_t length, std::size_t count) {
  return of(length, of(std::bit_width(count), kSmall));
}

}  // namespace riposte::work
