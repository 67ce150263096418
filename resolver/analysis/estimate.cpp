#include "resolver/analysis/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace riposte {
namespace {

Estimate mean_of_changes(std::int64_t sum, std::int64_t squares, std::int64_t trials, double most) {
  if (trials == 0) return {.value = std::numeric_limits<double>::quiet_NaN(), .low = -most, .high = most};
  // Half a trial is added to each of the four kinds of pair.
  const auto n = static_cast<double>(trials + 2);
  const auto net = static_cast<double>(sum);
  const double reach = kZ95 * std::sqrt(static_cast<double>(squares + 1) - net * net / n) / n;
  const double value = net / static_cast<double>(trials);
  return {value, std::clamp(net / n - reach, -most, value), std::clamp(net / n + reach, value, most)};
}

}  // namespace

Estimate wilson(std::int64_t successes, std::int64_t trials) {
  if (trials == 0) return {.value = std::numeric_limits<double>::quiet_NaN(), .low = 0, .high = 1};
  const auto n = static_cast<double>(trials);
  const double share = static_cast<double>(successes) / n;
  const double pull = kZ95 * kZ95 / n;
  const double centre = (share + pull / 2) / (1 + pull);
  const double reach = kZ95 * std::sqrt((share * (1 - share) + pull / 4) / n) / (1 + pull);
  // Rounding would otherwise leave the ends a hair from 0 and 1.
  return {.value = share, .low = successes == 0 ? 0 : centre - reach, .high = successes == trials ? 1 : centre + reach};
}

Estimate paired_difference(std::int64_t gained, std::int64_t lost, std::int64_t trials) {
  return mean_of_changes(gained - lost, gained + lost, trials, 1);
}

Estimate paired_interaction(std::int64_t sum, std::int64_t squares, std::int64_t trials) {
  return mean_of_changes(sum, squares, trials, 2);
}

Estimate independent_difference(const Estimate& share, const Estimate& other) {
  const double value = share.value - other.value;
  if (std::isnan(value)) return {.value = value, .low = -1, .high = 1};
  return {value, value - std::hypot(share.value - share.low, other.high - other.value),
          value + std::hypot(share.high - share.value, other.value - other.low)};
}

void write_estimate(JsonWriter& out, const Estimate& estimate) {
  out.begin_object().member("value", estimate.value).member("low", estimate.low).member("high", estimate.high);
  out.end_object();
}

}  // namespace riposte
