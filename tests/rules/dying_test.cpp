#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

TEST_CASE("a trigger on the bearer's own death runs while dying, and may cast") {
  Scenario fight{R"({"buffs": {"spite": {"triggers": [
    {"on": "death", "target": "self", "actions": [{"action": "cast", "skill": "hit"}]}]}}})"};
  fight.party("a", {.skills = {"hit"}}).enemy("b", {.hp = 10, .buffs = {"spite"}});

  CHECK(fight.log() == Lines{"a casts hit", "b loses 10", "b dies", "b triggers spite", "b casts hit", "a loses 10",
                             "b drops spite: death"});
}

TEST_CASE("while_dying lets any trigger run until the stack empties, and no longer") {
  Scenario fight{R"({"buffs": {"spite": {"triggers": [
    {"on": "damage", "target": "team", "while_dying": true, "actions": [
      {"action": "damage", "to": "event.source", "amount": 1}]}]}}})"};
  fight.rounds(2).party("a", {.skills = {"hit"}}).enemy("b", {.hp = 10, .passives = {"spite"}}).enemy("c");

  CHECK(fight.log({"damage"}) == Lines{"b loses 10", "a loses 1", "c loses 10"});
}

TEST_CASE("a dying bearer hears what happens after its death") {
  Scenario fight{R"({
    "skills": {"sweep": {"target": "enemies", "actions": [{"action": "damage", "amount": 10}]}},
    "buffs": {"gift": {"triggers": [
      {"on": "damage", "target": "allies", "while_dying": true, "actions": [
        {"action": "heal", "to": "event.target", "amount": 3}]}]}}})"};
  fight.party("a", {.skills = {"sweep"}}).enemy("b", {.hp = 10, .buffs = {"gift"}}).enemy("c");

  CHECK(fight.log({"death", "heal"}) == Lines{"b dies", "c heals 3"});
}

TEST_CASE("a trigger on its own death can turn while_dying off") {
  Scenario fight{R"({"buffs": {"spite": {"triggers": [
    {"on": "death", "target": "self", "while_dying": false, "actions": [{"action": "cast", "skill": "hit"}]}]}}})"};
  fight.party("a", {.skills = {"hit"}}).enemy("b", {.hp = 10, .passives = {"spite"}});

  CHECK(fight.log({"trigger"}).empty());
}

TEST_CASE("a dying bearer's other triggers run only if it is revived first") {
  Scenario fight{R"({"buffs": {"phoenix": {"triggers": [
    {"on": "death", "target": "self", "priority": 1, "actions": [{"action": "revive", "amount": 5}]}]}}})"};
  fight.party("a", {.skills = {"hit"}}).enemy("b", {.hp = 10, .passives = {"counter", "phoenix"}});

  CHECK(fight.fields("trigger", {"buff"}) == Lines{"phoenix", "counter"});
  CHECK(fight.set("/ruleset/buffs/phoenix/triggers/0/priority", "0").fields("trigger", {"buff"}) == Lines{"phoenix"});
}

TEST_CASE("the dead keep their passives and lose the rest, without running removed") {
  Scenario fight{R"({"buffs": {"fuse": {"triggers": [
    {"on": "removed", "while_dying": true, "actions": [{"action": "damage", "to": "enemies", "amount": 1}]}]}}})"};
  fight.party("a", {.skills = {"hit"}}).enemy("b", {.hp = 10, .passives = {"mark"}, .buffs = {"fuse"}});

  CHECK(fight.log() == Lines{"a casts hit", "b loses 10", "b dies", "b drops fuse: death"});
  CHECK(fight.at_end("b", "buffs/0/buff") == "mark");
}

TEST_CASE("the living hear the dead's buffs go before the battle's end is checked") {
  Scenario fight{R"({"buffs": {"bond": {"triggers": [
    {"on": "buff_removed", "target": "enemies", "actions": [{"action": "damage", "to": "self", "amount": 100}]}]}}})"};
  fight.party("a", {.skills = {"hit"}, .passives = {"bond"}, .buffs = {"silence"}})
      .enemy("b", {.hp = 10, .buffs = {"mark"}});

  CHECK(fight.log({"death", "buff_removed"}) ==
        Lines{"b dies", "b drops mark: death", "a dies", "a drops silence: death"});
  CHECK(fight.ending() == "draw by defeat in round 1");
}

}  // namespace
}  // namespace riposte::test
