#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

#include "resolver/log/event_types.hpp"

namespace riposte::stored {

/// What formats.cpp calls each `EventField::Kind`, in its order.
inline constexpr auto kKindNames =
    std::to_array<std::string_view>({"source", "target", "name", "number", "flag", "cell", "cells", "units",
                                     "breakdown", "amounts", "views", "numbers"});

/// Whether a field of this kind lies in one of `Event::numbers`.
constexpr bool is_numeric(EventField::Kind kind) {
  return kind == EventField::Kind::kNumber || kind == EventField::Kind::kFlag || kind == EventField::Kind::kCell;
}

struct Field {
  std::string_view name;
  EventField::Kind kind = EventField::Kind::kSource;
  std::uint8_t slot = 0;
  bool optional = false;
  /// The format that added it.
  int since = 0;
};

struct Type {
  std::string_view name;
  int since = 0;
  std::vector<Field> fields;

  /// The same fields, by how they are coded.
  std::vector<Field> units_and_lists;
  std::vector<Field> numbers;
  std::optional<Field> source;
  std::optional<Field> target;
  /// The kind of the field that `Event::details` holds.
  std::optional<EventField::Kind> list;
  /// Whether that is a list of names with amounts.
  bool has_steps = false;
  /// A bit for each slot that holds a number.
  std::uint8_t number_slots = 0;
  /// All ones for each slot that holds a name.
  std::array<std::uint32_t, std::tuple_size_v<decltype(Event::names)>> name_masks{};
};

/// A frozen description of events. A stored log starts with the number of the one that it was written with, and is
/// coded by that one alone.
struct Format {
  int number = 0;
  /// In the order of `EventType`, up to the last type that there was then.
  std::vector<Type> types;

  bool has(EventType type) const { return index_of(type) < types.size(); }
  bool has_levels_in_summary() const { return number >= 2; }
  bool has_cards() const { return number >= 2; }
};

/// Oldest first, from number 1.
std::span<const Format> formats();

}  // namespace riposte::stored
