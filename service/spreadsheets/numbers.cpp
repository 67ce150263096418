#include "service/spreadsheets/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "resolver/core/fixed.hpp"
#include "service/spreadsheets/sheet.hpp"

namespace riposte::tables {
namespace {

bool only_digits(std::string_view text) { return text.find_first_not_of("0123456789") == std::string_view::npos; }

bool take_prefix(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  if (found) text.remove_prefix(prefix.size());
  return found;
}

/// The digits of `1200`, or of `1,200` with any one separator of thousands.
std::optional<std::string> ungrouped(std::string_view whole) {
  static constexpr auto kSeparators =
      std::to_array<std::string_view>({",", ".", " ", "'", "\u2019", "\u00A0", "\u202F", "\u2009"});
  if (only_digits(whole)) return std::string(whole);
  std::string digits{whole.substr(0, whole.find_first_not_of("0123456789"))};
  if (digits.empty() || digits.size() > 3 || digits.front() == '0') return std::nullopt;
  whole.remove_prefix(digits.size());
  const auto* separator = std::ranges::find_if(kSeparators, [&](auto known) { return whole.starts_with(known); });
  for (; !whole.empty(); whole.remove_prefix(3)) {
    if (separator == kSeparators.end() || !take_prefix(whole, *separator) || whole.size() < 3) return std::nullopt;
    digits += whole.substr(0, 3);
  }
  return only_digits(digits) ? std::optional{digits} : std::nullopt;
}

}  // namespace

std::optional<TypedNumber> read_number(std::string_view text) {
  const int shift = text.ends_with('%') ? -2 : 0;
  if (shift != 0) text = without_blanks(text.substr(0, text.size() - 1));
  const std::string sign = take_prefix(text, "-") || take_prefix(text, "\u2212") ? "-" : "";
  if (sign.empty()) take_prefix(text, "+");

  const std::string_view exponent = text.substr(std::min(text.find_first_of("eE"), text.size()));
  text.remove_suffix(exponent.size());
  if (!exponent.empty()) {
    std::string_view power = exponent.substr(1);
    if (!take_prefix(power, "+")) take_prefix(power, "-");
    if (power.empty() || !only_digits(power)) return std::nullopt;
  }

  // The last mark is the decimal one, unless it occurs twice.
  std::size_t point = text.find_last_of(".,");
  if (point != std::string_view::npos && text.find(text[point]) != point) point = std::string_view::npos;
  const std::string_view fraction = point == std::string_view::npos ? "" : text.substr(point + 1);
  const auto whole = ungrouped(text.substr(0, point));
  if (!whole || !only_digits(fraction) || (whole->empty() && fraction.empty())) return std::nullopt;

  TypedNumber number{.value = plain_decimal(sign + *whole + "." + std::string(fraction).append(exponent), shift)};
  if (point == std::string_view::npos) return number;
  number.mark = text[point];
  // No program ends its noise with a 0, so that is how a table says that every digit is meant.
  if (!fraction.ends_with('0')) number.value = without_noise(std::move(number.value));
  if (const auto grouped = exponent.empty() ? ungrouped(text) : std::nullopt) {
    number.as_thousands = plain_decimal(sign + *grouped, shift);
  }
  return number;
}

std::string without_point_zero(std::string_view text) {
  const bool is_whole = text.size() > 2 && text.ends_with(".0") && only_digits(text.substr(0, text.size() - 2));
  return std::string(is_whole ? text.substr(0, text.size() - 2) : text);
}

double double_of(std::string_view decimal) {
  double value = 0;
  std::from_chars(decimal.begin(), decimal.end(), value);
  return value;
}

std::string decimal_of(double value) { return plain_decimal(fmt::format("{:.15g}", value)); }

std::string without_noise(std::string decimal) {
  constexpr std::size_t kFewestDigits = 12;
  constexpr std::size_t kPlacesKept = 6;
  const std::size_t point = decimal.find('.');
  if (point == std::string::npos || decimal.size() < point + kPlacesKept + 2) return decimal;
  const std::size_t first = decimal.find_first_of("123456789");
  const std::size_t digits = decimal.size() - first - (first < point ? 1 : 0);
  const auto rounded = digits >= kFewestDigits ? Fixed::parse(decimal) : std::nullopt;
  if (!rounded) return decimal;
  const double value = double_of(decimal);
  const bool is_near = std::abs(value - double_of(rounded->text())) < std::max(1e-9, std::abs(value) * 1e-13);
  return is_near ? rounded->text() : decimal;
}

}  // namespace riposte::tables
