#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kTurnRules = R"({
  "resources": {"mp": {"max": 5}},
  "skills": {
    "daze": {"priority": 1, "actions": [{"action": "add_buff", "buff": "stun"}]},
    "sap": {"priority": 1, "actions": [{"action": "resource", "resource": "mp", "amount": -5}]},
    "bolt": {"cost": {"mp": 5}, "actions": [{"action": "damage", "amount": 20}]},
    "raise": {"target": {"from": "allies", "dead": true, "count": 1}, "actions": [{"action": "revive", "amount": 50}]},
    "again": {"target": "self", "actions": [{"action": "extra_turn"}]},
    "last_gasp": {"target": "self", "actions": [{"action": "extra_turn"}, {"action": "damage", "amount": 999}]},
    "overreach": {"target": "self", "actions": [{"action": "extra_turn"}, {"action": "add_buff", "buff": "stun"}]},
    "trip": {"actions": [{"action": "shift_turn", "amount": 1}]},
    "free_nova": {"cut_in": true, "actions": [{"action": "damage", "amount": 1}]}},
  "buffs": {"brief": {"duration": {"turns": 2}}}})";

Scenario declared() { return Scenario{kTurnRules}.set("/ruleset/battle/choices", R"("round_start")"); }

Scenario on_a_gauge() {
  return Scenario{kTurnRules}.set("/ruleset/battle/order", R"({"mode": "gauge", "turn_cost": 10})");
}

TEST_CASE("a unit that is stunned after declaring skips, and pays nothing") {
  Scenario fight = declared().party("a", {.skills = {"bolt"}}).enemy("b", {.skills = {"daze"}});
  CHECK(fight.log({"cast", "skip", "resource"}) == Lines{"b casts daze", "a skips: stunned"});
}

TEST_CASE("a declared skill that can no longer be paid for fizzles") {
  Scenario fight = declared().party("a", {.skills = {"bolt", "hit"}}).enemy("b", {.skills = {"sap"}});
  CHECK(fight.log({"cast", "fizzle"}) == Lines{"b casts sap", "a fizzles bolt: cost"});
}

TEST_CASE("a declared skill picks its target at the act") {
  Scenario fight =
      declared().party("a", {.skills = {"hit"}}).party("b", {.skills = {"hit"}}).enemy("x", {.hp = 5}).enemy("y");
  CHECK(fight.damage("target") == Lines{"x", "y"});
}

TEST_CASE("extra turns stop at the round's limit, with a warning") {
  Scenario fight{kTurnRules};
  fight.party("a", {.skills = {"again"}}).enemy("b");
  CHECK(fight.fields("turn_start", {"source", "extra"}) == Lines{"a -", "a true", "a true", "a true", "b -"});
  CHECK(fight.fields("warning", {"reason"}) == Lines{"extra_turn_limit"});
}

TEST_CASE("the ruleset says whether an extra turn counts durations down") {
  Scenario fight{kTurnRules};
  fight.party("a", {.skills = {"again"}, .buffs = {"brief"}}).enemy("b");
  CHECK(fight.at_end("a", "buffs/0/duration/turns") == "1");
  fight.set("/ruleset/battle/extra_turns_count_down", "true");
  CHECK(fight.log({"buff_removed"}) == Lines{"a drops brief: expired"});
}

TEST_CASE("the dead lose an extra turn, and the stunned skip it") {
  Scenario fight{kTurnRules};
  fight.party("a", {.skills = {"last_gasp"}}).party("b", {.skills = {"overreach"}}).enemy("x", {.skills = {"hit"}});
  CHECK(fight.log({"turn_start", "skip"}) == Lines{"a starts", "b starts", "b starts", "b skips: stunned", "x starts"});
}

TEST_CASE("a unit that has had its turn is not shifted") {
  Scenario fight{kTurnRules};
  fight.party("a").enemy("b", {.skills = {"trip"}});
  CHECK(fight.log() == Lines{"b casts trip"});
}

TEST_CASE("on a gauge speed buys turns, which a stunned unit spends too") {
  Scenario fight = on_a_gauge().rounds(2).party("a", {.speed = 15, .buffs = {"stun"}}).enemy("b", {.speed = 0});
  CHECK(fight.fields("skip", {"source", "round"}) == Lines{"a 1", "a 2", "a 2"});
}

TEST_CASE("death empties the gauge") {
  Scenario fight = on_a_gauge()
                       .rounds(2)
                       .party("a", {.hp = 5, .speed = 6})
                       .party("b", {.skills = {"raise"}})
                       .enemy("x", {.speed = 11, .skills = {"bolt"}});
  CHECK(fight.log({"revive"}) == Lines{"a revives with 50"});
  CHECK(fight.fields("turn_start", {"source"}) == Lines{"x", "b", "x", "b"});
}

TEST_CASE("no speed buys more than 100 turns in a round") {
  Scenario fight = on_a_gauge().party("a", {.speed = 1000000}).enemy("b", {.speed = 0});
  CHECK(fight.log({"turn_start"}).size() == 100);
}

TEST_CASE("a free cut-in is cast once between two turns, and never by the stunned, the dead or the benched") {
  Scenario fight{kTurnRules};
  fight.party("a", {.skills = {"free_nova"}})
      .party("dead", {.hp = 0, .skills = {"free_nova"}})
      .enemy("stunned", {.skills = {"free_nova"}, .buffs = {"stun"}})
      .enemy("benched", {.skills = {"free_nova"}, .more = R"({"bench": true})"});
  CHECK(fight.fields("cut_in", {"source"}) == Lines{"a", "a", "a"});
}

TEST_CASE("a verdict names a side or compares a formula, and a tie is a draw") {
  Scenario fight;
  fight.party("a").enemy("b").set("/ruleset/battle/at_round_limit", R"("enemy")");
  CHECK(fight.ending() == "enemy by round_limit in round 1");
  fight.set("/ruleset/battle/at_round_limit", R"j({"highest": "sum(team, each.hp)"})j");
  CHECK(fight.ending() == "draw by round_limit in round 1");
  CHECK(fight.party("c").ending() == "party by round_limit in round 1");
}

TEST_CASE("those that are advanced to a full gauge act in the order that they stood in", "[gauge_forgets_the_lead]") {
  Scenario fight{R"({"battle": {"order": {"mode": "gauge"}},
    "skills": {"dance": {"cooldown": 9, "target": "allies", "actions": [{"action": "shift_turn", "amount": -1}]}}})"};
  fight.party("bard", {.speed = 100, .skills = {"dance"}}).party("slow", {.speed = 50}).party("quick", {.speed = 90});
  fight.enemy("x", {.speed = 1}).rounds(2);

  // What they were advanced past the end is not theirs to keep, so neither acts in round 2.
  CHECK(fight.fields("turn_start", {"source"}) == Lines{"bard", "quick", "slow", "bard"});
  CHECK(fight.engine(1).fields("turn_start", {"source"}) == Lines{"bard", "slow", "quick", "bard"});
}

}  // namespace
}  // namespace riposte::test
