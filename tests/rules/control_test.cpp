#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kControlRules = R"j({
  "states": {"taunting": {"draws": true}, "hidden": {"hides": true}, "provoked": {"fixates": true},
             "disarmed": {"forbids": ["attack"]}, "charmed": {"swaps_sides": true}},
  "skills": {
    "hit": {"basic": true, "tags": ["attack"], "actions": [{"action": "damage", "amount": 10}]},
    "blast": {"target": "enemies", "actions": [{"action": "damage", "amount": 10}]},
    "provoke": {"actions": [{"action": "add_buff", "buff": "provoked"}]},
    "sing": {"actions": [{"action": "add_buff", "buff": "charm"}]}},
  "buffs": {
    "taunt": {"states": ["taunting"]}, "stealth": {"states": ["hidden"]}, "provoked": {"states": ["provoked"]},
    "disarm": {"states": ["disarmed"]}, "charm": {"states": ["charmed"], "bound": true},
    "guard": {"triggers": [{"before": "hit", "target": "allies", "if": "!has_state(self, 'stun')", "redirect": "self"}]},
    "mirror": {"triggers": [{"before": "damage", "target": "self", "redirect": "event.source"}]},
    "dodge": {"triggers": [{"before": "hit", "target": "self", "cancel": true}]}}})j";

Scenario attacking() { return Scenario{kControlRules}.party("a", {.skills = {"hit"}}); }

TEST_CASE("a taunter draws while stunned, but not once dead or from the bench") {
  CHECK(attacking().enemy("x").enemy("y", {.buffs = {"taunt", "stun"}}).damage("target") == Lines{"y"});
  CHECK(attacking().enemy("x").enemy("y", {.buffs = {"taunt"}, .more = R"({"bench": true})"}).damage("target") ==
        Lines{"x"});
  CHECK(attacking()
            .party("b", {.skills = {"hit"}})
            .enemy("x")
            .enemy("y", {.hp = 5, .buffs = {"taunt"}})
            .damage("target") == Lines{"y", "x"});
}

TEST_CASE("a fixation wins over a taunt") {
  Scenario fight = attacking().enemy("x", {.buffs = {"taunt"}}).enemy("y", {.speed = 20, .skills = {"provoke"}});
  CHECK(fight.damage("target") == Lines{"y"});
}

TEST_CASE("stealth hides nobody from a skill that hits all, nor the last unit standing") {
  Scenario fight = attacking()
                       .party("b", {.skills = {"blast"}})
                       .party("c", {.skills = {"hit"}})
                       .enemy("x", {.buffs = {"stealth"}})
                       .enemy("y", {.hp = 20});
  CHECK(fight.damage("target") == Lines{"y", "x", "y", "x"});
}

TEST_CASE("a guard that is stunned or dead takes no hit") {
  CHECK(attacking().enemy("x").enemy("y", {.passives = {"guard"}, .buffs = {"stun"}}).damage("target") == Lines{"x"});
  CHECK(attacking()
            .party("b", {.skills = {"hit"}})
            .enemy("x")
            .enemy("y", {.hp = 5, .passives = {"guard"}})
            .damage("target") == Lines{"y", "x"});
}

TEST_CASE("two guards, or two mirrors, pass a hit on once each") {
  CHECK(
      attacking().enemy("x", {.passives = {"guard"}}).enemy("y", {.passives = {"guard"}}).log({"redirect", "damage"}) ==
      Lines{"x passes it to y", "y passes it to x", "x loses 10"});
  Scenario fight{kControlRules};
  fight.party("a", {.skills = {"hit"}, .passives = {"mirror"}}).enemy("x", {.passives = {"mirror"}});
  CHECK(fight.log({"redirect", "damage"}) == Lines{"x passes it to a", "a loses 10"});
}

TEST_CASE("a guard can dodge the hit that it takes") {
  CHECK(attacking().enemy("x").enemy("y", {.passives = {"guard", "dodge"}}).log({"miss", "damage"}) ==
        Lines{"a misses y"});
}

TEST_CASE("a forbidden counter fizzles") {
  CHECK(attacking().enemy("x", {.passives = {"counter"}, .buffs = {"disarm"}}).log({"fizzle"}) ==
        Lines{"x fizzles hit: forbidden"});
}

TEST_CASE("a bound charm ends with its caster") {
  Scenario fight{kControlRules};
  fight.party("siren", {.hp = 5, .skills = {"sing"}})
      .party("b")
      .enemy("x", {.speed = 1, .skills = {"hit"}})
      .enemy("y", {.skills = {"hit"}});
  CHECK(fight.causes({"buff_removed"}) == Lines{"x drops charm: source_lost <- siren dies"});
  CHECK(fight.damage("target") == Lines{"siren", "b"});
}

}  // namespace
}  // namespace riposte::test
