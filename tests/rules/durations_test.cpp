#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

TEST_CASE("a stun of one turn costs one act, whoever is faster") {
  const int speed = GENERATE(5, 20);
  Scenario fight{R"({
    "skills": {"bash": {"cooldown": 9, "actions": [{"action": "add_buff", "buff": "dazed"}]}},
    "buffs": {"dazed": {"states": ["stun"], "duration": {"turns": 1}}}})"};
  fight.rounds(3).party("a", {.skills = {"bash"}}).enemy("b", {.speed = speed, .skills = {"hit"}});

  CHECK(fight.log({"buff_removed"}) == Lines{"b drops dazed: expired"});
  CHECK(fight.damage().size() == 2);
}

TEST_CASE("a self-buff of two turns covers the next two") {
  Scenario fight{R"j({
    "skills": {
      "focus": {"cooldown": 9, "target": "self", "actions": [{"action": "add_buff", "buff": "keen"}]},
      "probe": {"actions": [{"action": "damage", "amount": "has_buff(self, 'keen')"}]}},
    "buffs": {"keen": {"duration": {"turns": 2}}}})j"};
  fight.rounds(4).party("a", {.skills = {"focus", "probe"}}).enemy("b");

  CHECK(fight.damage() == Lines{"1", "1", "0"});
  CHECK(fight.fields("buff_added", {"duration"}) == Lines{R"({"turns":2})"});
}

TEST_CASE("a buff that arrives at turn_start was there when the act began, so that turn counts") {
  Scenario fight{R"({"buffs": {
    "brief": {"duration": {"turns": 1}},
    "dawn": {"triggers": [
      {"on": "turn_start", "source": "self", "actions": [{"action": "add_buff", "buff": "brief"}]}]}}})"};
  fight.party("a", {.passives = {"dawn"}}).enemy("b");

  CHECK(fight.log({"buff_added", "turn_end", "buff_removed"}) ==
        Lines{"a gains brief", "a ends", "a drops brief: expired", "b ends"});
}

TEST_CASE("a turn in which the duration was reset does not count") {
  Scenario fight{R"({
    "skills": {"renew": {"cooldown": 9, "target": "self", "actions": [{"action": "add_buff", "buff": "brief"}]}},
    "buffs": {"brief": {"duration": {"turns": 1}}}})"};
  fight.rounds(3).party("a", {.skills = {"renew"}, .buffs = {"brief"}}).enemy("b");

  CHECK(fight.fields("buff_removed", {"round"}) == Lines{"2"});
}

TEST_CASE("extending is not a reset, so that turn still counts") {
  Scenario fight{R"({
    "skills": {"renew": {"cooldown": 9, "target": "self", "actions": [{"action": "add_buff", "buff": "brief"}]}},
    "buffs": {"brief": {"reapply": "extend", "duration": {"turns": 2}}}})"};
  fight.rounds(6).party("a", {.skills = {"renew"}, .buffs = {"brief"}}).enemy("b");

  CHECK(fight.fields("buff_added", {"duration/turns"}) == Lines{"4"});
  CHECK(fight.fields("buff_removed", {"round"}) == Lines{"4"});
}

TEST_CASE("a duration in rounds ends after the Nth round_end") {
  Scenario fight{R"({
    "skills": {"hex": {"cooldown": 9, "actions": [{"action": "add_buff", "buff": "brief"}]}},
    "buffs": {"brief": {"duration": {"rounds": 2}}}})"};
  fight.rounds(3).party("a", {.skills = {"hex"}}).enemy("b");

  CHECK(fight.log({"round_end", "buff_removed"}) ==
        Lines{"round 1 ends", "round 2 ends", "b drops brief: expired", "round 3 ends"});
}

TEST_CASE("the countdown of rounds includes a buff added during round_end") {
  Scenario fight{R"({"buffs": {
    "brief": {"duration": {"rounds": 1}},
    "dusk": {"triggers": [{"on": "round_end", "actions": [{"action": "add_buff", "buff": "brief"}]}]}}})"};
  fight.party("a", {.passives = {"dusk"}}).enemy("b");

  CHECK(fight.log({"buff_added", "buff_removed"}) == Lines{"a gains brief", "a drops brief: expired"});
}

TEST_CASE("the countdown of rounds includes the passives of the dead") {
  Scenario fight{R"({"buffs": {"brief": {"duration": {"rounds": 1}}}})"};
  fight.party("a", {.skills = {"hit"}}).enemy("b", {.hp = 10, .passives = {"brief"}}).enemy("c");

  CHECK(fight.log({"death", "buff_removed"}) == Lines{"b dies", "b drops brief: expired"});
}

TEST_CASE("countdowns go by unit as listed, oldest buff first") {
  Scenario fight{R"({"buffs": {"x": {"duration": {"rounds": 1}}, "y": {"duration": {"rounds": 1}}}})"};
  fight.party("a", {.buffs = {"y", "x"}}).enemy("b", {.speed = 99, .buffs = {"x", "y"}});

  CHECK(fight.fields("buff_removed", {"target", "buff"}) == Lines{"a y", "a x", "b x", "b y"});
}

TEST_CASE("the last use ends a buff just after its trigger, whose actions still run") {
  Scenario fight{R"({"buffs": {"spark": {"duration": {"uses": 2}, "values": {"power": 3},
    "triggers": [
      {"on": "turn_start", "source": "self", "actions": [
        {"action": "damage", "to": "enemies", "amount": "buff.power * buff.stacks"}]}]}}})"};
  fight.rounds(3).party("a", {.buffs = {"spark"}}).enemy("b");

  CHECK(fight.log() ==
        Lines{"a triggers spark", "b loses 3", "a triggers spark", "a drops spark: used_up", "b loses 3"});
}

TEST_CASE("a reaction that is dropped spends no use") {
  Scenario fight{R"({"buffs": {"spark": {"duration": {"uses": 1}, "triggers": [
    {"on": "round_start", "if": "round == 3", "actions": [{"action": "heal", "amount": 0}]}]}}})"};
  fight.rounds(4).party("a", {.buffs = {"spark"}}).enemy("b");

  CHECK(fight.fields("buff_removed", {"round", "reason"}) == Lines{"3 used_up"});
}

TEST_CASE("the first duration to run out ends the buff, and none means for ever") {
  Scenario fight{R"({"buffs": {
    "x": {"duration": {"turns": 2, "rounds": 5}},
    "y": {"duration": {"turns": 5, "rounds": 3}}}})"};
  fight.rounds(20).party("a", {.buffs = {"x", "y", "mark"}}).enemy("b");

  CHECK(fight.fields("buff_removed", {"round", "buff"}) == Lines{"2 x", "3 y"});
  CHECK(fight.at_end("a", "buffs/0/buff") == "mark");
}

}  // namespace
}  // namespace riposte::test
