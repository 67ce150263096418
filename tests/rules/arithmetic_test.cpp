#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

TEST_CASE("numbers are decimal, so tenths add up exactly") {
  CHECK(value_of("0.1 + 0.2") == "0.3");
  CHECK(value_of("0.1 + 0.2 == 0.3") == "1");
  CHECK(value_of("30%") == "0.3");
  CHECK(value_of("12.5% * 8") == "1");
}

TEST_CASE("a JSON number with more than six places rounds to the nearest") {
  Scenario fight{R"({"skills": {"probe": {"actions": [
    {"action": "damage", "amount": 0.30000000000000004},
    {"action": "damage", "amount": 0.9999996},
    {"action": "damage", "amount": true}]}}})"};
  fight.party("a", {.skills = {"probe"}}).enemy("b");

  CHECK(fight.damage("breakdown/0/amount") == Lines{"0.3", "1", "1"});
}

TEST_CASE("products and quotients cut toward zero at the sixth place") {
  CHECK(value_of("2 / 3") == "0.666666");
  CHECK(value_of("-2 / 3") == "-0.666666");
  CHECK(value_of("0.001 * 0.0019") == "0.000001");
  CHECK(value_of("-0.001 * 0.0019") == "-0.000001");
  CHECK(value_of("1 / 3 * 3") == "0.999999");
}

TEST_CASE("intermediates are wide enough for any result in range") {
  CHECK(value_of("3000000 * 3000000") == "9000000000000");
  CHECK(value_of("9000000000000 / 3000000") == "3000000");
  CHECK(value_of("8999999999999.999999 * 0.5") == "4499999999999.999999");
}

TEST_CASE("past the range a result sticks at the limit and warns") {
  CHECK(value_of("9000000000000 + 1") == "9000000000000 with a warning");
  CHECK(value_of("-9000000000000 - 9000000000000") == "-9000000000000 with a warning");
  CHECK(value_of("4000000 * 4000000 - 1") == "8999999999999 with a warning");
  CHECK(value_of("9000000000000 / 0.5") == "9000000000000 with a warning");
}

TEST_CASE("dividing by zero gives 0 and a warning that points to the formula") {
  const Scenario fight = damage_by("5 + 1 / (target.hp - 100)");
  CHECK(fight.damage() == Lines{"5"});
  CHECK(fight.fields("warning", {"pointer"}) == Lines{"/skills/probe/actions/0/amount"});
  CHECK(value_of("1 / 0") == "0 with a warning");
}

TEST_CASE("operators bind in the documented order") {
  CHECK(value_of("2 + 3 * 4") == "14");
  CHECK(value_of("(2 + 3) * 4") == "20");
  CHECK(value_of("10 - 4 - 3") == "3");
  CHECK(value_of("24 / 4 / 2") == "3");
  CHECK(value_of("-2 ** 2") == "-4");
  CHECK(value_of("2 * 3 ** 2") == "18");
  CHECK(value_of("!0 + 1") == "2");
  CHECK(value_of("1 + 1 < 3") == "1");
  CHECK(value_of("0 == 1 < 0") == "1");
  CHECK(value_of("2 == 2 && 3") == "1");
  CHECK(value_of("1 || 1 && 0") == "1");
  CHECK(value_of("0 || 1 ? 5 : 6") == "5");
  CHECK(value_of("1 ? 2 : 0 ? 3 : 4") == "2");
}

TEST_CASE("comparisons give 1 or 0") {
  CHECK(value_of("(1 < 1) + (1 <= 1) * 2 + (1 > 1) * 4 + (1 >= 1) * 8 + (1 != 1) * 16") == "10");
  CHECK(value_of("!0.000001") == "0");
}

TEST_CASE("logic evaluates only what it needs") {
  CHECK(value_of("0 && 1 / 0") == "0");
  CHECK(value_of("1 || 1 / 0") == "1");
  CHECK(value_of("target.hp ? 7 : 1 / 0") == "7");
  CHECK(value_of("!target.hp ? 1 / 0 : 7") == "7");
  CHECK(value_of("target.hp && 1 / 0") == "0 with a warning");
}

TEST_CASE("a power groups to the right and multiplies repeatedly by a whole exponent") {
  CHECK(value_of("2 ** 3 ** 2") == "512");
  CHECK(value_of("2 ** 2.9") == "4");
  CHECK(value_of("7 ** 0") == "1");
  CHECK(value_of("1 ** 64") == "1");
  CHECK(value_of("1.001 ** 4") == "1.004006");
  CHECK(value_of("1 ** 65") == "0 with a warning");
  CHECK(value_of("2 ** (0 - 1)") == "0 with a warning");
}

TEST_CASE("mod takes the sign of its divisor") {
  CHECK(value_of("mod(7, 3)") == "1");
  CHECK(value_of("mod(-7, 3)") == "2");
  CHECK(value_of("mod(7, -3)") == "-2");
  CHECK(value_of("mod(5.5, 2)") == "1.5");
  CHECK(value_of("mod(7, 0)") == "0 with a warning");
}

TEST_CASE("a square root is cut") {
  CHECK(value_of("sqrt(144)") == "12");
  CHECK(value_of("sqrt(2)") == "1.414213");
  CHECK(value_of("sqrt(-1)") == "0 with a warning");
}

TEST_CASE("the rounding functions go down, up, and to the nearest with halves away from zero") {
  CHECK(value_of("floor(2.9)") == "2");
  CHECK(value_of("floor(-2.1)") == "-3");
  CHECK(value_of("ceil(2.1)") == "3");
  CHECK(value_of("ceil(-2.9)") == "-2");
  CHECK(value_of("round(2.5)") == "3");
  CHECK(value_of("round(-2.5)") == "-3");
  CHECK(value_of("round(2.499999)") == "2");
}

TEST_CASE("min, max, abs and clamp choose among their arguments") {
  CHECK(value_of("min(3, 2)") == "2");
  CHECK(value_of("max(3, 2)") == "3");
  CHECK(value_of("abs(-1.5)") == "1.5");
  CHECK(value_of("clamp(5, 1, 3)") == "3");
  CHECK(value_of("clamp(0, 1, 3)") == "1");
  CHECK(value_of("clamp(2, 9, 3)") == "9");
}

TEST_CASE("attribute, modifier and resource formulas never warn") {
  Scenario fight{R"j({
    "attributes": {"odd": {"derived": "1 / (self.level - 1)"}},
    "resources": {"mp": {"max": "5 + 1 / (self.level - 1)"}},
    "buffs": {"odder": {"modifiers": [{"attribute": "odd", "add": "sqrt(0 - self.level)"}]}},
    "skills": {"probe": {"actions": [{"action": "damage", "amount": "self.odd + self.mp"}]}}})j"};
  fight.party("a", {.skills = {"probe"}, .passives = {"odder"}}).enemy("b");

  CHECK(fight.log() == Lines{"a casts probe", "b loses 5"});
}

}  // namespace
}  // namespace riposte::test
