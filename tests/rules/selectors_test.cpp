#include <set>

#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

/// Two allies beside me and three enemies, with me about to cast a skill on this selector.
Scenario aiming_at(std::string_view selector) {
  Scenario fight{R"({"skills": {"probe": {"actions": [{"action": "heal", "amount": 0}]}}})"};
  fight.set("/ruleset/skills/probe/target", selector);
  fight.party("p1", {.hp = 30}).party("me", {.skills = {"probe"}}).party("p2", {.hp = 70});
  fight.enemy("e1", {.hp = 50}).enemy("e2", {.hp = 30, .speed = 99}).enemy("e3", {.hp = 50});
  return fight;
}

Lines chosen_by(std::string_view selector) { return aiming_at(selector).fields("heal", {"target"}); }

TEST_CASE("a skill aims at the first living enemy unless it says otherwise") {
  Scenario fight;
  fight.rounds(2).party("a", {.skills = {"hit"}}).enemy("b", {.hp = 10}).enemy("c").enemy("d", {.speed = 99});

  CHECK(fight.damage("target") == Lines{"b", "c"});
}

TEST_CASE("a pool holds its units in the order listed, party first") {
  CHECK(chosen_by(R"("self")") == Lines{"me"});
  CHECK(chosen_by(R"("allies")") == Lines{"p1", "p2"});
  CHECK(chosen_by(R"("team")") == Lines{"p1", "me", "p2"});
  CHECK(chosen_by(R"("enemies")") == Lines{"e1", "e2", "e3"});
  CHECK(chosen_by(R"("all")") == Lines{"p1", "me", "p2", "e1", "e2", "e3"});
}

TEST_CASE("the party comes first in all, for an enemy too") {
  Scenario fight{R"({"skills": {"quake": {"target": "all", "actions": [{"action": "damage", "amount": 1}]}}})"};
  fight.party("a").enemy("b", {.skills = {"quake"}});

  CHECK(fight.damage("target") == Lines{"a", "b"});
}

TEST_CASE("where narrows a pool and count cuts it") {
  CHECK(chosen_by(R"({"from": "all", "where": "target.hp == 50", "count": "all"})") == Lines{"e1", "e3"});
  CHECK(chosen_by(R"({"from": "enemies", "count": 2})") == Lines{"e1", "e2"});
  CHECK(chosen_by(R"({"from": "allies", "count": 9})") == Lines{"p1", "p2"});
}

TEST_CASE("lowest and highest take one unit, and the order listed breaks ties") {
  CHECK(chosen_by(R"({"from": "all", "lowest": "target.hp"})") == Lines{"p1"});
  CHECK(chosen_by(R"({"from": "enemies", "highest": "target.hp"})") == Lines{"e1"});
  CHECK(chosen_by(R"({"from": "enemies", "lowest": "target.hp", "count": 2})") == Lines{"e2", "e1"});
}

TEST_CASE("a random selector can take any unit, and never one twice") {
  Scenario fight = aiming_at(R"({"from": "enemies", "random": true, "count": 2})");
  std::set<std::string> seen;
  for (int seed = 0; seed < 30; ++seed) {
    const Lines chosen = fight.seed(seed).fields("heal", {"target"});
    REQUIRE(chosen.size() == 2);
    CHECK(chosen[0] != chosen[1]);
    seen.insert(chosen.begin(), chosen.end());
  }
  CHECK(seen == std::set<std::string>{"e1", "e2", "e3"});
}

TEST_CASE("a selector that neither ranks nor draws must give a count, and none may do both") {
  CHECK(aiming_at(R"({"from": "enemies"})").refusal() == Mentions{"/skills/probe/target", "count"});
  CHECK(aiming_at(R"({"from": "enemies", "lowest": "target.hp", "random": true})").refusal() ==
        Mentions{"/skills/probe/target"});
}

TEST_CASE("a skill has no event and no buff's caster to select") {
  CHECK(aiming_at(R"("event.source")").refusal() == Mentions{"/skills/probe/target"});
  CHECK(aiming_at(R"("caster")").refusal() == Mentions{"/skills/probe/target"});
}

TEST_CASE("a trigger's action can go to its bearer, its caster or either unit of the event") {
  Scenario fight{R"({
    "skills": {"bless": {"target": "allies", "actions": [{"action": "add_buff", "buff": "eye"}]}},
    "buffs": {"eye": {"triggers": [
      {"on": "damage", "source": "enemies", "actions": [
        {"action": "heal", "amount": 0},
        {"action": "heal", "to": "caster", "amount": 0},
        {"action": "heal", "to": "event.source", "amount": 0},
        {"action": "heal", "to": "event.target", "amount": 0}]}]}}})"};
  fight.party("victim", {.speed = 1}).party("giver", {.skills = {"bless"}}).enemy("foe", {.skills = {"hit"}});

  CHECK(fight.fields("heal", {"target"}) == Lines{"victim", "giver", "foe", "victim"});
}

TEST_CASE("by names who is logged as an action's source") {
  Scenario fight{R"({
    "skills": {"hex": {"actions": [{"action": "add_buff", "buff": "curse"}]}},
    "buffs": {"curse": {"triggers": [
      {"on": "turn_start", "source": "allies", "actions": [
        {"action": "damage", "amount": 1},
        {"action": "damage", "amount": 1, "by": "self"},
        {"action": "damage", "amount": 1, "by": "event.source"}]}]}}})"};
  fight.party("a", {.skills = {"hex"}}).enemy("b").enemy("c");

  CHECK(fight.fields("damage", {"source", "target"}) == Lines{"a b", "b b", "c b"});
}

}  // namespace
}  // namespace riposte::test
