#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

/// `a` casts these actions on all its enemies, and always misses the bat.
Scenario flurry(std::string_view actions) {
  Scenario fight{R"({
    "attributes": {"evade": {}},
    "skills": {"flurry": {"target": "enemies", "accuracy": "1 - target.evade"}},
    "buffs": {"guard": {"triggers": [{"before": "hit", "target": "allies", "redirect": "self"}]},
              "thorns": {"triggers": [{"on": "damage", "source": "self", "limit": {"battle": 1}, "immediate": true,
                                       "actions": [{"action": "damage", "amount": 1, "to": "enemies"}]}]}}})"};
  fight.set("/ruleset/skills/flurry/actions", actions).party("a", {.skills = {"flurry"}});
  return fight.enemy("bat", {.more = R"({"attributes": {"evade": 1}})"}).enemy("ogre");
}

TEST_CASE("an action with a pool of its own passes over those that its cast missed", "[own_to_ignores_misses]") {
  Scenario fight = flurry(
      GENERATE(R"([{"action": "damage", "amount": 10, "to": "enemies"}])",
               R"([{"action": "if", "condition": 1, "then": [{"action": "damage", "amount": 10, "to": "enemies"}]}])",
               R"([{"action": "let", "for_each": true, "to": "enemies", "values": {"n": 10},
           "then": [{"action": "damage", "amount": "n"}]}])",
               R"([{"action": "cast", "skill": "hit", "to": "enemies"}])"));

  CHECK(fight.log({"miss", "damage"}) == Lines{"a misses bat", "ogre loses 10"});
  CHECK(fight.engine(1).damage("target") == Lines{"bat", "ogre"});
}

TEST_CASE("it follows a redirected hit to the unit that took it", "[own_to_ignores_misses]") {
  Scenario fight = flurry(R"([{"action": "damage", "amount": 10, "to": "enemies"}])");
  fight.enemy("knight", {.passives = {"guard"}});

  CHECK(fight.damage("target") == Lines{"knight", "knight"});
  CHECK(fight.engine(1).damage("target") == Lines{"bat", "ogre", "knight"});
}

TEST_CASE("a miss holds for its own cast alone, and not for a unit that an action names") {
  Scenario fight = flurry(R"([{"action": "damage", "amount": 10}, {"action": "cast", "skill": "hit"}])");
  fight.set("/party/units/0/passives", R"(["thorns"])");
  CHECK(fight.log({"damage"}) == Lines{"ogre loses 10", "bat loses 1", "ogre loses 1", "bat loses 10"});

  fight = flurry(R"([{"action": "damage", "amount": 5, "to": "self"}])");
  fight.set("/ruleset/skills/flurry/target", R"("all")").set("/party/units/0/attributes/evade", "1");
  CHECK(fight.log({"miss", "damage"}) == Lines{"a misses a", "a misses bat", "a loses 5"});
}

}  // namespace
}  // namespace riposte::test
