#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

/// a gives b the buff hex in rounds 1 and 2 of 6.
Scenario applied_twice(std::string_view buff) {
  Scenario fight{R"({"skills": {"curse": {"if": "round <= 2", "actions": [{"action": "add_buff", "buff": "hex"}]}}})"};
  fight.set("/ruleset/buffs/hex", buff).rounds(6).party("a", {.skills = {"curse"}}).enemy("b");
  return fight;
}

bool keeps_its_instance(const Scenario& fight) {
  const Lines instances = fight.fields("buff_added", {"instance"});
  return instances.at(0) == instances.at(1);
}

TEST_CASE("refresh, the default, resets the duration") {
  const Scenario fight = applied_twice(R"({"duration": {"turns": 3}})");
  CHECK(fight.fields("buff_added", {"stacks", "duration/turns"}) == Lines{"1 3", "1 3"});
  CHECK(fight.fields("buff_removed", {"round"}) == Lines{"4"});
  CHECK(keeps_its_instance(fight));
}

TEST_CASE("stack adds a stack and refreshes") {
  const Scenario fight = applied_twice(R"({"reapply": "stack", "max_stacks": 5, "duration": {"turns": 3}})");
  CHECK(fight.fields("buff_added", {"stacks", "duration/turns"}) == Lines{"1 3", "2 3"});
  CHECK(fight.fields("buff_removed", {"round"}) == Lines{"4"});
  CHECK(keeps_its_instance(fight));
}

TEST_CASE("stacks stop at max_stacks") {
  Scenario fight = applied_twice(R"({"reapply": "stack", "max_stacks": 5})");
  fight.set("/ruleset/skills/curse/actions/0/stacks", "3");

  CHECK(fight.fields("buff_added", {"stacks"}) == Lines{"3", "5"});
}

TEST_CASE("stacks are refused on a buff that does not stack") {
  Scenario fight = applied_twice("{}");
  CHECK(fight.set("/ruleset/skills/curse/actions/0/stacks", "3").refusal() == Mentions{"/curse/actions/0/stacks"});
}

TEST_CASE("extend adds the duration") {
  const Scenario fight = applied_twice(R"({"reapply": "extend", "duration": {"turns": 3}})");
  CHECK(fight.fields("buff_added", {"duration/turns"}) == Lines{"3", "5"});
  CHECK(fight.fields("buff_removed", {"round"}) == Lines{"6"});
  CHECK(keeps_its_instance(fight));
}

TEST_CASE("replace removes the buff and then adds another") {
  const Scenario fight = applied_twice(R"({"reapply": "replace"})");
  CHECK(fight.log({"buff_added", "buff_removed"}) == Lines{"b gains hex", "b drops hex: replaced", "b gains hex"});
  CHECK_FALSE(keeps_its_instance(fight));
}

TEST_CASE("ignore logs nothing and changes nothing") {
  const Scenario fight = applied_twice(R"({"reapply": "ignore", "duration": {"turns": 3}})");
  CHECK(fight.fields("buff_added", {"round"}) == Lines{"1"});
  CHECK(fight.fields("buff_removed", {"round"}) == Lines{"3"});
}

TEST_CASE("separate adds an instance with its own duration") {
  const Scenario fight = applied_twice(R"({"reapply": "separate", "duration": {"turns": 3}})");
  CHECK(fight.fields("buff_removed", {"round"}) == Lines{"3", "4"});
  CHECK(fight.fields("buff_removed", {"instance"}) == fight.fields("buff_added", {"instance"}));
  CHECK_FALSE(keeps_its_instance(fight));
}

TEST_CASE("refreshing keeps a trigger's limit counts, and replacing does not") {
  Scenario fight = applied_twice(R"({"triggers": [
    {"on": "turn_start", "source": "self", "limit": {"battle": 1}, "actions": [
      {"action": "damage", "amount": 1}]}]})");
  CHECK(fight.damage("round") == Lines{"1"});
  CHECK(fight.set("/ruleset/buffs/hex/reapply", R"("replace")").damage("round") == Lines{"1", "2"});
}

TEST_CASE("refreshing keeps a buff's age") {
  Scenario fight{R"({
    "buffs": {"x": {"tags": ["ill"]}, "y": {"tags": ["ill"]}},
    "skills": {"probe": {"actions": [
      {"action": "add_buff", "buff": "x"},
      {"action": "remove_buff", "tag": "ill", "count": 1}]}}})"};
  fight.party("a", {.skills = {"probe"}}).enemy("b", {.buffs = {"x", "y"}});

  CHECK(fight.fields("buff_removed", {"buff"}) == Lines{"x"});
}

TEST_CASE("a buff added by replace is never a passive") {
  Scenario fight{R"({
    "buffs": {"x": {"reapply": "replace"}},
    "skills": {"probe": {"actions": [
      {"action": "add_buff", "buff": "x"},
      {"action": "remove_buff", "buff": "x"}]}}})"};
  fight.party("a", {.skills = {"probe"}}).enemy("b", {.passives = {"x"}});

  CHECK(fight.log() == Lines{"a casts probe", "b drops x: replaced", "b gains x", "b drops x: removed"});
}

TEST_CASE("a different buff replaces the holder of an exclusive group, unless the holder's rank is higher") {
  Scenario fight{R"({
    "buffs": {
      "low": {"exclusive": "stance"},
      "peer": {"exclusive": "stance"},
      "high": {"exclusive": "stance", "rank": 1}},
    "skills": {"probe": {"actions": [
      {"action": "add_buff", "buff": "peer"},
      {"action": "add_buff", "buff": "high"},
      {"action": "add_buff", "buff": "low"},
      {"action": "add_buff", "buff": "high"}]}}})"};
  fight.party("a", {.skills = {"probe"}}).enemy("b", {.buffs = {"low"}});

  CHECK(fight.log({"buff_added", "buff_removed"}) ==
        Lines{"b drops low: replaced", "b gains peer", "b drops peer: replaced", "b gains high", "b gains high"});
}

TEST_CASE("passives and starting buffs skip reapply and exclusive") {
  Scenario fight{R"({"buffs": {"x": {"exclusive": "stance", "reapply": "ignore"}, "y": {"exclusive": "stance"}}})"};
  fight.party("a", {.passives = {"x"}, .buffs = {"x", "y"}}).enemy("b");

  CHECK(fight.at_end("a", "buffs/0/buff") == "x");
  CHECK(fight.at_end("a", "buffs/1/buff") == "x");
  CHECK(fight.at_end("a", "buffs/2/buff") == "y");
}

TEST_CASE("a buff that replaces another takes no HP and no resource on the way", "[clamps_midway]") {
  Scenario fight{R"({
    "resources": {"mana": {"max": "self.max_hp"}},
    "skills": {"shout": {"target": "self", "actions": [{"action": "add_buff", "buff": "giant"}]}},
    "buffs": {"giant": {"reapply": "replace", "exclusive": "size", "modifiers": [{"attribute": "max_hp", "add": 50}]},
              "titan": {"exclusive": "size", "modifiers": [{"attribute": "max_hp", "add": 80}]}}})"};
  fight.party("a", {.skills = {"shout"}, .buffs = {GENERATE("giant", "titan")}}).enemy("b");

  CHECK(fight.at_end("a", "hp") == "150");
  CHECK(fight.at_end("a", "resources/mana") == "150");
  CHECK(fight.engine(1).at_end("a", "hp") == "100");
}

}  // namespace
}  // namespace riposte::test
