#include "resolver/analysis/dice_walk.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace riposte {

double DiceWalk::probability() const {
  double product = 1;
  for (const Roll& roll : rolls_)
    product *= static_cast<double>(roll.weights.empty() ? 1 : roll.weights[roll.way]) / static_cast<double>(roll.count);
  return product;
}

bool DiceWalk::advance() {
  while (!rolls_.empty() && ++rolls_.back().way == rolls_.back().ways()) rolls_.pop_back();
  return !rolls_.empty();
}

std::int64_t DiceWalk::least_to_come() const {
  constexpr std::int64_t kCountless = std::int64_t{1} << 32U;
  std::int64_t ways = 0;
  for (const Roll& roll : rolls_) ways += std::min(roll.ways() - roll.way - 1, kCountless);
  return ways;
}

std::int64_t DiceWalk::below(std::int64_t count) {
  std::vector<std::int64_t> weights = std::exchange(weights_, {});
  // A sum of weights sticks at the greatest number.
  if (count >= Fixed::kMaxMicros) weights.clear();
  if (place_ >= rolls_.size()) rolls_.push_back({count, weights});
  const Roll& roll = rolls_[place_];
  if (roll.count != count || roll.weights != weights) {
    has_failed_ = true;
    return 0;
  }
  return weights.empty() ? roll.way : std::accumulate(weights.begin(), weights.begin() + roll.way, std::int64_t{0});
}

bool DiceWalk::chance(Fixed probability) {
  weights_ = {probability.micros, Fixed::kScale - probability.micros};
  return below(Fixed::kScale) == 0;
}

}  // namespace riposte
