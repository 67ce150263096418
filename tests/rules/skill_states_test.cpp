#include <algorithm>
#include <cstdlib>

#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kSkillStateRules = R"({
  "resources": {"points": {"max": 5, "shared": true}},
  "skills": {
    "dart": {"charges": 1, "actions": [{"action": "damage", "amount": 7}]},
    "rite": {"cost": {"hp": 20}, "actions": [{"action": "damage", "amount": 30}]},
    "rally": {"cost": {"points": 3}, "actions": [{"action": "damage", "amount": 1}]},
    "teach": {"target": "allies", "cooldown": 9, "actions": [{"action": "grant_skill", "skill": "dart"}]},
    "raise": {"target": {"from": "allies", "dead": true, "count": 1}, "actions": [{"action": "revive", "amount": 50}]}},
  "buffs": {"armed": {"skills": ["dart"]}, "ward": {"shield": 50}, "dazed": {"states": ["stun"], "duration": {"turns": 1}}}})";

TEST_CASE("revival does not give back a spent charge") {
  Scenario fight{kSkillStateRules};
  fight.rounds(2)
      .party("a", {.hp = 5, .skills = {"dart", "hit"}})
      .party("b", {.speed = 1, .skills = {"raise"}})
      .enemy("x", {.skills = {"hit"}});
  CHECK(fight.log({"cast"}) == Lines{"a casts dart", "x casts hit", "b casts raise", "a casts hit", "x casts hit"});
}

TEST_CASE("a stunned turn counts toward a recharge") {
  Scenario fight{kSkillStateRules};
  fight.rounds(2)
      .set("/ruleset/skills/dart/recharge", "1")
      .party("a", {.buffs = {"dazed"}, .more = R"({"skills": [{"skill": "dart", "charges": 0}]})"})
      .enemy("x");
  CHECK(fight.fields("cast", {"round", "skill"}) == Lines{"2 dart"});
}

TEST_CASE("death takes a skill that a buff lent, and leaves one that was granted") {
  Scenario fight{kSkillStateRules};
  fight.party("a", {.hp = 5, .buffs = {"armed"}}).party("b").enemy("x", {.skills = {"hit"}});
  CHECK(fight.log({"skill_lost"}) == Lines{"a forgets dart"});
  CHECK(fight.party("c", {.speed = 20, .skills = {"teach"}}).log({"skill_lost"}).empty());
}

TEST_CASE("an HP cost passes shields, and must leave 1 HP") {
  Scenario fight{kSkillStateRules};
  fight.party("a", {.hp = 21, .skills = {"rite"}, .buffs = {"ward"}})
      .party("b", {.hp = 20, .skills = {"rite"}})
      .enemy("x");
  CHECK(fight.fields("hp_paid", {"target", "hp"}) == Lines{"a 1"});
}

TEST_CASE("each side has its own shared resource, which outlasts those who spend it") {
  Scenario fight{kSkillStateRules};
  fight.party("a", {.hp = 1, .skills = {"rally"}})
      .party("b", {.speed = 1, .skills = {"rally"}})
      .enemy("x", {.skills = {"rally"}});
  CHECK(fight.log({"cast", "death"}) == Lines{"a casts rally", "x casts rally", "a dies"});
  CHECK(fight.at_end("b", "resources/points") == "2");
}

TEST_CASE("choice by weight follows the weights, among the usable") {
  Scenario fight{
      R"({"skills": {"often": {"weight": 3}, "seldom": {}, "never": {"weight": 0}, "barred": {"weight": 99, "if": false}}})"};
  fight.rounds(400)
      .party("a", {.skills = {"never", "barred", "seldom", "often"}, .more = R"({"choose": "weighted"})"})
      .enemy("x");
  const Lines casts = fight.fields("cast", {"skill"});
  const auto often = std::ranges::count(casts, "often");
  CHECK(often + std::ranges::count(casts, "seldom") == 400);
  CHECK(std::abs(often - 300) < 35);
}

TEST_CASE("a cooldown runs through a stun, and stands still for the dead and the benched") {
  const auto first_cast = [](const Fighter& fighter, std::string_view rescue) {
    Scenario fight{kSkillStateRules};
    fight.set("/ruleset/skills/dart/start_cooldown", "2").set("/ruleset/skills/raise/if", R"("round == 2")");
    fight.set("/ruleset/skills/relieve",
              R"({"if": "round == 2", "target": "self", "actions": [{"action": "switch"}]})");
    fight.party("a", fighter).party("b", {.skills = {std::string(rescue)}}).enemy("x");
    fight.set("/ruleset/battle/replace", R"("never")").rounds(9);
    return fight.damage("round");
  };
  CHECK(first_cast({.skills = {"dart"}, .buffs = {"dazed"}}, "raise") == Lines{"3"});
  CHECK(first_cast({.hp = 0, .skills = {"dart"}}, "raise") == Lines{"5"});
  CHECK(first_cast({.skills = {"dart"}, .more = R"({"bench": true})"}, "relieve") == Lines{"5"});
}

}  // namespace
}  // namespace riposte::test
