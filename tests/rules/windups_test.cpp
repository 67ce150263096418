#include <algorithm>

#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kWindupRules = R"({
  "resources": {"mana": {"max": 10}},
  "skills": {
    "nuke": {"windup": 2, "cost": {"mana": 4}, "cooldown": 9, "actions": [{"action": "damage", "amount": 30}]},
    "beam": {"channel": {"turns": 4, "every": 2}, "cost": {"mana": 4}, "cooldown": 9,
             "actions": [{"action": "damage", "amount": 5}]},
    "kick": {"cooldown": 9, "actions": [{"action": "interrupt"}]},
    "daze": {"cooldown": 9, "actions": [{"action": "add_buff", "buff": "dazed"}]}},
  "buffs": {"dazed": {"states": ["stun"], "duration": {"turns": 1}}}})";

/// `a` winds up a nuke, and `x` answers with one skill.
Scenario nuke_against(const std::string& answer) {
  Scenario fight{kWindupRules};
  return fight.rounds(4).party("a", {.skills = {"nuke"}}).enemy("x", {.skills = {answer}});
}

TEST_CASE("a wind-up is paid for at once, is logged on each turn, and lands on the caster's Nth next turn") {
  Scenario fight{kWindupRules};
  fight.rounds(3).party("a", {.skills = {"nuke", "hit"}}).enemy("x");

  CHECK(fight.fields("windup", {"round", "turns", "targets"}) == Lines{R"(1 2 ["x"])", R"(2 1 ["x"])"});
  CHECK(fight.fields("resource", {"round", "amount"}) == Lines{"1 -4"});
  CHECK(fight.fields("damage", {"round", "amount"}) == Lines{"3 30"});
}

TEST_CASE("a wind-up whose target is gone fizzles, or picks anew if it says so") {
  Scenario fight{kWindupRules};
  fight.rounds(3).party("a", {.skills = {"nuke"}}).party("b", {.skills = {"hit"}}).enemy("x", {.hp = 10}).enemy("y");
  CHECK(fight.log({"fizzle"}) == Lines{"a fizzles nuke: no_target"});

  fight.set("/ruleset/skills/nuke/lost_target", R"("retarget")");
  CHECK(fight.fields("damage", {"source", "target"}) == Lines{"b x", "b y", "a y", "b y"});
}

TEST_CASE("a wind-up that revives lands on its target, who has died meanwhile", "[loses_fallen_targets]") {
  Scenario fight{R"({"skills": {"rite": {"windup": 1, "target": {"from": "allies", "count": 1},
                                         "actions": [{"action": "revive", "amount": 50}]}}})"};
  fight.rounds(2).party("weak", {.hp = 5}).party("a", {.skills = {"rite"}}).enemy("x", {.skills = {"hit"}});

  CHECK(fight.log({"revive", "fizzle"}) == Lines{"weak revives with 50"});
  CHECK(fight.engine(1).log({"revive", "fizzle"}) == Lines{"a fizzles rite: no_target"});
}

TEST_CASE("a wind-up that is aimed at a cell lands there, though its target has walked off") {
  Scenario fight{R"({"skills": {"meteor": {"windup": 1, "range": 9, "aim": "cell",
                                           "actions": [{"action": "damage", "amount": 30}]}, "poke": {"range": 1}}})"};
  fight.rounds(2).set("/encounter/grid", R"(["P....E"])");
  fight.party("a", {.skills = {"meteor"}}).enemy("x", {.skills = {"poke"}});

  CHECK(fight.fields("cast", {"skill", "cell", "targets"}) == Lines{"meteor [5,0] []"});
  CHECK(fight.damage().empty());
}

TEST_CASE("a channel casts again, free, on every Nth turn, and recovery is skipped") {
  Scenario fight{kWindupRules};
  fight.set("/ruleset/skills/beam/recovery", "1").rounds(7).party("a", {.skills = {"beam", "hit"}}).enemy("x");

  CHECK(fight.fields("damage", {"round", "amount"}) == Lines{"1 5", "3 5", "5 5", "7 10"});
  CHECK(fight.fields("channel", {"turns"}) == Lines{"3", "2", "1", "0"});
  CHECK(fight.fields("resource", {"amount"}) == Lines{"-4"});
  CHECK(std::ranges::count(fight.log({"skip"}), "a skips: recovering") == 1);
}

TEST_CASE("a stun or an interrupt stops a wind-up, unless the skill resists it") {
  Scenario fight = nuke_against(GENERATE("kick", "daze"));
  CHECK(fight.fields("interrupt", {"source", "target", "skill"}) == Lines{"x a nuke"});
  CHECK(fight.damage().empty());

  fight.set("/ruleset/skills/nuke/when_interrupted", R"({"resists": 1})");
  CHECK(fight.damage("round") == Lines{"3"});
}

TEST_CASE("an interrupted skill gives back the share of its costs, and its cooldown, that it says") {
  Scenario fight = nuke_against("kick");
  fight.set("/ruleset/skills/nuke/when_interrupted", R"({"refund": 0.5, "refund_cooldown": true})");

  CHECK(fight.fields("resource", {"round", "amount"}) == Lines{"1 -4", "1 2", "2 -4"});
  CHECK(fight.damage("round") == Lines{"4"});
}

TEST_CASE("a skill that resumes goes on at its caster's first free act") {
  Scenario fight = nuke_against("daze");
  fight.set("/ruleset/skills/nuke/when_interrupted", R"({"resumes": true})");

  CHECK(fight.fields("interrupt", {"resumes"}) == Lines{"true"});
  CHECK(fight.damage("round") == Lines{"4"});
}

TEST_CASE("death ends a wind-up with no event, and a revival does not bring it back") {
  Scenario fight{kWindupRules};
  fight.rounds(3).party("a", {.hp = 5, .skills = {"nuke"}, .more = R"({"respawn": {"rounds": 0}})"});
  fight.enemy("x", {.skills = {"hit"}});

  CHECK(fight.log({"death", "revive", "interrupt"}) == Lines{"a dies", "a revives with 100"});
  CHECK(fight.fields("cast", {"skill"}) == Lines{"hit", "hit", "hit"});
}

TEST_CASE("a `cast` action casts a slow skill at once, and once") {
  Scenario fight{kWindupRules};
  fight.set("/ruleset/skills/probe", R"({"cooldown": 9, "actions": [{"action": "cast", "skill": "nuke"},
                                                                    {"action": "cast", "skill": "beam"}]})");
  fight.rounds(3).party("a", {.skills = {"probe"}}).enemy("x");

  CHECK(fight.fields("damage", {"round", "amount"}) == Lines{"1 30", "1 5"});
}

}  // namespace
}  // namespace riposte::test
