#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "service/spreadsheets/shape.hpp"

namespace riposte::tables {

/// The index of an item that a table adds to a list.
inline constexpr std::size_t kNewItem = std::numeric_limits<std::size_t>::max();

struct Step {
  /// Its place in a list, when it is not a key.
  std::optional<std::size_t> index;
  /// What tells new items apart, and orders them.
  std::array<std::uint32_t, 4> order{};
  std::string key;

  auto operator<=>(const Step&) const = default;
};

/// Where in a definition a column's values go.
struct Path {
  std::vector<Step> steps;
  Shape shape;

  /// Goes on to a key or an index as it was typed, with the names that `ruleset` declares. Throws Unreadable.
  void add(std::string_view typed, const Json& ruleset);
  /// Goes on to a new item of this list. Throws Unreadable.
  void add_item();
};

inline constexpr std::size_t kMostSteps = 32;
/// How a path says "a new item".
inline constexpr std::string_view kItemMark = "[]";

/// The heading for a whole definition, in sections such as `constants` where it need not be an object.
inline constexpr std::string_view kValueHeading = "value";

std::string heading_of(std::span<const Step> steps);
/// A JSON Pointer from the definition.
std::string pointer_of(std::span<const Step> steps);

}  // namespace riposte::tables
