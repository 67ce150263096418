#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

/// Buffs that answer the start of a round by healing 0.
constexpr std::string_view kEars = R"({"buffs": {
    "x": {"triggers": [{"on": "round_start", "actions": [{"action": "heal", "amount": 0}]}]},
    "y": {"triggers": [{"on": "round_start", "actions": [{"action": "heal", "amount": 0}]}]},
    "urgent": {"triggers": [{"on": "round_start", "priority": 1, "actions": [{"action": "heal", "amount": 0}]}]},
    "lazy": {"triggers": [{"on": "round_start", "priority": -1, "actions": [{"action": "heal", "amount": 0}]}]}}})";

TEST_CASE("higher priority goes before speed") {
  Scenario fight{kEars};
  fight.party("a", {.speed = 99, .passives = {"lazy", "x"}}).enemy("b", {.passives = {"urgent"}});

  CHECK(fight.fields("trigger", {"buff"}) == Lines{"urgent", "x", "lazy"});
}

TEST_CASE("the faster bearer goes first, then the party, then the order listed, then the older buff") {
  Scenario fight{kEars};
  fight.enemy("e", {.passives = {"x"}}).enemy("quick", {.speed = 11, .passives = {"x"}});
  fight.party("p2", {.passives = {"y"}, .buffs = {"x"}}).party("p1", {.passives = {"x"}});

  CHECK(fight.fields("trigger", {"source", "buff"}) == Lines{"quick x", "p2 y", "p2 x", "p1 x", "e x"});
}

TEST_CASE("a buff's triggers run in their own order") {
  Scenario fight{R"({"buffs": {"x": {"triggers": [
    {"on": "round_start", "actions": [{"action": "damage", "amount": 2}]},
    {"on": "round_start", "actions": [{"action": "damage", "amount": 1}]}]}}})"};
  fight.party("a", {.passives = {"x"}}).enemy("b");

  CHECK(fight.damage() == Lines{"2", "1"});
}

TEST_CASE("the earlier event goes before speed, but after priority") {
  Scenario fight{R"({
    "skills": {"sweep": {"target": "enemies", "actions": [{"action": "damage", "amount": 1}]}},
    "buffs": {
      "x": {"triggers": [{"on": "damage", "target": "self", "actions": [{"action": "heal", "amount": 0}]}]},
      "urgent": {"triggers": [
        {"on": "damage", "target": "self", "priority": 1, "actions": [{"action": "heal", "amount": 0}]}]}}})"};
  fight.party("a", {.skills = {"sweep"}}).enemy("b", {.passives = {"x"}}).enemy("c", {.speed = 99, .passives = {"x"}});
  fight.enemy("d", {.passives = {"urgent"}});

  CHECK(fight.fields("trigger", {"source"}) == Lines{"d", "b", "c"});
}

TEST_CASE("a batch is sorted by the speeds of the moment it goes on the stack, and only then") {
  Scenario fight{R"({
    "skills": {"web": {"actions": [{"action": "add_buff", "buff": "slow"}]}},
    "buffs": {
      "slow": {"modifiers": [{"attribute": "speed", "add": -5}]},
      "x": {"triggers": [
        {"on": "cast", "source": "enemies", "actions": [
          {"action": "add_buff", "buff": "slow",
            "to": {"from": "allies", "where": "target.level == 2", "count": "all"}}]}]}}})"};
  fight.party("a", {.skills = {"web"}}).enemy("b", {.passives = {"x"}}).enemy("c", {.passives = {"x"}});
  fight.enemy("d", {.passives = {"x"}, .more = R"({"level": 2})"});

  CHECK(fight.fields("trigger", {"source"}) == Lines{"c", "d", "b"});
}

TEST_CASE("what a reaction raises runs before the reactions still waiting") {
  Scenario fight{R"({"buffs": {
    "x": {"triggers": [
      {"on": "round_start", "actions": [{"action": "damage", "amount": 1}, {"action": "damage", "amount": 2}]}]},
    "mend": {"triggers": [
      {"on": "damage", "target": "self", "actions": [{"action": "heal", "amount": "event.amount"}]}]}}})"};
  fight.party("a", {.passives = {"x", "mend"}}).enemy("b", {.passives = {"x"}});

  CHECK(fight.log({"damage", "heal"}) ==
        Lines{"a loses 1", "a loses 2", "a heals 1", "a heals 2", "b loses 1", "b loses 2"});
}

}  // namespace
}  // namespace riposte::test
