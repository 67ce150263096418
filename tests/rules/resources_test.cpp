#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

TEST_CASE("a resource starts at its max unless it has a start") {
  Scenario fight{R"({"resources": {"mp": {"max": "self.speed * 3"}, "rage": {"max": 100, "start": 0}}})"};
  fight.party("a").enemy("b");

  CHECK(fight.at_start("a", "resources") == R"({"mp":30,"rage":0})");
}

TEST_CASE("a resource stays within 0 and its max, and its event has the real change") {
  Scenario fight{R"({
    "resources": {"mp": {"max": 30, "start": 10}},
    "skills": {"probe": {"actions": [
      {"action": "resource", "resource": "mp", "amount": 99},
      {"action": "resource", "resource": "mp", "amount": 1},
      {"action": "resource", "resource": "mp", "amount": -2.5},
      {"action": "resource", "resource": "mp", "amount": -99}]}}})"};
  fight.party("a", {.skills = {"probe"}}).enemy("b");

  CHECK(fight.fields("resource", {"source", "target", "skill", "amount", "value"}) ==
        Lines{"a b probe 20 30", "a b probe 0 30", "a b probe -3 27", "a b probe -27 0"});
}

TEST_CASE("a falling max clamps a resource") {
  Scenario fight{R"({
    "resources": {"mp": {"max": "self.speed"}},
    "buffs": {"slow": {"modifiers": [{"attribute": "speed", "add": -4}]}},
    "skills": {"probe": {"actions": [
      {"action": "add_buff", "buff": "slow"},
      {"action": "remove_buff", "buff": "slow"}]}}})"};
  fight.party("a", {.skills = {"probe"}}).enemy("b");

  CHECK(fight.fields("resource_max_changed", {"target", "resource", "max", "value"}) == Lines{"b mp 6 6", "b mp 10 6"});
  CHECK(fight.at_end("b", "resources/mp") == "6");
}

TEST_CASE("costs are paid after the cast, in order of resource name") {
  Scenario fight{R"({
    "resources": {"zeal": {"max": 9}, "mp": {"max": 9}},
    "skills": {"smite": {"cost": {"zeal": 1, "mp": 2}, "actions": [{"action": "damage", "amount": 5}]}}})"};
  fight.party("a", {.skills = {"smite"}}).enemy("b");

  CHECK(fight.log() == Lines{"a casts smite", "a mp -2", "a zeal -1", "b loses 5"});
}

TEST_CASE("a skill can spend the last of a resource, and is then unusable") {
  Scenario fight{R"({
    "resources": {"mp": {"max": 20}},
    "skills": {"bolt": {"cost": {"mp": 10}, "actions": [{"action": "damage", "amount": 1}]}}})"};
  fight.rounds(3).party("a", {.skills = {"bolt", "hit"}}).enemy("b");

  CHECK(fight.fields("cast", {"skill"}) == Lines{"bolt", "bolt", "hit"});
}

}  // namespace
}  // namespace riposte::test
