#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kSummonRules = R"({
  "templates": {"imp": {"attributes": {"max_hp": 5, "speed": 1}},
                "slime": {"attributes": {"max_hp": 5, "speed": 1}, "passives": ["split"]}},
  "skills": {
    "call": {"target": "self", "actions": [{"action": "summon", "template": "imp"}]},
    "snipe": {"target": {"from": "enemies", "lowest": "target.hp"}, "actions": [{"action": "damage", "amount": 10}]},
    "raise": {"target": {"from": "allies", "dead": true, "count": 1}, "actions": [{"action": "revive", "amount": 50}]}},
  "buffs": {"split": {"triggers": [{"on": "enter", "source": "self", "actions": [{"action": "summon", "template": "slime"}]}]}}})";

Scenario summoning(std::string_view key, std::string_view json) {
  return Scenario{kSummonRules}.set("/ruleset/skills/call/actions/0/" + std::string(key), json);
}

TEST_CASE("a summon's id counts up, past the ids that the request uses") {
  Scenario fight = summoning("count", "2").party("a", {.skills = {"call"}}).enemy("imp#1");
  CHECK(fight.log({"summon"}) == Lines{"a summons imp#2", "a summons imp#3"});
  CHECK(fight.at_end("imp#3", "owner") == "a");
}

TEST_CASE("at the cap nothing happens, or the oldest makes room") {
  Scenario fight = summoning("cap", "1").rounds(2).party("a", {.skills = {"call"}}).enemy("x");
  CHECK(fight.log({"summon", "leave"}) == Lines{"a summons imp#1"});
  fight.set("/ruleset/skills/call/actions/0/replace_oldest", "true");
  CHECK(fight.log({"summon", "leave"}) == Lines{"a summons imp#1", "imp#1 leaves: dismissed", "a summons imp#2"});
}

TEST_CASE("a bound summon goes with its owner, and does not return with it") {
  Scenario fight{kSummonRules};
  fight.party("a", {.hp = 5, .skills = {"call"}})
      .party("b", {.speed = 2, .skills = {"raise"}})
      .enemy("x", {.skills = {"hit"}});
  CHECK(fight.causes({"leave"}) == Lines{"imp#1 leaves: dismissed <- a dies"});
  CHECK(fight.at_end("a", "hp") == "50");
  CHECK(fight.at_end("imp#1", "place") == "gone");
}

TEST_CASE("a dead summon is gone, and can't be revived") {
  Scenario fight{kSummonRules};
  fight.party("a", {.skills = {"call"}})
      .party("b", {.speed = 2, .skills = {"raise"}})
      .enemy("x", {.skills = {"snipe"}});
  CHECK(fight.log({"leave", "revive"}) == Lines{"imp#1 leaves: death"});
}

TEST_CASE("the ruleset says whether summons alone keep a side alive") {
  Scenario fight =
      summoning("bound", "false").party("a", {.hp = 5, .skills = {"call"}}).enemy("x", {.skills = {"hit"}});
  CHECK(fight.ending() == "enemy by defeat in round 1");
  fight.set("/ruleset/battle/summons_keep_side_alive", "true");
  CHECK(fight.ending() == "draw by round_limit in round 1");
}

TEST_CASE("a stunned summon's turns count toward its lifetime") {
  Scenario fight = summoning("lifetime", R"({"turns": 1})")
                       .set("/ruleset/templates/imp/buffs", R"(["stun"])")
                       .set("/ruleset/skills/call/cooldown", "9");
  fight.rounds(2).party("a", {.skills = {"call"}}).enemy("x");
  CHECK(fight.log() ==
        Lines{"a casts call", "a summons imp#1", "imp#1 enters", "imp#1 skips: stunned", "imp#1 leaves: expired"});
}

TEST_CASE("summons that summon stop when the side is full") {
  Scenario fight = summoning("template", R"("slime")").party("a", {.skills = {"call"}}).enemy("x");
  CHECK(fight.log({"summon"}).size() == 255);
  CHECK(fight.fields("warning", {"reason"}) == Lines{"summon_limit"});
}

TEST_CASE("what a unit summons as it dies stays", "[binds_summons_to_the_dead]") {
  Scenario fight{R"({"templates": {"token": {"attributes": {"max_hp": 1}}},
    "buffs": {"rattle": {"triggers": [{"on": "death", "target": "self",
                                       "actions": [{"action": "summon", "template": "token"}]}]}}})"};
  fight.party("a", {.skills = {"hit"}}).enemy("x", {.hp = 5, .passives = {"rattle"}}).enemy("y");

  CHECK(fight.log({"summon", "leave"}) == Lines{"x summons token#1"});
  CHECK(fight.engine(1).log({"leave"}) == Lines{"token#1 leaves: dismissed"});
}

TEST_CASE("a summon arrives whole under its own aura", "[arrives_before_auras]") {
  Scenario fight{R"({"templates": {"totem": {"attributes": {"max_hp": 10}, "passives": ["banner"]}},
    "skills": {"plant": {"actions": [{"action": "summon", "template": "totem"}]}},
    "buffs": {"banner": {"covers": "team", "modifiers": [{"attribute": "max_hp", "add": 50}]}}})"};
  fight.party("a", {.skills = {"plant"}}).enemy("x");

  CHECK(fight.at_end("totem#1", "hp") == "60");
  CHECK(fight.fields("max_hp_changed", {"target", "max_hp", "hp"}) == Lines{"a 150 100"});
  CHECK(fight.engine(1).at_end("totem#1", "hp") == "10");
}

TEST_CASE("a skill that kills its caster goes on to summon", "[dead_summon_only_by_triggers]") {
  Scenario fight{R"({"templates": {"blob": {"attributes": {"max_hp": 1}}},
    "skills": {"split": {"target": "self", "actions": [{"action": "damage", "amount": 999},
                                                       {"action": "summon", "template": "blob"}]}}})"};
  fight.party("a", {.skills = {"split"}}).party("b").enemy("x");

  CHECK(fight.log({"death", "summon", "leave"}) == Lines{"a dies", "a summons blob#1"});
  CHECK(fight.engine(1).log({"summon"}).empty());
}

}  // namespace
}  // namespace riposte::test
