#include "resolver/core/dice.hpp"

#include <vector>

#include "tests/support/catch.hpp"

namespace riposte {
namespace {

using Words = std::vector<std::uint64_t>;

/// Gives one word for ever, and counts how often it is asked.
struct LoadedDie : DiceSource {
  explicit LoadedDie(std::uint64_t always) : word(always) {}
  std::uint64_t next() override {
    ++draws;
    return word;
  }

  std::uint64_t word;
  int draws = 0;
};

constexpr std::uint64_t kHalf = std::uint64_t{1} << 63U;

TEST_CASE("SplitMix64 gives its published vector") {
  std::uint64_t state = 1234567;
  for (const std::uint64_t expected : Words{6457827717110365317U, 3203168211198807973U, 9817491932198370423U,
                                            4593380528125082431U, 16408922859458223821U}) {
    CHECK(split_mix(state) == expected);
  }
}

TEST_CASE("xoshiro256** gives its published vector") {
  Dice dice{Dice::State{1, 2, 3, 4}};
  for (const std::uint64_t expected :
       Words{11520U, 0U, 1509978240U, 1215971899390074240U, 1216172134540287360U, 607988272756665600U,
             16172922978634559625U, 8476171486693032832U, 10595114339597558777U, 2904607092377533576U}) {
    CHECK(dice.next() == expected);
  }
}

TEST_CASE("a seed fills the state with four words of SplitMix64") {
  Dice seeded{1234567};
  Dice filled{Dice::State{6457827717110365317U, 3203168211198807973U, 9817491932198370423U, 4593380528125082431U}};
  for (int i = 0; i < 8; ++i) CHECK(seeded.next() == filled.next());
}

TEST_CASE("a range takes the high word of the product") {
  const auto below = [](std::uint64_t word, std::int64_t count) {
    LoadedDie die{word};
    return Dice{die}.below(count);
  };
  CHECK(below(0, 6) == 0);
  CHECK(below(kHalf - 1, 6) == 2);
  CHECK(below(kHalf, 6) == 3);
  CHECK(below(UINT64_MAX, 6) == 5);
  CHECK(below(UINT64_MAX, INT64_MAX) == INT64_MAX - 1);
}

TEST_CASE("a chance holds when the roll is under it") {
  LoadedDie die{kHalf};
  CHECK_FALSE(Dice{die}.chance(Fixed{500'000}));
  CHECK(Dice{die}.chance(Fixed{500'001}));
  CHECK(die.draws == 2);
}

TEST_CASE("nothing is drawn when there is no choice") {
  LoadedDie die{kHalf};
  Dice dice{die};
  CHECK(dice.below(1) == 0);
  CHECK(dice.chance(kOne));
  CHECK_FALSE(dice.chance(kZero));
  CHECK_FALSE(dice.chance(-kOne));
  CHECK(die.draws == 0);
}

TEST_CASE("a copy of the dice rolls as the original does") {
  Dice dice{7};
  dice.next();
  Dice copy = dice;
  CHECK(copy.next() == dice.next());
}

}  // namespace
}  // namespace riposte
