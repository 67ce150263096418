#include "service/base/wilson.hpp"

#include <cmath>
#include <limits>

namespace riposte {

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

void write_estimate(JsonWriter& out, const Estimate& estimate) {
  out.begin_object().member("value", estimate.value).member("low", estimate.low).member("high", estimate.high);
  out.end_object();
}

}  // namespace riposte
