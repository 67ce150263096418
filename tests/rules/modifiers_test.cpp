#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

/// The speed, from a base of 10, of a unit that starts with these buffs.
std::string speed_with(const Lines& buffs, std::string_view definitions) {
  Scenario fight;
  return fight.set("/ruleset/buffs", definitions)
      .party("a", {.buffs = buffs})
      .enemy("b")
      .at_start("a", "attributes/speed");
}

TEST_CASE("adds are summed, then increases are summed, then each multiply applies") {
  constexpr std::string_view kBuffs = R"({
    "times": {"modifiers": [{"attribute": "speed", "multiply": 2}]},
    "more": {"modifiers": [{"attribute": "speed", "increase": "25%"}]},
    "plus": {"modifiers": [{"attribute": "speed", "add": 5}]}})";
  CHECK(speed_with({"times", "more", "plus", "times", "more", "plus"}, kBuffs) == "120");
}

TEST_CASE("multiplies apply oldest buff first, which shows where they cut") {
  constexpr std::string_view kBuffs = R"({
    "tiny": {"modifiers": [{"attribute": "speed", "multiply": 0.000001}]},
    "part": {"modifiers": [{"attribute": "speed", "multiply": 0.15}]},
    "huge": {"modifiers": [{"attribute": "speed", "multiply": 1000000}]}})";
  CHECK(speed_with({"tiny", "part", "huge"}, kBuffs) == "1");
  CHECK(speed_with({"huge", "part", "tiny"}, kBuffs) == "1.5");
}

TEST_CASE("within a group only the strongest rise and the strongest fall count") {
  constexpr std::string_view kBuffs = R"({
    "up2": {"modifiers": [{"attribute": "speed", "add": 2, "group": "song"}]},
    "up5": {"modifiers": [{"attribute": "speed", "add": 5, "group": "song"}]},
    "down1": {"modifiers": [{"attribute": "speed", "add": -1, "group": "song"}]},
    "down3": {"modifiers": [{"attribute": "speed", "add": -3, "group": "song"}]},
    "other": {"modifiers": [{"attribute": "speed", "add": 1, "group": "dance"}]},
    "more": {"modifiers": [{"attribute": "speed", "increase": 1, "group": "song"}]}})";
  CHECK(speed_with({"up2", "up5", "up5"}, kBuffs) == "15");
  CHECK(speed_with({"up5", "down3", "up2", "down1"}, kBuffs) == "12");
  CHECK(speed_with({"up5", "other"}, kBuffs) == "16");
  CHECK(speed_with({"up5", "more"}, kBuffs) == "30");
}

TEST_CASE("a grouped multiply rises above 1 and falls below it") {
  constexpr std::string_view kBuffs = R"({
    "double": {"modifiers": [{"attribute": "speed", "multiply": 2, "group": "song"}]},
    "triple": {"modifiers": [{"attribute": "speed", "multiply": 3, "group": "song"}]},
    "half": {"modifiers": [{"attribute": "speed", "multiply": 0.5, "group": "song"}]},
    "tenth": {"modifiers": [{"attribute": "speed", "multiply": 0.1, "group": "song"}]}})";
  CHECK(speed_with({"double", "half", "triple", "tenth"}, kBuffs) == "3");
}

TEST_CASE("a modifier counts once for each stack, and a multiply is raised to its stacks") {
  Scenario fight{R"({
    "buffs": {"rage": {"reapply": "stack", "max_stacks": 9, "modifiers": [
      {"attribute": "speed", "add": 1},
      {"attribute": "speed", "increase": "10%"},
      {"attribute": "speed", "multiply": 2}]}},
    "skills": {"probe": {"actions": [
      {"action": "add_buff", "buff": "rage", "to": "self", "stacks": 3},
      {"action": "damage", "amount": "self.speed"}]}}})"};
  fight.party("a", {.skills = {"probe"}}).enemy("b");

  CHECK(fight.damage("breakdown/0/amount") == Lines{"135.2"});
}

TEST_CASE("a modifier has exactly one of add, increase and multiply") {
  Scenario fight{R"({"buffs": {"x": {"modifiers": [
    {"attribute": "speed"},
    {"attribute": "speed", "add": 1, "multiply": 2}]}}})"};
  fight.party("a").enemy("b");

  CHECK(fight.refusal() == Mentions{"/buffs/x/modifiers/0", "/buffs/x/modifiers/1"});
}

}  // namespace
}  // namespace riposte::test
