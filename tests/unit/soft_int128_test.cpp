#include "resolver/core/soft_int128.hpp"

#include "resolver/core/dice.hpp"
#include "tests/support/catch.hpp"

namespace riposte {
namespace {

__extension__ using Native = __int128;

SoftInt128 soft(Native value) {
  return (SoftInt128{static_cast<std::int64_t>(value >> 64)} << 64U) + static_cast<std::uint64_t>(value);
}

/// Of up to `bits` bits and either sign, and often at or beside a power of two, where carries go wrong.
Native draw_native(Dice& dice, int bits) {
  const std::int64_t width = dice.below(bits + 1);
  const Native power = Native{1} << width;
  const Native any = (Native{dice.next() >> 1U} << 64 | dice.next()) & (power - 1);
  const Native size = dice.below(3) == 0 ? power + dice.below(3) - 1 : any;
  return dice.below(2) == 0 ? size : -size;
}

}  // namespace

TEST_CASE("the standard C++ integer of 128 bits agrees with the compiler's") {
  Dice dice{1};
  for (int i = 0; i < 20'000; ++i) {
    const Native a = draw_native(dice, 125);
    const Native b = draw_native(dice, 125);
    const int bits = static_cast<int>(dice.below(126));
    const Native wide = draw_native(dice, bits);
    const Native narrow = draw_native(dice, 125 - bits);
    CAPTURE(i);
    REQUIRE((soft(a) + soft(b) == soft(a + b)));
    REQUIRE((soft(a) - soft(b) == soft(a - b)));
    REQUIRE((soft(wide) * soft(narrow) == soft(wide * narrow)));
    REQUIRE((b == 0 || (soft(a) / soft(b) == soft(a / b) && soft(a) % soft(b) == soft(a % b))));
    REQUIRE(((soft(a) >> bits) == soft(a >> bits)));
    REQUIRE(((soft(narrow) << bits) == soft(narrow << bits)));
    REQUIRE((soft(a) < soft(b)) == (a < b));
    REQUIRE((soft(a) == soft(b)) == (a == b));
    REQUIRE(static_cast<std::int64_t>(soft(a)) == static_cast<std::int64_t>(a));
    REQUIRE(static_cast<double>(soft(a)) == static_cast<double>(a));
  }
}

}  // namespace riposte
