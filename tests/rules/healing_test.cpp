#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

TEST_CASE("a heal logs the HP really gained, even when that is none") {
  Scenario fight{R"({"skills": {"mend": {"target": "self", "actions": [
    {"action": "heal", "amount": 2.5},
    {"action": "heal", "amount": 99},
    {"action": "heal", "amount": 1}]}}})"};
  fight.party("a", {.hp = 90, .skills = {"mend"}}).enemy("b");

  CHECK(fight.fields("heal", {"source", "target", "skill", "amount", "hp"}) ==
        Lines{"a a mend 3 93", "a a mend 7 100", "a a mend 0 100"});
}

TEST_CASE("a negative heal takes nothing") {
  Scenario fight{R"({"skills": {"mend": {"target": "self", "actions": [{"action": "heal", "amount": -500}]}}})"};
  fight.party("a", {.hp = 90, .skills = {"mend"}}).enemy("b");

  CHECK(fight.fields("heal", {"amount", "hp"}) == Lines{"0 90"});
}

TEST_CASE("revive brings back the dead, with at least 1 HP and at most its maximum") {
  const auto [amount, hp] = GENERATE(table<std::string, std::string>({{"30", "30"}, {"0", "1"}, {"500", "100"}}));
  Scenario fight{R"({"skills": {"raise": {"target": {"from": "allies", "dead": true, "count": 1},
    "actions": [{"action": "revive"}]}}})"};
  fight.set("/ruleset/skills/raise/actions/0/amount", amount);
  fight.party("a", {.hp = 10}).party("priest", {.skills = {"raise"}}).enemy("b", {.speed = 20, .skills = {"hit"}});

  CHECK(fight.fields("revive", {"source", "target", "skill"}) == Lines{"priest a raise"});
  CHECK(fight.fields("revive", {"amount", "hp"}) == Lines{hp + " " + hp});
}

TEST_CASE("revive passes over the living") {
  Scenario fight{R"({"skills": {"raise": {"target": "team", "actions": [{"action": "revive", "amount": 100}]}}})"};
  fight.party("a", {.hp = 10, .skills = {"raise"}}).enemy("b");

  CHECK(fight.log() == Lines{"a casts raise"});
}

TEST_CASE("a unit revived before its turn comes up takes it") {
  Scenario fight{R"({"skills": {"raise": {"target": {"from": "allies", "dead": true, "count": 1},
    "actions": [{"action": "revive", "amount": 5}]}}})"};
  fight.party("a", {.hp = 10, .speed = 1})
      .party("priest", {.skills = {"raise"}})
      .enemy("b", {.speed = 20, .skills = {"hit"}});

  CHECK(fight.fields("turn_start", {"source"}) == Lines{"b", "priest", "a"});
}

TEST_CASE("a unit revived at once first loses the buffs that death would take") {
  Scenario fight{R"({"buffs": {"phoenix": {"triggers": [
    {"on": "death", "target": "self", "limit": {"battle": 1}, "actions": [{"action": "revive", "amount": 5}]}]}}})"};
  fight.rounds(2).party("a", {.skills = {"hit"}}).enemy("b", {.hp = 10, .passives = {"phoenix"}, .buffs = {"mark"}});

  CHECK(fight.log({"death", "buff_removed", "revive"}) ==
        Lines{"b dies", "b drops mark: death", "b revives with 5", "b dies"});
  CHECK(fight.ending() == "party by defeat in round 2");
}

}  // namespace
}  // namespace riposte::test
