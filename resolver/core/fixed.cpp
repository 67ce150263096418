#include "resolver/core/fixed.hpp"

#include <array>

#include "resolver/core/digits.hpp"

namespace riposte {
namespace {

/// sign × 0.digits × 10^point, with no zero at either end of `digits`.
struct Decimal {
  bool negative = false;
  std::string digits;
  std::int64_t point = 0;
};

std::int64_t read_exponent(std::string_view text) {
  constexpr std::int64_t kBeyondAnyUse = 1'000'000'000;
  std::int64_t exponent = 0;
  for (const char c : text) {
    if (c >= '0' && c <= '9') exponent = std::min(exponent * 10 + (c - '0'), kBeyondAnyUse);
  }
  return text.starts_with('-') ? -exponent : exponent;
}

Decimal split(std::string_view text, int shift) {
  Decimal decimal{.negative = text.starts_with('-'), .point = shift};
  if (decimal.negative) text.remove_prefix(1);
  if (const auto e = text.find_first_of("eE"); e != std::string_view::npos) {
    decimal.point += read_exponent(text.substr(e + 1));
    text = text.substr(0, e);
  }
  decimal.point += static_cast<std::int64_t>(std::min(text.find('.'), text.size()));
  for (const char c : text) {
    if (c == '0' && decimal.digits.empty()) {
      --decimal.point;
    } else if (c != '.') {
      decimal.digits += c;
    }
  }
  decimal.digits.erase(decimal.digits.find_last_not_of('0') + 1);
  return decimal.digits.empty() ? Decimal{} : decimal;
}

}  // namespace

std::string plain_decimal(std::string_view decimal, int shift) {
  constexpr std::int64_t kMostZeros = 30;
  auto [negative, digits, point] = split(decimal, shift);
  const auto length = static_cast<std::int64_t>(digits.size());
  if (digits.empty()) return "0";
  if (point < -kMostZeros || point > length + kMostZeros) {
    digits += "e" + std::to_string(point - length);
  } else if (point <= 0) {
    digits.insert(0, "0." + std::string(-point, '0'));
  } else if (point >= length) {
    digits.append(point - length, '0');
  } else {
    digits.insert(point, 1, '.');
  }
  return negative ? "-" + digits : digits;
}

std::optional<Fixed> Fixed::parse(std::string_view decimal, int shift) {
  constexpr int kPlaces = 6;
  constexpr int kMostDigits = 19;
  const auto [negative, digits, point] = split(decimal, shift + kPlaces);
  if (point > kMostDigits) return std::nullopt;
  const auto digit = [&text = digits](std::int64_t i) {
    return i >= 0 && static_cast<std::size_t>(i) < text.size() ? text[i] - '0' : 0;
  };
  Int128 value = 0;
  for (std::int64_t i = 0; i < point; ++i) value = value * 10 + digit(i);
  if (digit(point) >= 5) ++value;
  if (value > kMaxMicros) return std::nullopt;
  return Fixed{static_cast<std::int64_t>(negative ? -value : value)};
}

char* write_large_whole(char* out, std::uint64_t number) {
  return write_three_digits(write_whole(out, number / 1'000), number % 1'000);
}

char* Fixed::write(char* out) const {
  *out = '-';
  out += micros < 0 ? 1 : 0;
  const auto size = micros < 0 ? 0 - static_cast<std::uint64_t>(micros) : static_cast<std::uint64_t>(micros);
  out = write_whole(out, size / kScale);
  if (const std::uint64_t fraction = size % kScale; fraction != 0) {
    *out++ = '.';
    const bool has_six = fraction % 1'000 != 0;
    if (has_six) out = write_three_digits(out, fraction / 1'000);
    const std::uint64_t last = has_six ? fraction % 1'000 : fraction / 1'000;
    out = write_three_digits(out, last) - int{last % 10 == 0} - int{last % 100 == 0};
  }
  return out;
}

std::string Fixed::text() const {
  std::array<char, kMaxChars> buffer{};
  return {buffer.data(), write(buffer.data())};
}

Fixed Arithmetic::modulo(Fixed a, Fixed b) {
  if (!b) return fail(kDivisionByZero);
  const std::int64_t rest = a.micros % b.micros;
  return {rest != 0 && (rest < 0) != (b.micros < 0) ? rest + b.micros : rest};
}

Fixed Arithmetic::power(Fixed base, Fixed exponent) {
  constexpr std::int64_t kLargestExponent = 64;
  const std::int64_t times = exponent.whole();
  if (times < 0 || times > kLargestExponent) return fail(kBadExponent);
  Fixed result = kOne;
  for (std::int64_t i = 0; i < times; ++i) result = multiply(result, base);
  return result;
}

Fixed Arithmetic::square_root(Fixed a) {
  if (a < kZero) return fail(kNegativeRoot);
  const Int128 square = Int128{a.micros} * Fixed::kScale;
  std::int64_t root = 0;
  for (std::int64_t bit = std::int64_t{1} << 41; bit != 0; bit >>= 1) {
    if (Int128{root | bit} * (root | bit) <= square) root |= bit;
  }
  return {root};
}

}  // namespace riposte
