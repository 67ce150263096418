#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

TEST_CASE("a shield absorbs damage before HP, and is used up just after the hit that spends it") {
  Scenario fight{R"({"buffs": {"ward": {"shield": 15}}})"};
  fight.rounds(2).party("a", {.skills = {"hit"}}).enemy("b", {.buffs = {"ward"}});

  CHECK(fight.fields("damage", {"amount", "absorbed", "hp"}) == Lines{"0 10 100", "5 5 95"});
  CHECK(fight.log({"damage", "buff_removed"}) == Lines{"b loses 0", "b loses 5", "b drops ward: used_up"});
}

TEST_CASE("the oldest shield goes first, and a unit's shield is their total") {
  Scenario fight{R"({
    "buffs": {"old": {"shield": 4}, "young": {"shield": 20}},
    "skills": {"probe": {"actions": [{"action": "damage", "amount": "target.shield / 4"}]}}})"};
  fight.party("a", {.skills = {"probe"}}).enemy("b", {.buffs = {"old", "young"}});

  CHECK(fight.log({"buff_removed"}) == Lines{"b drops old: used_up"});
  CHECK(fight.at_end("b", "buffs/0/shield") == "18");
}

TEST_CASE("a spent shield leaves after the death that it failed to stop") {
  Scenario fight{R"({"buffs": {"ward": {"shield": 3}}})"};
  fight.party("a", {.skills = {"hit"}}).enemy("b", {.hp = 5, .buffs = {"ward"}});

  CHECK(fight.log() == Lines{"a casts hit", "b loses 5", "b dies", "b drops ward: used_up"});
  CHECK(fight.fields("damage", {"absorbed", "overkill"}) == Lines{"3 2"});
}

TEST_CASE("a stacked shield adds to what is left, and otherwise the larger stays") {
  Scenario fight{R"({
    "buffs": {"ward": {"shield": "caster.level * 10.05"}},
    "skills": {"guard": {"actions": [{"action": "add_buff", "buff": "ward"}, {"action": "damage", "amount": 5}]}}})"};
  fight.party("a", {.skills = {"guard"}, .more = R"({"level": 2})"}).party("c", {.skills = {"guard"}});
  fight.party("d", {.skills = {"guard"}, .more = R"({"level": 3})"}).enemy("b");

  CHECK(fight.fields("buff_added", {"shield"}) == Lines{"20", "15", "30"});
  fight.set("/ruleset/buffs/ward/reapply", R"("stack")").set("/ruleset/buffs/ward/max_stacks", "9");
  CHECK(fight.fields("buff_added", {"shield"}) == Lines{"20", "25", "50"});
}

TEST_CASE("a shield is evaluated with its buff's own modifiers off") {
  Scenario fight{R"({
    "buffs": {"ward": {"shield": "self.speed", "modifiers": [{"attribute": "speed", "add": 90}]}},
    "skills": {"guard": {"target": "self", "actions": [{"action": "add_buff", "buff": "ward"}]}}})"};
  fight.rounds(2).party("a", {.skills = {"guard"}}).enemy("b");

  CHECK(fight.fields("buff_added", {"shield"}) == Lines{"10", "10"});
}

}  // namespace
}  // namespace riposte::test
