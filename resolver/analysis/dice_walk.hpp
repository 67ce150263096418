#pragma once

#include <vector>

#include "resolver/core/dice.hpp"

namespace riposte {

/// Dice that go through every way in which a step's rolls can fall, one way in each play of it.
class DiceWalk final : public DiceSource {
 public:
  /// That of the play that has just ended.
  double probability() const;
  /// Moves on to the next way. False after the last.
  bool advance();
  /// There are at least so many ways after this one.
  std::int64_t least_to_come() const;
  /// A roll that the engine took back came again as another kind of roll. The real dice tie the two together in a way
  /// that these can't.
  bool has_failed() const { return has_failed_; }

  /// Only the rewards draw a bare word.
  std::uint64_t next() override { return 0; }
  void seek(std::uint64_t rolls) override { place_ = rolls; }
  void weigh(std::int64_t weight) override { weights_.push_back(weight); }
  std::int64_t below(std::int64_t count) override;
  std::int64_t offset_from(std::int64_t /*least*/, std::int64_t count) override { return below(count); }
  bool chance(Fixed probability) override;

 private:
  /// A roll of a number below `count`. With no weights, each number is a way of its own.
  struct Roll {
    std::int64_t count = 0;
    std::vector<std::int64_t> weights;
    std::int64_t way = 0;

    std::int64_t ways() const { return weights.empty() ? count : std::ssize(weights); }
  };

  std::vector<Roll> rolls_;
  std::size_t place_ = 0;
  /// For the roll that comes next.
  std::vector<std::int64_t> weights_;
  bool has_failed_ = false;
};

}  // namespace riposte
