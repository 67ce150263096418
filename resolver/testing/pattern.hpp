#pragma once

#include <string>

#include "resolver/json/input.hpp"

// What a test says of some JSON. An object gives some of its keys, a list all of its items, and `{"min", "max"}` a
// number's range.
namespace riposte::testing {

struct Range {
  Fixed min = -Fixed::max();
  Fixed max = Fixed::max();

  bool holds(Fixed number) const { return number >= min && number <= max; }
  std::string text() const;
};

/// A number, or an object with `min`, `max` or both.
Range read_range(const Input& input);

bool matches(const Json& pattern, const Json& actual);

/// The part of `actual` that the pattern speaks of, to show beside it.
Json part_like(const Json& pattern, const Json& actual);

}  // namespace riposte::testing
