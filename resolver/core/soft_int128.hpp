#pragma once

#include <bit>
#include <compare>
#include <concepts>
#include <cstdint>

namespace riposte {

/// A signed integer of 128 bits in standard C++, for compilers that have none. It wraps around, and divides toward 0.
class SoftInt128 {
 public:
  constexpr SoftInt128() = default;
  template <std::signed_integral Integer>
  constexpr SoftInt128(Integer value) : high_(value < 0 ? -1 : 0), low_(static_cast<std::uint64_t>(value)) {}
  template <std::unsigned_integral Integer>
  constexpr SoftInt128(Integer value) : low_(value) {}

  constexpr explicit operator bool() const { return *this != 0; }
  template <std::integral Integer>
  constexpr explicit operator Integer() const {
    return static_cast<Integer>(low_);
  }
  constexpr explicit operator double() const {
    const SoftInt128 size = magnitude();
    const int excess = size.high_ != 0 ? size.width() - 64 : 0;
    const SoftInt128 top = size >> excess;
    // The lowest bit stands for all that are cut off, so that the one rounding goes the right way.
    const std::uint64_t kept = top.low_ | ((top << excess) != size ? 1U : 0U);
    const double value = static_cast<double>(kept) * static_cast<double>(std::uint64_t{1} << excess);
    return high_ < 0 ? -value : value;
  }

  friend constexpr auto operator<=>(const SoftInt128&, const SoftInt128&) = default;

  friend constexpr SoftInt128 operator+(SoftInt128 a, SoftInt128 b) {
    const std::uint64_t low = a.low_ + b.low_;
    return {a.high() + b.high() + (low < a.low_ ? 1 : 0), low};
  }
  friend constexpr SoftInt128 operator-(SoftInt128 a, SoftInt128 b) {
    return {a.high() - b.high() - (a.low_ < b.low_ ? 1 : 0), a.low_ - b.low_};
  }
  constexpr SoftInt128 operator-() const { return SoftInt128{} - *this; }

  friend constexpr SoftInt128 operator*(SoftInt128 a, SoftInt128 b) {
    constexpr std::uint64_t kHalf = 0xffff'ffffU;
    const std::uint64_t first = (a.low_ >> 32U) * (b.low_ & kHalf) + ((a.low_ & kHalf) * (b.low_ & kHalf) >> 32U);
    const std::uint64_t second = (a.low_ & kHalf) * (b.low_ >> 32U) + (first & kHalf);
    const std::uint64_t carried = (a.low_ >> 32U) * (b.low_ >> 32U) + (first >> 32U) + (second >> 32U);
    return {carried + a.high() * b.low_ + a.low_ * b.high(), a.low_ * b.low_};
  }

  friend constexpr SoftInt128 operator/(SoftInt128 a, SoftInt128 b) {
    const SoftInt128 quotient = divide_magnitudes(a.magnitude(), b.magnitude());
    return (a.high_ < 0) != (b.high_ < 0) ? -quotient : quotient;
  }
  friend constexpr SoftInt128 operator%(SoftInt128 a, SoftInt128 b) { return a - a / b * b; }

  friend constexpr SoftInt128 operator<<(SoftInt128 a, unsigned bits) {
    if (bits >= 64) return {a.low_ << (bits - 64), 0};
    return {a.high() << bits | a.low_ >> 1U >> (63 - bits), a.low_ << bits};
  }
  friend constexpr SoftInt128 operator>>(SoftInt128 a, unsigned bits) {
    if (bits >= 64) return a.high_ >> (bits - 64);
    return {static_cast<std::uint64_t>(a.high_ >> bits), a.low_ >> bits | a.high() << 1U << (63 - bits)};
  }

  constexpr SoftInt128& operator+=(SoftInt128 other) { return *this = *this + other; }
  constexpr SoftInt128& operator-=(SoftInt128 other) { return *this = *this - other; }
  constexpr SoftInt128& operator*=(SoftInt128 other) { return *this = *this * other; }
  constexpr SoftInt128& operator/=(SoftInt128 other) { return *this = *this / other; }
  constexpr SoftInt128& operator++() { return *this += 1; }

 private:
  constexpr SoftInt128(std::uint64_t high, std::uint64_t low) : high_(static_cast<std::int64_t>(high)), low_(low) {}

  constexpr std::uint64_t high() const { return static_cast<std::uint64_t>(high_); }
  /// The least number has none, and no caller comes near it.
  constexpr SoftInt128 magnitude() const { return high_ < 0 ? -*this : *this; }
  constexpr int width() const { return high_ != 0 ? 128 - std::countl_zero(high()) : 64 - std::countl_zero(low_); }

  static constexpr SoftInt128 divide_magnitudes(SoftInt128 rest, SoftInt128 divisor) {
    if (rest.high_ == 0 && divisor.high_ == 0) return rest.low_ / divisor.low_;
    SoftInt128 quotient;
    for (int bit = rest.width() - divisor.width(); bit >= 0; --bit) {
      quotient = quotient << 1U;
      if (rest < divisor << bit) continue;
      rest -= divisor << bit;
      quotient.low_ |= 1U;
    }
    return quotient;
  }

  // In this order, so that comparing the members compares the numbers.
  std::int64_t high_ = 0;
  std::uint64_t low_ = 0;
};

}  // namespace riposte
