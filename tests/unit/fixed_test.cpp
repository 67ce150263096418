#include "resolver/core/fixed.hpp"

#include "resolver/core/dice.hpp"
#include "tests/support/catch.hpp"

namespace riposte {
namespace {

std::string parsed(std::string_view decimal, int shift = 0) {
  const auto number = Fixed::parse(decimal, shift);
  return number ? number->text() : "out of range";
}

Fixed fixed(std::string_view decimal) { return Fixed::parse(decimal).value(); }

/// A number of any size in range, and either sign.
Fixed any_number(Dice& dice) {
  const std::int64_t size = dice.below(Fixed::kMaxMicros + 1);
  const std::int64_t micros = size >> dice.below(63);
  return {dice.below(2) == 0 ? micros : -micros};
}

std::int64_t stuck(Int128 micros) {
  return static_cast<std::int64_t>(std::clamp<Int128>(micros, -Fixed::kMaxMicros, Fixed::kMaxMicros));
}

TEST_CASE("a decimal is read exactly, and written in its shortest form") {
  CHECK(parsed("0") == "0");
  CHECK(parsed("-0.0") == "0");
  CHECK(parsed("12.500") == "12.5");
  CHECK(parsed("-0.000001") == "-0.000001");
  CHECK(parsed("1.5E+3") == "1500");
  CHECK(parsed("15e-1") == "1.5");
  CHECK(parsed("8999999999999.999999") == "8999999999999.999999");
  CHECK(parsed("30", -2) == "0.3");
}

TEST_CASE("further places round to the nearest, halves away from zero") {
  CHECK(parsed("0.30000000000000004") == "0.3");
  CHECK(parsed("0.0000005") == "0.000001");
  CHECK(parsed("-0.0000005") == "-0.000001");
  CHECK(parsed("0.00000049999") == "0");
  CHECK(parsed("1e-99999999999999999999") == "0");
}

TEST_CASE("a decimal past the range is not read") {
  CHECK(parsed("-9000000000000") == "-9000000000000");
  CHECK(parsed("9000000000000.000001") == "out of range");
  CHECK(parsed("18446744073709551617") == "out of range");
  CHECK(parsed("1e99999999999999999999") == "out of range");
}

TEST_CASE("any number reads back from its text") {
  Dice dice{1};
  for (int i = 0; i < 5'000; ++i) {
    const Fixed number = any_number(dice);
    REQUIRE(fixed(number.text()).micros == number.micros);
  }
}

TEST_CASE("the 64-bit paths agree with plain 128-bit arithmetic") {
  Dice dice{2};
  for (int i = 0; i < 20'000; ++i) {
    const Fixed a = any_number(dice);
    const Fixed b = any_number(dice);
    CAPTURE(a.micros, b.micros);
    REQUIRE((a + b).micros == stuck(Int128{a.micros} + b.micros));
    REQUIRE((a - b).micros == stuck(Int128{a.micros} - b.micros));
    REQUIRE((a * b).micros == stuck(Int128{a.micros} * b.micros / Fixed::kScale));
    REQUIRE((a / b).micros == (b ? stuck(Int128{a.micros} * Fixed::kScale / b.micros) : 0));
  }
}

TEST_CASE("a square root is the largest number whose square fits") {
  Dice dice{3};
  for (int i = 0; i < 2'000; ++i) {
    const Fixed square = i == 0 ? Fixed::max() : abs(any_number(dice));
    const Int128 root = Arithmetic{}.square_root(square).micros;
    const Int128 scaled = Int128{square.micros} * Fixed::kScale;
    CAPTURE(square.micros);
    REQUIRE((root * root <= scaled && (root + 1) * (root + 1) > scaled));
  }
}

TEST_CASE("arithmetic remembers each kind of trouble") {
  Arithmetic math;
  math.add(Fixed::max(), kZero);
  CHECK(math.troubles() == 0);
  math.add(Fixed::max(), Fixed::max());
  CHECK(math.troubles() == Arithmetic::kOverflow);
  math.modulo(kOne, kZero);
  math.square_root(-kOne);
  math.power(kOne, fixed("65"));
  CHECK(math.troubles() ==
        (Arithmetic::kOverflow | Arithmetic::kDivisionByZero | Arithmetic::kNegativeRoot | Arithmetic::kBadExponent));
}

TEST_CASE("rounding stays in range at the limits") {
  CHECK(round(fixed("8999999999999.5")).text() == "9000000000000");
  CHECK(floor(fixed("-8999999999999.5")).text() == "-9000000000000");
  CHECK(ceil(Fixed::max()).text() == "9000000000000");
}

}  // namespace
}  // namespace riposte
