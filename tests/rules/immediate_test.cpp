#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kThorns = R"({
    "skills": {"twin": {"actions": [
      {"action": "damage", "amount": 7, "hits": 2, "then": [{"action": "heal", "to": "self", "amount": 0}]}]}},
    "buffs": {"thorns": {"triggers": [
      {"on": "damage", "target": "self", "immediate": true, "actions": [
        {"action": "damage", "to": "event.source", "amount": 1}]}]}}})";

TEST_CASE("an immediate reaction waits only for the current hit and its then") {
  Scenario fight{kThorns};
  fight.party("a", {.skills = {"twin"}}).enemy("b", {.passives = {"thorns"}});

  CHECK(fight.log({"damage", "heal"}) ==
        Lines{"b loses 7", "a heals 0", "a loses 1", "b loses 7", "a heals 0", "a loses 1"});
}

TEST_CASE("an immediate reaction comes between the targets of an action") {
  Scenario fight{R"({
    "skills": {"hex": {"target": "enemies", "actions": [{"action": "add_buff", "buff": "mark"}]}},
    "buffs": {"ear": {"triggers": [
      {"on": "buff_added", "target": "self", "immediate": true, "actions": [{"action": "heal", "amount": 0}]}]}}})"};
  fight.party("a", {.skills = {"hex"}}).enemy("b", {.passives = {"ear"}}).enemy("c");

  CHECK(fight.log({"buff_added", "heal"}) == Lines{"b gains mark", "b heals 0", "c gains mark"});
}

TEST_CASE("a skill stops when an immediate reaction kills its caster") {
  Scenario fight{kThorns};
  fight.party("a", {.hp = 1, .skills = {"twin"}}).enemy("b", {.passives = {"thorns"}});
  fight.set("/ruleset/skills/twin/actions",
            R"([{"action": "damage", "amount": 7, "hits": 2}, {"action": "damage", "amount": 3}])");

  CHECK(fight.log({"damage", "death"}) == Lines{"b loses 7", "a loses 1", "a dies"});
}

TEST_CASE("a skill stops when an immediate reaction stuns its caster") {
  Scenario fight{kThorns};
  fight.set("/ruleset/buffs/thorns/triggers/0/actions",
            R"([{"action": "add_buff", "buff": "stun", "to": "event.source"}])");
  fight.party("a", {.skills = {"twin"}}).enemy("b", {.passives = {"thorns"}});

  CHECK(fight.log({"damage", "buff_added"}) == Lines{"b loses 7", "a gains stun"});
}

TEST_CASE("an immediate reaction to a cast runs after payment and accuracy, and before the first action") {
  Scenario fight{R"({
    "resources": {"mp": {"max": 9}},
    "skills": {"sweep": {"target": "enemies", "cost": {"mp": 1}, "accuracy": "target.hp == 100",
      "actions": [{"action": "damage", "amount": 5}]}},
    "buffs": {"first": {"triggers": [
      {"on": "cast", "target": "self", "immediate": true, "actions": [
        {"action": "damage", "to": "event.source", "amount": 1}]}]}}})"};
  fight.party("a", {.skills = {"sweep"}}).enemy("b", {.passives = {"first"}}).enemy("c", {.hp = 50});

  CHECK(fight.log() == Lines{"a casts sweep", "a mp -1", "a misses c", "b triggers first", "a loses 1", "b loses 5"});
}

TEST_CASE("an immediate reaction to a cast still runs when every target is missed") {
  Scenario fight{R"({
    "skills": {"wild": {"accuracy": 0, "actions": [{"action": "damage", "amount": 5}]}},
    "buffs": {"first": {"triggers": [
      {"on": "cast", "target": "self", "immediate": true, "actions": [{"action": "heal", "amount": 0}]}]}}})"};
  fight.party("a", {.skills = {"wild"}}).enemy("b", {.passives = {"first"}});

  CHECK(fight.log({"miss", "trigger"}) == Lines{"a misses b", "b triggers first"});
}

TEST_CASE(
    "what an immediate reaction raises is settled before the skill goes on, while the skill's own reactions wait") {
  Scenario fight{kThorns};
  fight.set("/ruleset/buffs/ear/triggers",
            R"([{"on": "damage", "target": "self", "actions": [{"action": "add_buff", "buff": "mark"}]}])");
  fight.party("a", {.skills = {"twin"}, .passives = {"ear"}}).enemy("b", {.passives = {"ear", "thorns"}});

  CHECK(fight.log({"damage", "buff_added"}) == Lines{"b loses 7", "a loses 1", "a gains mark", "b loses 7", "a loses 1",
                                                     "a gains mark", "b gains mark", "b gains mark"});
}

}  // namespace
}  // namespace riposte::test
