#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kOpenTurnRules = R"({
  "resources": {"ap": {"max": 3}},
  "skills": {
    "jab": {"ends_turn": false, "cost": {"ap": 1}, "actions": [{"action": "damage", "amount": 1}]},
    "hum": {"ends_turn": false, "target": "self"},
    "psych": {"ends_turn": false, "cooldown": 1, "target": "self", "actions": [{"action": "add_buff", "buff": "keen"}]}},
  "buffs": {
    "keen": {"duration": {"turns": 1}},
    "poison": {"duration": {"turns": 2}, "triggers": [
      {"on": "turn_start", "source": "self", "actions": [{"action": "damage", "amount": 5}]}]},
    "spikes": {"triggers": [{"on": "damage", "target": "self",
      "actions": [{"action": "damage", "to": "event.source", "amount": 60}]}]}}})";

TEST_CASE("a unit acts until a skill ends its turn") {
  Scenario fight{kOpenTurnRules};
  fight.party("a", {.skills = {"jab", "hit"}}).enemy("b");

  CHECK(fight.log({"turn_start", "cast", "turn_end"}) ==
        Lines{"a starts", "a casts jab", "a casts jab", "a casts jab", "a casts hit", "a ends", "b starts", "b ends"});
}

TEST_CASE("an open turn ends with no skip when nothing is usable any more") {
  Scenario fight{kOpenTurnRules};
  fight.party("a", {.skills = {"jab"}}).enemy("b", {.skills = {"hit"}});

  CHECK(fight.fields("cast", {"skill"}) == Lines{"jab", "jab", "jab", "hit"});
  CHECK(fight.log({"skip"}).empty());
}

TEST_CASE("turn triggers, durations and cooldowns count a turn once, however many acts it has") {
  Scenario fight{kOpenTurnRules};
  fight.rounds(3).party("a", {.skills = {"psych", "jab"}, .buffs = {"poison"}}).enemy("b");

  CHECK(fight.fields("trigger", {"round"}) == Lines{"1", "2"});
  CHECK(fight.fields("buff_added", {"round"}) == Lines{"1", "3"});
  CHECK(fight.fields("buff_removed", {"round", "buff"}) == Lines{"2 poison", "2 keen"});
}

TEST_CASE("no turn goes on for ever") {
  Scenario fight{kOpenTurnRules};
  fight.party("a", {.skills = {"hum"}}).enemy("b", {.skills = {"hit"}});

  CHECK(fight.log({"cast"}).size() == 101);
  CHECK(fight.fields("warning", {"reason"}) == Lines{"act_limit"});
  fight.set("/ruleset/battle/max_acts", "2");
  CHECK(fight.fields("cast", {"skill"}) == Lines{"hum", "hum", "hit"});
}

TEST_CASE("a unit that dies in its open turn has no more acts") {
  Scenario fight{kOpenTurnRules};
  fight.party("a", {.skills = {"jab"}}).party("c").enemy("b", {.passives = {"spikes"}});

  CHECK(fight.log({"cast", "death"}) == Lines{"a casts jab", "a casts jab", "a dies"});
}

TEST_CASE("after a declared skill that leaves the turn open, the unit chooses afresh") {
  Scenario fight{kOpenTurnRules};
  fight.set("/ruleset/battle/choices", R"("round_start")").party("a", {.skills = {"psych", "hit"}}).enemy("b");

  CHECK(fight.fields("cast", {"skill"}) == Lines{"psych", "hit"});
}

TEST_CASE("a skill that takes time, or cuts in, can't leave a turn open") {
  Scenario fight{kOpenTurnRules};
  fight.party("a").enemy("b");
  CHECK(Scenario{fight}.set("/ruleset/skills/jab/windup", "1").refusal() == Mentions{"/ends_turn", "ends the turn"});
  CHECK(Scenario{fight}.set("/ruleset/skills/jab/cut_in", "true").refusal() == Mentions{"/ends_turn", "cut-in"});
}

}  // namespace
}  // namespace riposte::test
