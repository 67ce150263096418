#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kBenchRules = R"({
  "skills": {
    "swap": {"target": "self", "actions": [{"action": "switch"}]},
    "roar": {"actions": [{"action": "switch"}]},
    "run": {"target": "self", "actions": [{"action": "flee"}]},
    "blast": {"target": "enemies", "actions": [{"action": "damage", "amount": 10}]},
    "raise": {"target": {"from": "allies", "dead": true, "count": 1}, "actions": [{"action": "revive", "amount": 50}]}},
  "buffs": {"by_turns": {"duration": {"turns": 1}}, "by_rounds": {"duration": {"rounds": 1}},
            "watcher": {"triggers": [{"on": "round_end", "actions": [{"action": "heal", "amount": 1}]}]}}})";

Fighter benched(Fighter fighter = {}) {
  fighter.more = R"({"bench": true})";
  return fighter;
}

TEST_CASE("the bench neither acts, hears nor is hit, and only its rounds run down") {
  Scenario fight{kBenchRules};
  fight.party("a", {.skills = {"blast"}})
      .enemy("x")
      .enemy("y", benched({.skills = {"hit"}, .passives = {"watcher"}, .buffs = {"by_turns", "by_rounds"}}));
  CHECK(fight.log() == Lines{"a casts blast", "x loses 10", "y drops by_rounds: expired"});
}

TEST_CASE("the ruleset says when the dead are replaced") {
  Scenario fight{kBenchRules};
  fight.rounds(2).party("a", {.skills = {"hit"}}).enemy("x", {.hp = 5}).enemy("y", benched());
  CHECK(fight.log({"enter", "round_end"}) == Lines{"y enters", "round 1 ends", "round 2 ends"});
  CHECK(fight.causes({"enter"}) == Lines{"y enters <- x dies"});
  fight.set("/ruleset/battle/replace", R"("round_end")");
  CHECK(fight.log({"enter", "round_end"}) == Lines{"round 1 ends", "y enters", "round 2 ends"});
  fight.set("/ruleset/battle/replace", R"("never")");
  CHECK(fight.ending() == "party by defeat in round 1");
}

TEST_CASE("a unit that has been replaced is revived on the bench") {
  Scenario fight{kBenchRules};
  fight.party("a", {.skills = {"hit"}})
      .enemy("x", {.hp = 5})
      .enemy("healer", {.skills = {"raise"}})
      .enemy("y", benched());
  CHECK(fight.at_end("x", "hp") == "50");
  CHECK(fight.at_end("x", "place") == "bench");
}

TEST_CASE("a stunned unit can be forced out, and loses its turn") {
  Scenario fight{kBenchRules};
  fight.party("a", {.skills = {"roar"}}).enemy("x", {.buffs = {"stun"}}).enemy("y", benched({.skills = {"hit"}}));
  CHECK(fight.log() == Lines{"a casts roar", "x leaves: switched", "y enters"});
}

TEST_CASE("nobody switches with a dead bench") {
  Scenario fight{kBenchRules};
  fight.party("a", {.skills = {"swap"}}).party("b", benched({.hp = 0})).enemy("x");
  CHECK(fight.log() == Lines{"a casts swap"});
}

TEST_CASE("a unit that flees is replaced, and the side loses when its last has fled") {
  Scenario fight{kBenchRules};
  fight.rounds(5).party("a", {.skills = {"run"}}).party("b", benched({.skills = {"run"}})).enemy("x");
  CHECK(fight.log({"enter", "leave"}) == Lines{"a leaves: fled", "b enters", "b leaves: fled"});
  CHECK(fight.ending() == "enemy by fled in round 2");
}

}  // namespace
}  // namespace riposte::test
