#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

// What a unit has spent stays spent when the skill or the passive leaves it and comes back.

constexpr std::string_view kSpendingRules = R"({
  "skills": {
    "bomb": {"charges": 1, "actions": [{"action": "damage", "amount": 1}]},
    "smash": {"cooldown": 4, "actions": [{"action": "damage", "amount": 1}]},
    "shift": {"charges": 1, "target": "self", "actions": [{"action": "transform", "template": "bear"}]},
    "revert": {"target": "self", "actions": [{"action": "transform"}]},
    "swap": {"target": "self", "actions": [{"action": "switch"}]},
    "equip": {"target": "self", "actions": [{"action": "add_buff", "buff": "quiver"}]}},
  "templates": {"bear": {"attributes": {"max_hp": 100, "speed": 10}, "skills": ["revert"]}},
  "buffs": {
    "quiver": {"duration": {"turns": 1}, "skills": ["bomb"]},
    "limited": {"triggers": [{"before": "damage", "target": "self", "cancel": true, "limit": {"battle": 1}}]},
    "single": {"duration": {"uses": 1}, "triggers": [{"before": "damage", "target": "self", "cancel": true}]},
    "shell": {"shield": 10}}})";

/// The rounds in which `a` casts a skill.
Lines rounds_of(const Scenario& fight, const std::string& skill) {
  Lines rounds;
  for (const std::string& line : fight.fields("cast", {"source", "skill", "round"})) {
    if (line.starts_with("a " + skill + " ")) rounds.push_back(line.substr(line.rfind(' ') + 1));
  }
  return rounds;
}

/// `a` uses a skill, becomes a bear in round 2, and itself again in round 3.
Scenario druid_with(const std::string& skill) {
  Scenario fight{kSpendingRules};
  return fight.rounds(6).party("a", {.skills = {skill, "shift"}}).enemy("x");
}

TEST_CASE("charges stay spent through a change of form", "[restores_what_was_spent]") {
  Scenario fight = druid_with("bomb");
  CHECK(rounds_of(fight, "bomb") == Lines{"1"});
  CHECK(rounds_of(Scenario{fight}.engine(1), "bomb") == Lines{"1", "4"});

  CHECK(rounds_of(fight.set("/ruleset/templates/bear/skills", R"(["bomb", "revert"])"), "bomb") == Lines{"1"});
}

TEST_CASE("a cooldown, and the wait for a charge, run on in another form", "[restores_what_was_spent]") {
  CHECK(rounds_of(druid_with("smash"), "smash") == Lines{"1", "6"});
  CHECK(rounds_of(druid_with("smash").engine(1), "smash") == Lines{"1", "4"});
  CHECK(rounds_of(druid_with("bomb").set("/ruleset/skills/bomb/recharge", "3"), "bomb") == Lines{"1", "5"});
}

TEST_CASE("charges stay spent when death ends a form", "[restores_what_was_spent]") {
  Scenario fight = druid_with("bomb").set("/ruleset/templates/bear/skills", "[]");
  fight.set("/party/units/0/hp", "25").set("/party/units/0/respawn", R"({"rounds": 0})");
  fight.rounds(4).set("/enemy/units/0/skills", R"(["hit"])");

  CHECK(fight.fields("revive", {"round"}) == Lines{"4"});
  CHECK(rounds_of(fight, "bomb") == Lines{"1"});
  CHECK(rounds_of(fight.engine(1), "bomb") == Lines{"1", "4"});
}

TEST_CASE("a buff lends a skill as it was left, unless it names charges of its own") {
  Scenario fight{kSpendingRules};
  fight.rounds(4).party("a", {.skills = {"equip"}}).enemy("x");
  CHECK(rounds_of(fight, "bomb") == Lines{"2"});

  fight.set("/ruleset/buffs/quiver/skills", R"([{"skill": "bomb", "charges": 1}])");
  CHECK(rounds_of(fight, "bomb") == Lines{"2", "4"});
}

TEST_CASE("a passive's limit, uses and shield stay spent through a change of form", "[restores_what_was_spent]") {
  Scenario fight{kSpendingRules};
  fight.rounds(3).party("a", {.skills = {"shift"}, .passives = {GENERATE("limited", "single", "shell")}});
  fight.enemy("x", {.speed = 20, .skills = {"hit"}});

  CHECK(fight.at_end("a", "hp") == "80");
  CHECK(fight.engine(1).at_end("a", "hp") == "90");
}

TEST_CASE("a passive comes back with the part that it had left") {
  Scenario fight{kSpendingRules};
  fight.set("/ruleset/buffs/shell/shield", "25").set("/ruleset/buffs/single/duration/uses", "3");
  fight.rounds(2).party("a", {.skills = {"shift"}, .passives = {"shell"}}).enemy("x", {.speed = 20, .skills = {"hit"}});
  CHECK(fight.fields("buff_added", {"shield"}) == Lines{"15"});

  CHECK(fight.set("/party/units/0/passives", R"(["single"])").fields("buff_added", {"duration/uses"}) == Lines{"2"});
}

TEST_CASE("an aura's limit stays spent through a switch and a revival", "[restores_what_was_spent]") {
  Scenario fight{kSpendingRules};
  fight.set("/ruleset/buffs/limited/covers", R"("team")").rounds(3);
  SECTION("a switch") {
    fight.party("a", {.skills = {"swap"}, .passives = {"limited"}});
    fight.party("b", {.skills = {"swap"}, .more = R"({"bench": true})"});
  }
  SECTION("a revival") {
    fight.party("a", {.hp = 5, .passives = {"limited"}, .more = R"({"respawn": {"rounds": 0}})"});
  }
  fight.enemy("x", {.speed = 20, .skills = {"hit"}});

  CHECK(fight.log({"buff_added"}) == Lines{"a gains limited"});
  CHECK(fight.fields("trigger", {"round"}) == Lines{"1"});
  CHECK(fight.engine(1).fields("trigger", {"round"}) == Lines{"1", "3"});
}

TEST_CASE("a passive or an aura returns with the time that it had left, or not at all", "[restores_what_was_spent]") {
  const auto [buff, part] = GENERATE(table<std::string, std::string>({
      {R"({"duration": {"turns": 1}})", "turns"},
      {R"({"duration": {"rounds": 1}})", "rounds"},
      {R"({"duration": {"rounds": 1}, "covers": "team"})", "rounds"},
  }));
  Scenario fight = druid_with("bomb").set("/ruleset/buffs/brief", buff).set("/party/units/0/passives", R"(["brief"])");
  CHECK(fight.log({"buff_added"}).empty());
  CHECK(Scenario{fight}.engine(1).fields("buff_added", {"round"}) == Lines{"3", "6"});

  fight.set("/ruleset/buffs/brief/duration/" + part, "3");
  CHECK(fight.fields("buff_added", {"duration/" + part}) == Lines{"2"});
}

TEST_CASE("an aura that has expired stays down when its unit enters again", "[restores_what_was_spent]") {
  Scenario fight{kSpendingRules};
  fight.set("/ruleset/buffs/brief", R"({"duration": {"rounds": 1}, "covers": "team"})").rounds(3);
  fight.set("/ruleset/skills/swap/if", R"("round > 1")").party("a", {.skills = {"swap"}, .passives = {"brief"}});
  fight.party("b", {.skills = {"swap"}, .more = R"({"bench": true})"}).enemy("x");

  CHECK(fight.log({"buff_added"}).empty());
  CHECK(fight.engine(1).log({"buff_added"}).size() == 1);
}

}  // namespace
}  // namespace riposte::test
