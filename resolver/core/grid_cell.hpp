#pragma once

#include <cstdint>
#include <cstdlib>

#include "resolver/core/fixed.hpp"

namespace riposte {

/// A cell of the grid, from 0 at the top left. By default, nowhere.
struct GridCell {
  std::int16_t x = -1;
  std::int16_t y = -1;

  static constexpr GridCell at(std::int64_t column, std::int64_t row) {
    return {static_cast<std::int16_t>(column), static_cast<std::int16_t>(row)};
  }

  constexpr explicit operator bool() const { return x >= 0; }
  constexpr bool operator==(const GridCell&) const = default;
  constexpr GridCell operator+(GridCell step) const { return at(x + step.x, y + step.y); }

  /// As one number of an event, which is 0 for nowhere.
  constexpr Fixed packed() const { return *this ? Fixed::from_whole(y * kStride + x + 1) : kZero; }
  static constexpr GridCell unpack(Fixed number) {
    return number > kZero ? at((number.whole() - 1) % kStride, (number.whole() - 1) / kStride) : GridCell{};
  }

 private:
  static constexpr int kStride = 256;
};

/// Along rows and columns, walls aside.
inline int steps_apart(GridCell a, GridCell b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }
/// The same, or 0 when either is nowhere.
inline int distance(GridCell a, GridCell b) { return a && b ? steps_apart(a, b) : 0; }

}  // namespace riposte
