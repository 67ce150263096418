#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "resolver/state/battle.hpp"

namespace riposte {

/// Plays one setup again and again, each time from a fork of its start and in the same memory, and adds the runs up.
/// Use one for each thread.
class Rerunner {
 public:
  using Player = std::function<void(Battle&)>;

  /// The setup must outlive it. With a `player`, that takes each battle to its end, in place of auto-play.
  explicit Rerunner(const Setup& setup, Player player = {});

  /// The finished battle, good until the next call. Its sink has only the events that the battle itself could read.
  Battle& run(std::uint64_t seed) { return run(Dice{seed}); }
  Battle& run(const Dice& dice);

  const simulation::Statistics& statistics() const { return statistics_; }

 private:
  Player player_;
  Battle battle_;
  /// Both are empty when setting up rolls dice.
  std::optional<Battle> start_;
  std::optional<Specialisations> specialisations_;
  std::int64_t runs_ = 0;
  simulation::Statistics statistics_;
};

}  // namespace riposte
