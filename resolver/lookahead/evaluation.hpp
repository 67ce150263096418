#pragma once

#include <array>

#include "resolver/state/battle.hpp"

namespace riposte {

/// How well a playout has gone for a side, under any rules: by who has won, and by the life that each side has left.
class Evaluation {
 public:
  /// Playouts start from this battle.
  Evaluation(const Battle& start, Side side);

  /// Higher is better. Only its differences between playouts mean anything.
  std::int64_t of(const Battle& playout) const;

 private:
  Side side_;
  std::size_t units_at_start_;
  std::int32_t round_at_start_;
  /// By side: the millionths of HP that count as one point.
  std::array<std::int64_t, 2> point_{};
};

}  // namespace riposte
