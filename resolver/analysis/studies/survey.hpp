#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "resolver/analysis/studies/pool.hpp"

namespace riposte::study {

struct Lift {
  std::size_t place = 0;
  /// The win rate of the teams that have it, less that of the rest.
  Estimate lift;
};

using Pair = std::pair<std::uint16_t, std::uint16_t>;

/// One battle each for many teams, drawn at random. So every battle is a fair sample, however many teams there are.
class Survey {
 public:
  Survey(const Pool& pool, Racer& racer, std::int64_t battles);

  /// Best first. Of a card's copies, only the first is listed.
  std::vector<Lift> lifts() const;
  /// Up to `most` that seem to add more together than apart, the surest first. Some will only have been lucky.
  std::vector<Pair> likely_pairs(std::size_t most) const;
  /// The first `most` that won.
  std::vector<Team> winners(std::size_t most) const;

 private:
  /// A bit for each battle.
  using Bits = std::vector<std::uint64_t>;

  struct Count {
    std::int64_t wins = 0;
    std::int64_t battles = 0;

    Count operator-(const Count& part) const { return {wins - part.wins, battles - part.battles}; }
    Estimate win_rate() const { return wilson(wins, battles); }
  };

  Team team_in(std::int64_t run) const;
  /// The battles of the teams that have both.
  Count count_with(std::size_t one, std::size_t other) const;

  const Pool& pool_;
  std::uint64_t teams_seed_;
  Candidate played_;
  Count all_;
  Bits wins_;
  /// By place in the pool.
  std::vector<Bits> picked_;
};

}  // namespace riposte::study
