#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

TEST_CASE("a unit casts the first usable skill in its list") {
  Scenario fight{R"({"skills": {"late": {"if": "round == 2", "actions": [{"action": "damage", "amount": 1}]}}})"};
  fight.rounds(3).party("a", {.skills = {"late", "hit"}}).enemy("b");

  CHECK(fight.fields("cast", {"skill"}) == Lines{"hit", "late", "hit"});
}

TEST_CASE("a skill with no target is not usable") {
  Scenario fight{R"({"skills": {"aid": {"target": "allies", "actions": [{"action": "heal", "amount": 1}]}}})"};
  fight.party("a", {.skills = {"aid"}}).enemy("b", {.skills = {"aid", "hit"}});

  CHECK(fight.log({"cast", "skip"}) == Lines{"a skips: no_usable_skill", "b casts hit"});
}

TEST_CASE("a cooldown of N blocks the unit's next N turns") {
  Scenario fight{R"({"skills": {"slam": {"cooldown": 2, "actions": [{"action": "damage", "amount": 1}]}}})"};
  fight.rounds(5).party("a", {.skills = {"slam", "hit"}}).enemy("b");

  CHECK(fight.fields("cast", {"skill"}) == Lines{"slam", "hit", "hit", "slam", "hit"});
}

TEST_CASE("each unit has its own cooldowns") {
  Scenario fight{R"({"skills": {"slam": {"cooldown": 1, "actions": [{"action": "damage", "amount": 1}]}}})"};
  fight.rounds(3).party("a", {.skills = {"slam"}}).party("c", {.skills = {"slam"}}).enemy("b");

  CHECK(fight.fields("cast", {"round", "source"}) == Lines{"1 a", "1 c", "3 a", "3 c"});
}

TEST_CASE("a skipped turn still counts a cooldown down") {
  Scenario fight{R"({
    "buffs": {"dazed": {"states": ["stun"], "duration": {"turns": 1}}},
    "skills": {"slam": {"cooldown": 1, "actions": [{"action": "add_buff", "buff": "dazed", "to": "self"}]}}})"};
  fight.rounds(3).party("a", {.skills = {"slam", "hit"}}).enemy("b");

  CHECK(fight.fields("cast", {"round", "skill"}) == Lines{"1 slam", "3 slam"});
}

TEST_CASE("each action runs on each target before the next action") {
  Scenario fight{R"({"skills": {"sweep": {"target": "enemies", "actions": [
    {"action": "damage", "amount": 1},
    {"action": "add_buff", "buff": "mark"}]}}})"};
  fight.party("a", {.skills = {"sweep"}}).enemy("b").enemy("c");

  CHECK(fight.log() == Lines{"a casts sweep", "b loses 1", "c loses 1", "b gains mark", "c gains mark"});
  CHECK(fight.fields("cast", {"targets"}) == Lines{R"(["b","c"])"});
}

TEST_CASE("accuracy is rolled once for each target, and a miss drops it") {
  Scenario fight{R"({"skills": {"sweep": {"target": "enemies", "accuracy": "target.hp == 100",
    "actions": [{"action": "damage", "amount": 1, "hits": 2}, {"action": "add_buff", "buff": "mark"}]}}})"};
  fight.party("a", {.skills = {"sweep"}}).enemy("b").enemy("c", {.hp = 50});

  CHECK(fight.log() == Lines{"a casts sweep", "a misses c", "b loses 1", "b loses 1", "b gains mark"});
  CHECK(fight.fields("miss", {"skill"}) == Lines{"sweep"});
}

TEST_CASE("a skill that misses everyone is paid for, cools down and does nothing more") {
  Scenario fight{R"({
    "resources": {"mp": {"max": 9}},
    "skills": {"wild": {"accuracy": 0, "cost": {"mp": 1}, "cooldown": 1, "actions": [
      {"action": "heal", "to": "self", "amount": 1}]}}})"};
  fight.rounds(2).party("a", {.skills = {"wild"}}).enemy("b");

  CHECK(fight.log() == Lines{"a casts wild", "a mp -1", "a misses b"});
}

TEST_CASE("an action's if is checked for each unit") {
  Scenario fight{R"({"skills": {"cull": {"target": "enemies", "actions": [
    {"action": "damage", "amount": 1, "if": "target.hp < 60"}]}}})"};
  fight.party("a", {.skills = {"cull"}}).enemy("b").enemy("c", {.hp = 50});

  CHECK(fight.damage("target") == Lines{"c"});
}

TEST_CASE("an action passes over a target that has died") {
  Scenario fight{R"({
    "resources": {"mp": {"max": 9}},
    "skills": {"end": {"actions": [
      {"action": "damage", "amount": 100},
      {"action": "damage", "amount": 1},
      {"action": "heal", "amount": 1},
      {"action": "add_buff", "buff": "mark"},
      {"action": "resource", "resource": "mp", "amount": -1},
      {"action": "remove_buff", "buff": "silence"},
      {"action": "heal", "to": "self", "amount": 1}]}}})"};
  fight.party("a", {.skills = {"end"}}).enemy("b", {.buffs = {"silence"}}).enemy("c");

  CHECK(fight.log() == Lines{"a casts end", "b loses 100", "b dies", "a heals 0", "b drops silence: death"});
}

TEST_CASE("the if action checks its condition once, and runs one branch on the skill's targets") {
  Scenario fight{R"({"skills": {"probe": {"target": "enemies", "actions": [
    {"action": "if", "condition": "self.hp < 100",
      "then": [{"action": "heal", "to": "self", "amount": 99}, {"action": "damage", "amount": 1}],
      "else": [{"action": "damage", "amount": 2}]}]}}})"};
  fight.rounds(2).party("a", {.hp = 50, .skills = {"probe"}}).enemy("b").enemy("c");

  CHECK(fight.log({"damage"}) == Lines{"b loses 1", "c loses 1", "b loses 2", "c loses 2"});
}

TEST_CASE("the if action has no to, and no target in its condition") {
  Scenario fight{R"({"skills": {"x": {"actions": [
    {"action": "if", "condition": "target.hp", "then": [{"action": "heal", "amount": 1}]},
    {"action": "if", "condition": true, "to": "self", "then": [{"action": "heal", "amount": 1}]}]}}})"};
  fight.party("a").enemy("b");

  CHECK(fight.refusal() == Mentions{"/skills/x/actions/0/condition", "/skills/x/actions/1/to"});
}

}  // namespace
}  // namespace riposte::test
