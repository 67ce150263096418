#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

TEST_CASE("the battle ends with the step in which a side falls") {
  Scenario fight;
  fight.rounds(9).party("a", {.skills = {"hit"}}).enemy("b", {.hp = 20});

  CHECK(fight.ending() == "party by defeat in round 2");
  CHECK(fight.log({"death", "turn_end", "battle_end"}) == Lines{"a ends", "b ends", "b dies", "battle ends"});
  CHECK(fight.fields("battle_end", {"outcome", "reason"}) == Lines{"party defeat"});
}

TEST_CASE("the enemy wins when the party falls") {
  CHECK(Scenario{}.party("a", {.hp = 10}).enemy("b", {.skills = {"hit"}}).ending() == "enemy by defeat in round 1");
}

TEST_CASE("it is a draw when both sides fall in one step") {
  Scenario fight{R"({"buffs": {"bomb": {"triggers": [
    {"on": "death", "target": "self", "actions": [{"action": "damage", "to": "enemies", "amount": 100}]}]}}})"};
  fight.party("a", {.skills = {"hit"}}).enemy("b", {.hp = 10, .passives = {"bomb"}});

  CHECK(fight.ending() == "draw by defeat in round 1");
}

TEST_CASE("it is a draw after max_rounds, which is 100 unless the ruleset says") {
  Scenario fight;
  fight.party("a").enemy("b");

  CHECK(fight.rounds(3).ending() == "draw by round_limit in round 3");
  CHECK(fight.set("/ruleset/battle", "{}").ending() == "draw by round_limit in round 100");
}

TEST_CASE("a win in the last round_end is still a win") {
  Scenario fight{R"({"buffs": {"doom": {"triggers": [
    {"on": "round_end", "actions": [{"action": "damage", "amount": 100}]}]}}})"};
  fight.party("a").enemy("b", {.buffs = {"doom"}});

  CHECK(fight.ending() == "party by defeat in round 1");
}

TEST_CASE("a battle can end before its first round") {
  Scenario fight{R"({"buffs": {"ambush": {"triggers": [
    {"on": "battle_start", "actions": [{"action": "damage", "to": "enemies", "amount": 100}]}]}}})"};
  fight.party("a", {.passives = {"ambush"}}).enemy("b");

  CHECK(fight.ending() == "party by defeat in round 0");
  CHECK(fight.log({"round_start"}).empty());
}

}  // namespace
}  // namespace riposte::test
