#pragma once

#include <cstdint>

#include "resolver/json/writer.hpp"

namespace riposte {

/// The normal quantile of a two-sided 95% interval.
inline constexpr double kZ95 = 1.959963984540054;

/// A measured value and its 95% interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;

  double half_width() const { return (high - low) / 2; }
};

/// The share of successes, with Wilson's score interval. With no trials it is NaN, between 0 and 1.
Estimate wilson(std::int64_t successes, std::int64_t trials);

/// The change in a share when each trial is made twice, with Agresti and Min's interval. `gained` trials succeeded only
/// the second time, and `lost` only the first. With no trials it is NaN, between -1 and 1.
Estimate paired_difference(std::int64_t gained, std::int64_t lost, std::int64_t trials);

/// The same for a difference of two such changes, which is from -2 to 2 in each trial. It takes the sum of those, and
/// of their squares.
Estimate paired_interaction(std::int64_t sum, std::int64_t squares, std::int64_t trials);

/// One share less another that was measured apart from it, with Newcombe's interval.
Estimate independent_difference(const Estimate& share, const Estimate& other);

/// Writes `{"value", "low", "high"}`. NaN is written as null.
void write_estimate(JsonWriter& out, const Estimate& estimate);

}  // namespace riposte
