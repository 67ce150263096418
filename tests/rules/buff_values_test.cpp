#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

TEST_CASE("values are a snapshot, taken anew at each application") {
  Scenario fight{R"({
    "skills": {"sting": {"cooldown": 1, "actions": [{"action": "add_buff", "buff": "poison"}]}},
    "buffs": {"poison": {"values": {"tick": "self.hp / 10"}, "triggers": [
      {"on": "turn_start", "source": "self", "actions": [{"action": "damage", "amount": "buff.tick"}]}]}}})"};
  fight.rounds(4).party("a", {.skills = {"sting"}}).enemy("b");

  CHECK(fight.damage() == Lines{"10", "10", "8", "8"});
}

TEST_CASE("values are evaluated with the buff's own modifiers off") {
  Scenario fight{R"({
    "skills": {"rush": {"target": "self", "actions": [
      {"action": "add_buff", "buff": "haste"},
      {"action": "damage", "to": "enemies", "amount": "self.speed"}]}},
    "buffs": {"haste": {"values": {"gain": "self.speed"}, "modifiers": [
      {"attribute": "speed", "add": "buff.gain"}]}}})"};
  fight.rounds(2).party("a", {.skills = {"rush"}}).enemy("b");

  CHECK(fight.damage() == Lines{"20", "20"});
}

TEST_CASE("values cannot read each other") {
  Scenario fight{R"({"buffs": {"x": {"values": {"first": 1, "second": "buff.first"}}}})"};
  fight.party("a").enemy("b");

  CHECK(fight.refusal() == Mentions{"/ruleset/buffs/x/values/second"});
}

TEST_CASE("the formulas of a starting buff see full HP and resources") {
  Scenario fight{R"({
    "resources": {"mp": {"max": 7}},
    "buffs": {"ward": {"values": {"size": "self.hp + self.mp"}, "shield": "buff.size"}}})"};
  fight.party("a", {.hp = 5, .buffs = {"ward"}, .more = R"({"resources": {"mp": 0}})"}).enemy("b");

  CHECK(fight.at_start("a", "buffs/0/shield") == "107");
}

TEST_CASE("set changes a value with no event, and modifiers follow it") {
  Scenario fight{R"({
    "attributes": {"atk": {}},
    "skills": {"probe": {"actions": [{"action": "damage", "amount": "self.atk"}]}},
    "buffs": {"warm": {"values": {"heat": 0}, "modifiers": [{"attribute": "atk", "add": "buff.heat"}],
      "triggers": [
        {"on": "turn_end", "source": "self", "actions": [
          {"action": "set", "value": "heat", "amount": "buff.heat + 3"}]}]}}})"};
  fight.rounds(2).party("a", {.skills = {"probe"}, .passives = {"warm"}}).enemy("b");

  CHECK(fight.log() ==
        Lines{"a casts probe", "b loses 0", "a triggers warm", "a casts probe", "b loses 3", "a triggers warm"});
}

TEST_CASE("set runs even while dying") {
  Scenario fight{R"({"buffs": {"last": {"values": {"power": 1}, "triggers": [
    {"on": "death", "target": "self", "actions": [
      {"action": "set", "value": "power", "amount": 7},
      {"action": "damage", "to": "enemies", "amount": "buff.power"}]}]}}})"};
  fight.party("a", {.skills = {"hit"}}).enemy("b", {.hp = 10, .buffs = {"last"}});

  CHECK(fight.log({"damage"}) == Lines{"b loses 10", "a loses 7"});
}

TEST_CASE("set needs one of its own buff's values, and has no to") {
  Scenario fight{R"({
    "skills": {"x": {"actions": [{"action": "set", "value": "heat", "amount": 1}]}},
    "buffs": {"y": {"values": {"heat": 0}, "triggers": [
      {"on": "round_end", "actions": [
        {"action": "set", "value": "cold", "amount": 1},
        {"action": "set", "value": "heat", "amount": 1, "to": "self"}]}]}}})"};
  fight.party("a").enemy("b");

  CHECK(fight.refusal() == Mentions{"/skills/x/actions/0", "/triggers/0/actions/0/value", "/triggers/0/actions/1/to"});
}

}  // namespace
}  // namespace riposte::test
