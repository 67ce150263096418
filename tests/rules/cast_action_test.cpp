#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

TEST_CASE("a cast action is free, and ignores the skill's cooldown and if") {
  Scenario fight{R"({
    "resources": {"mp": {"max": 5}},
    "skills": {
      "nuke": {"cost": {"mp": 99}, "cooldown": 9, "if": false, "actions": [{"action": "damage", "amount": 1}]},
      "twice": {"actions": [{"action": "cast", "skill": "nuke"}, {"action": "cast", "skill": "nuke"}]}}})"};
  fight.party("a", {.skills = {"twice"}}).enemy("b");

  CHECK(fight.log() == Lines{"a casts twice", "a casts nuke", "b loses 1", "a casts nuke", "b loses 1"});
}

TEST_CASE("a cast action starts no cooldown") {
  Scenario fight{R"({
    "skills": {"slam": {"cooldown": 9, "actions": [{"action": "damage", "amount": 1}]}},
    "buffs": {"eager": {"triggers": [{"on": "battle_start", "actions": [{"action": "cast", "skill": "slam"}]}]}}})"};
  fight.party("a", {.skills = {"slam"}, .passives = {"eager"}}).enemy("b");

  CHECK(fight.fields("cast", {"round", "skill"}) == Lines{"0 slam", "1 slam"});
}

TEST_CASE("a cast action casts once on all the units in its to, or else on the skill's own target") {
  Scenario fight{R"({"skills": {"combo": {"target": "self", "actions": [
    {"action": "cast", "skill": "hit", "to": "enemies"},
    {"action": "cast", "skill": "hit"}]}}})"};
  fight.party("a", {.skills = {"combo"}}).enemy("b").enemy("c");

  CHECK(fight.fields("cast", {"skill", "targets"}) == Lines{R"(combo ["a"])", R"(hit ["b","c"])", R"(hit ["b"])"});
}

TEST_CASE("a cast action is part of the current step, so reactions wait for the outer skill") {
  Scenario fight{R"({"skills": {"combo": {"target": "self", "actions": [
    {"action": "cast", "skill": "hit"},
    {"action": "heal", "amount": 0}]}}})"};
  fight.party("a", {.skills = {"combo"}}).enemy("b", {.passives = {"counter"}});

  CHECK(fight.log({"damage", "heal"}) == Lines{"b loses 10", "a heals 0", "a loses 10"});
}

TEST_CASE("the bearer casts, whoever gave it the buff") {
  Scenario fight{R"({"skills": {"teach": {"target": "allies", "actions": [
    {"action": "add_buff", "buff": "counter"}]}}})"};
  fight.party("pupil").party("master", {.skills = {"teach"}}).enemy("b", {.skills = {"hit"}});

  CHECK(fight.fields("damage", {"source", "target"}) == Lines{"b pupil", "pupil b"});
}

TEST_CASE("a cast fizzles with the first that holds of stunned, silenced and no_target") {
  Scenario fight{R"({
    "skills": {"aid": {"target": "allies", "actions": [{"action": "heal", "amount": 1}]}},
    "buffs": {"eager": {"triggers": [{"on": "battle_start", "actions": [{"action": "cast", "skill": "aid"}]}]}}})"};
  fight.enemy("b").party("a", {.passives = {"eager"}});

  CHECK(fight.log({"fizzle"}) == Lines{"a fizzles aid: no_target"});
  CHECK(fight.set("/party/units/0/buffs", R"(["silence"])").log({"fizzle"}) == Lines{"a fizzles aid: silenced"});
  CHECK(fight.set("/party/units/0/buffs", R"(["silence", "stun"])").log({"fizzle"}) == Lines{"a fizzles aid: stunned"});
}

TEST_CASE("a silenced unit still casts a basic skill") {
  Scenario fight;
  fight.party("a", {.skills = {"hit"}}).enemy("b", {.passives = {"counter"}, .buffs = {"silence"}});

  CHECK(fight.damage("target") == Lines{"b", "a"});
}

TEST_CASE("a unit that has died in its own reaction fizzles") {
  Scenario fight{R"({"buffs": {"rash": {"triggers": [
    {"on": "battle_start", "actions": [
      {"action": "add_buff", "buff": "stun"},
      {"action": "damage", "amount": 100},
      {"action": "cast", "skill": "hit"}]}]}}})"};
  fight.party("a", {.passives = {"rash"}}).enemy("b");

  CHECK(fight.log({"fizzle", "cast"}) == Lines{"a fizzles hit: dead"});
}

TEST_CASE("a counter on an attacker that has died fizzles for want of a target") {
  Scenario fight{R"({"skills": {"blast": {"target": "enemies", "actions": [{"action": "damage", "amount": 1}]}}})"};
  fight.party("a", {.hp = 10, .skills = {"blast"}})
      .party("d")
      .enemy("b", {.passives = {"counter"}})
      .enemy("c", {.passives = {"counter"}});

  CHECK(fight.log({"death", "fizzle"}) == Lines{"a dies", "c fizzles hit: no_target"});
}

TEST_CASE("skills that cast each other in a ring are refused") {
  Scenario fight{R"({"skills": {
    "ping": {"actions": [{"action": "cast", "skill": "pong"}]},
    "pong": {"actions": [{"action": "damage", "amount": 1, "then": [{"action": "cast", "skill": "ping"}]}]}}})"};
  fight.party("a").enemy("b");

  CHECK(fight.refusal() == Mentions{"/ruleset/skills/", "ping", "pong"});
}

TEST_CASE("a cast action's condition has no target") {
  Scenario fight{R"({"skills": {"combo": {"actions": [{"action": "cast", "skill": "hit", "if": "target.hp > 0"}]}}})"};
  fight.party("a").enemy("b");

  CHECK(fight.refusal() == Mentions{"/ruleset/skills/combo/actions/0/if"});
}

}  // namespace
}  // namespace riposte::test
