#include "tests/support/scenario.hpp"

// Formulas where a count, a cooldown or starting HP goes.
namespace riposte::test {
namespace {

/// `a`, of level 2, casts `s` whenever it can. It deals 1 damage, and has these other keys.
Scenario with_skill(const std::string& keys, int rounds) {
  Scenario fight{R"({"skills": {"s": {"actions": [{"action": "damage", "amount": 1}], )" + keys + "}}}"};
  return fight.rounds(rounds).party("a", {.skills = {"s"}, .more = R"({"level": 2})"}).enemy("b");
}

TEST_CASE("a formula in a skill's numbers plays as the number that it comes to") {
  const auto [formulas, numbers] = GENERATE(table<std::string, std::string>({
      {R"("cooldown": "self.level")", R"("cooldown": 2)"},
      {R"("cooldown": "skill.rank - 9")", R"("cooldown": 0)"},
      {R"("cooldown": "3 / 2")", R"("cooldown": 2)"},
      {R"("start_cooldown": "self.level + 1")", R"("start_cooldown": 3)"},
      {R"("charges": "self.level", "recharge": "self.level * 2")", R"("charges": 2, "recharge": 4)"},
      {R"("windup": "self.level", "recovery": "self.level - 1")", R"("windup": 2, "recovery": 1)"},
      {R"("windup": "self.level - 2", "recovery": "self.level - 2")", R"("windup": 0)"},
      {R"("channel": {"turns": "self.level * 2", "every": "self.level"})", R"("channel": {"turns": 4, "every": 2})"},
  }));
  CAPTURE(formulas);
  CHECK(with_skill(formulas, 12).result().at("events").dump() == with_skill(numbers, 12).result().at("events").dump());
}

TEST_CASE("a cooldown is worked out at each cast") {
  CHECK(with_skill(R"("cooldown": "round")", 12).damage("round") == Lines{"1", "3", "7"});
}

TEST_CASE("a selector's count is worked out once, and with 0 it finds nobody") {
  Scenario fight = with_skill(R"("target": {"from": "enemies", "count": "round - 1"})", 3);
  fight.enemy("c").enemy("d");
  CHECK(fight.fields("damage", {"round", "target"}) == Lines{"2 b", "3 b", "3 c"});
  CHECK(fight.set("/ruleset/skills/s/target/else", R"("self")").damage("target") == Lines{"a", "b", "b", "c"});

  fight.set("/ruleset/skills/s/target/count", R"j("random(1, 3)")j");
  CHECK(fight.refusal() == Mentions{"/target/count", "rolls dice"});
  fight.set("/ruleset/skills/s", R"j({"actions": [{"action": "damage", "amount": 1,
    "to": {"from": "enemies", "random": true, "count": "random(2, 2 + self.level - 2)"}}]})j");
  CHECK(fight.damage().size() == 6);
}

TEST_CASE("a cleanse's count, a summon's cap and a granted skill's charges read their action's units") {
  Scenario fight{R"({
    "templates": {"imp": {"attributes": {"max_hp": 1}}},
    "buffs": {"bane": {"reapply": "separate", "tags": ["bad"]}},
    "skills": {"s": {"actions": [{"action": "remove_buff", "tag": "bad", "count": "self.level - target.level"},
      {"action": "summon", "template": "imp", "count": 5, "cap": "self.level"},
      {"action": "grant_skill", "skill": "hit", "charges": "self.level + target.level", "cooldown": "self.level"}]}}})"};
  fight.party("a", {.skills = {"s"}, .more = R"({"level": 3})"}).enemy("b", {.buffs = {"bane", "bane", "bane"}});

  CHECK(fight.log({"buff_removed"}).size() == 2);
  CHECK(fight.log({"summon"}).size() == 3);
  CHECK(fight.fields("skill_gained", {"charges", "cooldown"}) == Lines{"4 3"});
}

TEST_CASE("max_stacks reads the bearer and the caster, and holds for starting stacks and change_buff too") {
  Scenario fight{R"({
    "buffs": {"heap": {"reapply": "stack", "max_stacks": "caster.level + self.level"}},
    "skills": {"s": {"actions": [{"action": "add_buff", "buff": "heap", "stacks": 9},
      {"action": "change_buff", "buff": "heap", "stacks": -2}, {"action": "change_buff", "buff": "heap", "stacks": 9}]}}})"};
  fight.party("a", {.skills = {"s"}, .more = R"({"level": 3})"});
  fight.enemy("b", {.more = R"({"buffs": [{"buff": "heap", "stacks": "self.max_hp"}]})"});

  CHECK(fight.at_start("b", "buffs/0/stacks") == "2");
  CHECK(fight.fields("buff_added", {"stacks"}) == Lines{"4"});
  CHECK(fight.fields("buff_changed", {"stacks"}) == Lines{"2", "4"});
}

TEST_CASE("a trigger's limit and every can read its buff") {
  Scenario fight{R"({"buffs": {"pulse": {"values": {"n": 2}, "triggers": [{"on": "round_start", "every": "buff.n",
    "limit": {"battle": "buff.n + 1"}, "actions": [{"action": "damage", "amount": 1}]}]}}})"};
  CHECK(fight.rounds(9).party("a", {.passives = {"pulse"}}).enemy("b").damage("round") == Lines{"2", "4", "6"});
}

TEST_CASE("starting HP can be a share of the maximum, in a request, a summon or a wave") {
  Scenario fight{R"({
    "buffs": {"tough": {"modifiers": [{"attribute": "max_hp", "add": 20}]}},
    "templates": {"imp": {"attributes": {"max_hp": 10}, "passives": ["tough"], "hp": "self.max_hp * 50%"}},
    "skills": {"s": {"actions": [{"action": "summon", "template": "imp"}, {"action": "damage", "amount": 1}]}}})"};
  fight.party("a", {.skills = {"s"}, .more = R"({"hp": "self.hp * 25%"})"})
      .enemy("b", {.more = R"({"hp": "self.level - 5"})"});
  fight.set("/encounter/waves", R"([{"units": [{"template": "imp"}]}])");

  CHECK(fight.at_start("a", "hp") == "25");
  CHECK(fight.at_start("b", "hp") == "1");
  CHECK(fight.at_end("imp#1", "hp") == "15");
  CHECK(fight.at_end("imp#2", "hp") == "15");
}

TEST_CASE("a respawn's rounds and times read the unit") {
  const auto revivals = [](const std::string& respawn) {
    Scenario fight;
    fight.rounds(12).party("a", {.skills = {"hit"}});
    fight.enemy("b", {.more = R"({"level": 2, "attributes": {"max_hp": 1}, "respawn": )" + respawn + "}"});
    return fight.fields("revive", {"round"});
  };
  CHECK(revivals(R"({"rounds": "self.level", "times": "self.level"})") == Lines{"4", "7"});
}

TEST_CASE("starting charges and cooldowns see auras, starting buffs and the passives of later skills") {
  const std::string unit =
      GENERATE(R"({"skills": ["s"], "passives": ["aura"]})", R"({"skills": ["s"], "buffs": ["plus"]})",
               R"({"skills": ["s", "talent"]})", R"({"skills": ["talent", "s"]})");
  Scenario fight{R"({"attributes": {"n": {}},
    "buffs": {"plus": {"modifiers": [{"attribute": "n", "add": 3}]}, "aura": {"extends": "plus", "covers": "team"}},
    "items": {"spare": {"skills": [{"skill": "s", "charges": "self.n"}]}},
    "skills": {"s": {"charges": "1 + self.n", "start_cooldown": "5 + self.n"}, "talent": {"passives": ["plus"]},
               "call": {"actions": [{"action": "summon", "template": "imp"}]}}})"};
  fight.set("/ruleset/templates/imp", unit).party("a", {.more = unit}).enemy("b", {.skills = {"call"}});

  CHECK(fight.at_start("a", "skill_states/s/charges") == "4");
  CHECK(fight.at_start("a", "skill_states/s/cooldown") == "8");
  CHECK(fight.fields("summon", {"units/0/skill_states/s/charges"}).at(0) == "4");
  CHECK(fight.set("/party/units/0/equipment", R"(["spare"])").at_start("a", "skill_states/s/charges") == "7");
}

TEST_CASE("only the number 0 starts a unit dead, and a formula that is always 0 gives 1") {
  Scenario fight{R"({"constants": {"NONE": 0}, "templates": {"corpse": {"attributes": {"max_hp": 9}, "hp": 0}}})"};
  fight.party("a", {.more = R"({"hp": "0"})"}).party("c", {.more = R"({"template": "corpse"})"});
  fight.enemy("b", {.more = R"({"template": "corpse", "hp": "NONE"})"});

  CHECK(fight.at_start("a", "hp") == "1");
  CHECK(fight.at_start("b", "hp") == "1");
  CHECK(fight.at_start("c", "hp") == "0");
}

}  // namespace
}  // namespace riposte::test
