#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kWideBuffRules = R"({
  "templates": {"imp": {"attributes": {"max_hp": 5, "speed": 1}}},
  "skills": {
    "call": {"target": "self", "actions": [{"action": "summon", "template": "imp"}]},
    "swap": {"target": "self", "actions": [{"action": "switch"}]},
    "raise_wall": {"target": "self", "actions": [{"action": "add_buff", "buff": "wall"}]},
    "blast": {"target": "enemies", "actions": [{"action": "damage", "amount": 10}]},
    "raise": {"target": {"from": "allies", "dead": true, "count": 1}, "actions": [{"action": "revive", "amount": 50}]}},
  "buffs": {"banner": {"covers": "team", "modifiers": [{"attribute": "max_hp", "add": 20}]},
            "wall": {"covers": "team", "shield": 15},
            "rain": {"covers": "all", "triggers": [{"on": "round_end", "actions": [{"action": "heal", "amount": 1}]}]}}})";

TEST_CASE("an aura goes when its source dies, and returns when it is revived") {
  Scenario fight{kWideBuffRules};
  fight.party("a", {.skills = {"hit"}}).enemy("x", {.hp = 5, .passives = {"banner"}}).enemy("y", {.skills = {"raise"}});
  CHECK(fight.causes({"buff_removed"}) == Lines{"x drops banner: source_lost <- x dies"});
  CHECK(fight.fields("max_hp_changed", {"target", "max_hp"}) == Lines{"x 100", "y 100", "x 120", "y 120"});
}

TEST_CASE("an aura follows its source on and off the field") {
  Scenario fight{kWideBuffRules};
  fight.rounds(2)
      .party("a", {.skills = {"swap"}, .passives = {"banner"}})
      .party("b", {.skills = {"swap"}, .more = R"({"bench": true})"})
      .enemy("x");
  CHECK(fight.log({"buff_added", "buff_removed"}) == Lines{"a drops banner: source_lost", "a gains banner"});
}

TEST_CASE("the aura of a stunned unit holds, and covers a summon") {
  Scenario fight{kWideBuffRules};
  fight.party("a", {.passives = {"banner"}, .buffs = {"stun"}}).party("b", {.skills = {"call"}}).enemy("x");
  CHECK(fight.at_end("imp#1", "hp") == "25");
  CHECK(fight.at_end("x", "max_hp") == "100");
}

TEST_CASE("a side has one shield between its units") {
  Scenario fight{kWideBuffRules};
  fight.party("a", {.skills = {"raise_wall"}}).party("b").enemy("x", {.skills = {"blast"}});
  CHECK(fight.fields("damage", {"target", "absorbed"}) == Lines{"a 10", "b 5"});
}

TEST_CASE("weather outlasts the unit that it was added to, and passes over the dead and the bench") {
  Scenario fight{kWideBuffRules};
  fight.set("/ruleset/battle/buffs", R"(["rain"])")
      .party("a", {.hp = 5})
      .party("b")
      .enemy("x", {.skills = {"hit"}})
      .enemy("y", {.more = R"({"bench": true})"});
  CHECK(fight.fields("heal", {"target"}) == Lines{"b", "x"});
}

}  // namespace
}  // namespace riposte::test
