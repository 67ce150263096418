#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

TEST_CASE("a reaction is dropped if its buff is gone when its time comes") {
  Scenario fight{R"({"skills": {"disarm": {"actions": [{"action": "remove_buff", "buff": "counter"}]}}})"};
  fight.party("a", {.skills = {"disarm"}}).enemy("b", {.buffs = {"counter"}});

  CHECK(fight.log() == Lines{"a casts disarm", "b drops counter: removed"});
}

TEST_CASE("a new instance of a buff does not inherit the old one's waiting reaction") {
  Scenario fight{R"({"skills": {"swap": {"actions": [
    {"action": "remove_buff", "buff": "counter"},
    {"action": "add_buff", "buff": "counter"}]}}})"};
  fight.party("a", {.skills = {"swap"}}).enemy("b", {.buffs = {"counter"}});

  CHECK(fight.log({"trigger"}).empty());
}

TEST_CASE("a reaction is dropped if its bearer is dead") {
  Scenario fight;
  fight.party("a", {.skills = {"hit"}}).enemy("b", {.hp = 10, .passives = {"counter"}});

  CHECK(fight.log() == Lines{"a casts hit", "b loses 10", "b dies"});
}

TEST_CASE("a reaction's if is checked when its time comes, not when it is raised") {
  Scenario fight{R"({
    "skills": {"twin": {"actions": [{"action": "damage", "amount": 30, "hits": 2}]}},
    "buffs": {"panic": {"triggers": [
      {"on": "damage", "target": "self", "if": "self.hp < 50", "actions": [{"action": "heal", "amount": 20}]}]}}})"};
  fight.party("a", {.skills = {"twin"}}).enemy("b", {.passives = {"panic"}});

  CHECK(fight.fields("heal", {"hp"}) == Lines{"60"});
  CHECK(fight.causes({"trigger"}) == Lines{"b triggers panic <- b loses 30"});
}

TEST_CASE("a limit counts firings in a round or in the battle") {
  Scenario fight{R"({
    "skills": {"flurry": {"actions": [{"action": "damage", "amount": 1, "hits": 3}]}},
    "buffs": {"mend": {"triggers": [
      {"on": "damage", "target": "self", "limit": {"round": 2, "battle": 5}, "actions": [
        {"action": "heal", "amount": 1}]}]}}})"};
  fight.rounds(4).party("a", {.skills = {"flurry"}}).enemy("b", {.passives = {"mend"}});

  CHECK(fight.fields("trigger", {"round"}) == Lines{"1", "1", "2", "2", "3"});
}

TEST_CASE("a false if does not spend a limit, and each bearer has its own") {
  Scenario fight{R"({"buffs": {"once": {"triggers": [
    {"on": "round_start", "if": "round >= 2", "limit": {"battle": 1}, "actions": [
      {"action": "heal", "amount": 0}]}]}}})"};
  fight.rounds(3).party("a", {.passives = {"once"}}).enemy("b", {.passives = {"once"}});

  CHECK(fight.fields("trigger", {"round", "source"}) == Lines{"2 a", "2 b"});
}

TEST_CASE("a reaction that has begun runs to its end, though its buff goes and its bearer dies") {
  Scenario fight{R"({"buffs": {"bomb": {"triggers": [
    {"on": "round_start", "actions": [
      {"action": "remove_buff", "buff": "bomb"},
      {"action": "damage", "amount": 100},
      {"action": "damage", "to": "enemies", "amount": 5}]}]}}})"};
  fight.party("a", {.buffs = {"bomb"}}).enemy("b");

  CHECK(fight.log() == Lines{"a triggers bomb", "a drops bomb: removed", "a loses 100", "a dies", "b loses 5"});
}

}  // namespace
}  // namespace riposte::test
