#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "resolver/core/extensions.hpp"

namespace riposte {

/// A decimal number with six places. Its operators stick at the range's limit, silently.
struct Fixed {
  static constexpr std::int64_t kScale = 1'000'000;
  static constexpr std::int64_t kMaxWhole = 9'000'000'000'000;
  static constexpr std::int64_t kMaxMicros = kMaxWhole * kScale;

  std::int64_t micros = 0;

  static constexpr Fixed from_whole(std::int64_t whole) { return {whole * kScale}; }
  static constexpr Fixed from_bool(bool holds) { return {holds ? kScale : 0}; }
  static constexpr Fixed max() { return {kMaxMicros}; }

  /// Reads a decimal such as `-12.5` or `1e3`, times ten to the `shift`, rounded to the nearest sixth place.
  /// Empty when it is out of range.
  static std::optional<Fixed> parse(std::string_view decimal, int shift = 0);

  /// Cut toward zero.
  constexpr std::int64_t whole() const { return micros / kScale; }
  constexpr bool is_whole() const { return micros % kScale == 0; }
  constexpr explicit operator bool() const { return micros != 0; }
  constexpr auto operator<=>(const Fixed&) const = default;

  static constexpr std::size_t kMaxChars = 24;
  /// Writes the shortest exact decimal into `kMaxChars` bytes, and returns its end.
  char* write(char* out) const;
  std::string text() const;
};

inline constexpr Fixed kZero{};
inline constexpr Fixed kOne = Fixed::from_whole(1);

/// Arithmetic that remembers what went wrong, so that a formula can warn of it.
class Arithmetic {
 public:
  enum Trouble : std::uint8_t { kOverflow = 1, kDivisionByZero = 2, kNegativeRoot = 4, kBadExponent = 8 };

  constexpr unsigned troubles() const { return troubles_; }

  constexpr Fixed add(Fixed a, Fixed b) {
    std::int64_t sum = 0;
    if (rarely(sum_overflows(a.micros, b.micros, sum))) return stick(Int128{a.micros} + b.micros);
    return stick(sum);
  }
  constexpr Fixed subtract(Fixed a, Fixed b) { return add(a, {-b.micros}); }

  constexpr Fixed multiply(Fixed a, Fixed b) {
    std::int64_t product = 0;
    if (rarely(product_may_overflow(a.micros, b.micros, product)))
      return stick(Int128{a.micros} * b.micros / Fixed::kScale);
    return {product / Fixed::kScale};
  }

  constexpr Fixed times(Fixed a, std::int64_t count) {
    std::int64_t product = 0;
    if (rarely(product_may_overflow(a.micros, count, product))) return stick(Int128{a.micros} * count);
    return stick(product);
  }

  constexpr Fixed divide(Fixed a, Fixed b) {
    if (rarely(!b)) return fail(kDivisionByZero);
    std::int64_t scaled = 0;
    if (rarely(product_may_overflow(a.micros, Fixed::kScale, scaled)))
      return stick(Int128{a.micros} * Fixed::kScale / b.micros);
    return stick(scaled / b.micros);
  }

  Fixed modulo(Fixed a, Fixed b);
  Fixed power(Fixed base, Fixed exponent);
  Fixed square_root(Fixed a);

 private:
  template <class Integer>
  constexpr Fixed stick(Integer micros) {
    if (rarely(micros > Fixed::kMaxMicros) || rarely(micros < -Fixed::kMaxMicros)) {
      troubles_ |= kOverflow;
      return {micros > 0 ? Fixed::kMaxMicros : -Fixed::kMaxMicros};
    }
    return {static_cast<std::int64_t>(micros)};
  }
  constexpr Fixed fail(Trouble trouble) {
    troubles_ |= trouble;
    return kZero;
  }

  unsigned troubles_ = 0;
};

constexpr Fixed operator-(Fixed a) { return {-a.micros}; }
constexpr Fixed operator+(Fixed a, Fixed b) { return Arithmetic{}.add(a, b); }
constexpr Fixed operator-(Fixed a, Fixed b) { return Arithmetic{}.subtract(a, b); }
constexpr Fixed operator*(Fixed a, Fixed b) { return Arithmetic{}.multiply(a, b); }
constexpr Fixed operator/(Fixed a, Fixed b) { return Arithmetic{}.divide(a, b); }
constexpr Fixed& operator+=(Fixed& a, Fixed b) { return a = a + b; }
constexpr Fixed& operator-=(Fixed& a, Fixed b) { return a = a - b; }

constexpr std::int64_t whole_floor(Fixed a) {
  return (a.micros - (a.micros < 0 ? Fixed::kScale - 1 : 0)) / Fixed::kScale;
}
constexpr Fixed floor(Fixed a) { return Fixed::from_whole(whole_floor(a)); }

/// The whole part of a quotient of two numbers that are not negative. Unsigned, that takes half the instructions.
constexpr Fixed whole_quotient(std::int64_t dividend, std::int64_t divisor) {
  return Fixed::from_whole(
      static_cast<std::int64_t>(static_cast<std::uint64_t>(dividend) / static_cast<std::uint64_t>(divisor)));
}

constexpr Fixed ceil(Fixed a) { return -floor(-a); }
constexpr Fixed abs(Fixed a) { return a < kZero ? -a : a; }

/// To the nearest whole number, halves away from zero.
constexpr Fixed round(Fixed a) {
  constexpr std::int64_t kHalf = Fixed::kScale / 2;
  return a.micros >= 0 ? whole_quotient(a.micros + kHalf, Fixed::kScale)
                       : -whole_quotient(kHalf - a.micros, Fixed::kScale);
}

/// `low` wins when the bounds cross.
constexpr Fixed clamp(Fixed a, Fixed low, Fixed high) { return std::max(low, std::min(a, high)); }

/// One spelling for each value: no exponent (unless it is huge), no needless zeros.
std::string plain_decimal(std::string_view decimal, int shift = 0);

}  // namespace riposte
