#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

TEST_CASE("a base is the own value, growth, equipment and the derived part") {
  Scenario fight{R"({
    "attributes": {"str": {}, "atk": {"default": 1000, "derived": "self.str * 5"}},
    "items": {"axe": {"attributes": {"atk": 7}}, "ring": {"attributes": {"str": 1}}}})"};
  fight.enemy("b").party(
      "a",
      {.more =
           R"({"level": 4, "attributes": {"str": 2, "atk": 100}, "growth": {"atk": 10}, "equipment": ["axe", "ring"]})"});

  CHECK(fight.at_start("a", "attributes/atk") == "152");
}

TEST_CASE("an attribute with no own value takes its default, or else 0") {
  Scenario fight{R"({"attributes": {"luck": {"default": 3}, "str": {}}})"};
  fight.party("a").enemy("b", {.more = R"({"attributes": {"luck": 0}})"});

  CHECK(fight.at_start("a", "attributes/luck") == "3");
  CHECK(fight.at_start("a", "attributes/str") == "0");
  CHECK(fight.at_start("b", "attributes/luck") == "0");
}

TEST_CASE("attributes keep their fractions, but max_hp is whole and at least 1") {
  Scenario fight;
  fight.party("a", {.more = R"({"attributes": {"max_hp": 10.5, "speed": 1.25}})"})
      .enemy("b", {.more = R"({"attributes": {"max_hp": 0.2}})"});

  CHECK(fight.at_start("a", "attributes/speed") == "1.25");
  CHECK(fight.at_start("a", "max_hp") == "11");
  CHECK(fight.at_start("b", "max_hp") == "1");
}

TEST_CASE("min and max apply after the modifiers") {
  Scenario fight{R"({
    "attributes": {"high": {"default": 4, "max": 5}, "low": {"default": 4, "min": 3}},
    "buffs": {"skew": {"modifiers": [{"attribute": "high", "multiply": 2}, {"attribute": "low", "add": -9}]}}})"};
  fight.party("a", {.buffs = {"skew"}}).enemy("b");

  CHECK(fight.at_start("a", "attributes/high") == "5");
  CHECK(fight.at_start("a", "attributes/low") == "3");
}

TEST_CASE("a strength buff raises the attack derived from it, and base leaves out only attack's own modifiers") {
  Scenario fight{R"({
    "attributes": {"str": {"default": 2}, "atk": {"derived": "self.str * 5"}},
    "buffs": {"might": {"modifiers": [{"attribute": "str", "add": 1}, {"attribute": "atk", "multiply": 2}]}},
    "skills": {"probe": {"actions": [
      {"action": "damage", "amount": "self.atk"},
      {"action": "add_buff", "buff": "might", "to": "self"},
      {"action": "damage", "amount": "self.atk"},
      {"action": "damage", "amount": "self.base.atk"},
      {"action": "remove_buff", "buff": "might", "to": "self"},
      {"action": "damage", "amount": "self.atk"}]}}})"};
  fight.party("a", {.skills = {"probe"}}).enemy("b");

  CHECK(fight.damage() == Lines{"10", "30", "15", "10"});
}

TEST_CASE("stronger when hurt follows HP") {
  Scenario fight{R"({
    "attributes": {"atk": {}},
    "buffs": {"fury": {"modifiers": [{"attribute": "atk", "add": "self.max_hp - self.hp"}]}},
    "skills": {"probe": {"actions": [
      {"action": "damage", "amount": "self.atk"},
      {"action": "heal", "to": "self", "amount": 5},
      {"action": "damage", "amount": "self.atk"}]}}})"};
  fight.party("a", {.hp = 80, .skills = {"probe"}, .passives = {"fury"}}).enemy("b");

  CHECK(fight.damage() == Lines{"20", "15"});
}

TEST_CASE("a derived attribute follows a resource") {
  Scenario fight{R"({
    "resources": {"mp": {"max": 9}},
    "attributes": {"atk": {"derived": "self.mp"}},
    "skills": {"probe": {"cost": {"mp": 2}, "actions": [{"action": "damage", "amount": "self.atk"}]}}})"};
  fight.rounds(2).party("a", {.skills = {"probe"}}).enemy("b");

  CHECK(fight.damage() == Lines{"7", "5"});
}

TEST_CASE("a modifier follows its caster's attribute as that changes") {
  Scenario fight{R"({
    "buffs": {
      "led": {"modifiers": [{"attribute": "max_hp", "add": "caster.speed"}]},
      "haste": {"modifiers": [{"attribute": "speed", "add": 5}]}},
    "skills": {"probe": {"actions": [
      {"action": "add_buff", "buff": "led"},
      {"action": "add_buff", "buff": "haste", "to": "self"}]}}})"};
  fight.party("a", {.skills = {"probe"}}).enemy("b");

  CHECK(fight.at_end("b", "max_hp") == "115");
}

TEST_CASE("passives and starting buffs are in place before HP is filled, and log nothing") {
  Scenario fight{R"({"buffs": {
    "hardy": {"modifiers": [{"attribute": "max_hp", "add": 20}]},
    "fed": {"modifiers": [{"attribute": "max_hp", "increase": "50%"}]}}})"};
  fight.party("a", {.passives = {"hardy"}, .buffs = {"fed"}}).enemy("b");

  CHECK(fight.at_start("a", "hp") == "180");
  CHECK(fight.at_start("a", "buffs/0/buff") == "hardy");
  CHECK(fight.log().empty());
}

TEST_CASE("a falling max_hp only clamps HP, and a rising one leaves it") {
  Scenario fight{R"({
    "buffs": {"frail": {"modifiers": [{"attribute": "max_hp", "add": -40}]}},
    "skills": {"wither": {"target": "enemies", "actions": [
      {"action": "add_buff", "buff": "frail"},
      {"action": "remove_buff", "buff": "frail"}]}}})"};
  fight.party("a", {.skills = {"wither"}}).enemy("b").enemy("c", {.hp = 50});

  CHECK(fight.fields("max_hp_changed", {"target", "max_hp", "hp"}) ==
        Lines{"b 60 60", "c 60 50", "b 100 60", "c 100 50"});
  CHECK(fight.damage().empty());
  CHECK(fight.at_end("b", "hp") == "60");
}

TEST_CASE("a cycle among attributes, modifiers, HP and resources is refused") {
  const std::string rules =
      GENERATE(as<std::string>{}, R"({"attributes": {"x": {"derived": "self.x"}}})",
               R"({"attributes": {"x": {"derived": "self.y"}, "y": {"derived": "self.x"}}})",
               R"({"attributes": {"max_hp": {"derived": "self.hp"}}})",
               R"({"attributes": {"x": {"derived": "self.mp"}}, "resources": {"mp": {"max": "self.x"}}})",
               R"({"buffs": {"loop": {"modifiers": [{"attribute": "speed", "add": "self.speed"}]}}})");
  CAPTURE(rules);
  CHECK(Scenario{rules}.party("a").enemy("b").refusal() == Mentions{"/ruleset/"});
}

TEST_CASE("a modifier may read the base of the attribute that it changes") {
  Scenario fight{R"({"buffs": {"haste": {"modifiers": [{"attribute": "speed", "add": "self.base.speed / 2"}]}}})"};
  fight.party("a", {.buffs = {"haste"}}).enemy("b");

  CHECK(fight.at_start("a", "attributes/speed") == "15");
}

}  // namespace
}  // namespace riposte::test
