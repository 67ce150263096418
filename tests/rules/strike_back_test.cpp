#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

/// Each deals its own HP, and a stage doubles that against a unit with less.
Scenario trade(const Fighter& attacker, const Fighter& defender) {
  Scenario fight{R"({
    "damage_types": {"blow": [{"name": "bully", "if": "self.hp > target.hp", "amount": "amount * 2"}]},
    "skills": {"attack": {"actions": [{"action": "damage", "type": "blow", "amount": "self.hp", "strike_back": "target.hp",
                                       "then": [{"action": "cue", "name": "landed"}]}]}},
    "buffs": {"bubble": {"triggers": [{"before": "damage", "target": "self", "cancel": true}]},
              "mirror": {"triggers": [{"before": "damage", "target": "self", "redirect": "event.source"}]}}})"};
  return fight.party("a", attacker).set("/party/units/0/skills", R"(["attack"])").enemy("b", defender);
}

TEST_CASE("both blows are worked out, stages and all, before either lands") {
  const Scenario fight = trade({.hp = 20}, {.hp = 30});

  CHECK(fight.fields("damage", {"source", "target", "amount", "overkill"}) == Lines{"a b 20 0", "b a 20 40"});
  CHECK(fight.fields("cue", {"target"}) == Lines{"b"});
}

TEST_CASE("a unit that the blow kills still strikes back") {
  Scenario fight = trade({.hp = 20}, {.hp = 20});

  CHECK(fight.log({"damage", "death"}) == Lines{"b loses 20", "b dies", "a loses 20", "a dies"});
  CHECK(fight.ending() == "draw by defeat in round 1");
  fight.set("/ruleset/battle/death_check", "{}");
  CHECK(fight.log({"damage", "death"}) == Lines{"b loses 20", "a loses 20", "a dies", "b dies"});
}

TEST_CASE("either blow can be cancelled without the other") {
  CHECK(trade({.passives = {"bubble"}}, {}).damage("target") == Lines{"b"});
  const Scenario fight = trade({}, {.passives = {"bubble"}});
  CHECK(fight.damage("target") == Lines{"a"});
  CHECK(fight.log({"cue"}).empty());
}

TEST_CASE("a blow back does not land on an attacker whom its own blow has killed") {
  CHECK(trade({}, {.passives = {"mirror"}}).log({"damage", "death"}) == Lines{"a loses 100", "a dies"});
}

}  // namespace
}  // namespace riposte::test
