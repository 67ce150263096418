#pragma once

#include <cstdint>
#include <optional>

#include "resolver/state/battle.hpp"

namespace riposte {

/// Plays one setup again and again, from a prepared copy and in the same memory. Use one for each thread.
class Rerunner {
 public:
  /// The setup must outlive it.
  explicit Rerunner(const Setup& setup);

  /// The finished battle, good until the next call. Its log may lack `round_start`, `declare`, `turn_end` and
  /// `round_end`.
  Battle& run(std::uint64_t seed) { return run(Dice{seed}); }
  Battle& run(const Dice& dice);

 private:
  Battle battle_;
  /// Without its views, which stay in `battle_`. Nothing when setting up rolls dice.
  std::optional<Battle> prepared_;
};

}  // namespace riposte
