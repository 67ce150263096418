#pragma once

#include <compare>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "service/spreadsheets/shape.hpp"

namespace riposte::tables {

struct Step {
  /// Its place in a list, when it is not a key.
  std::optional<std::size_t> index;
  std::string key;

  auto operator<=>(const Step&) const = default;
};

/// Where in a definition a column's values go.
struct Path {
  std::vector<Step> steps;
  Shape shape;
};

/// The heading for a whole definition, in sections such as `constants` where it need not be an object.
inline constexpr std::string_view kValueHeading = "value";

/// Reads a heading such as `Attributes.Max_HP`, with the names that `ruleset` declares. Throws Unreadable.
Path read_path(std::string_view heading, const Shape& entry, const Json& ruleset);

std::string heading_of(std::span<const Step> steps);
/// A JSON Pointer from the definition.
std::string pointer_of(std::span<const Step> steps);

}  // namespace riposte::tables
