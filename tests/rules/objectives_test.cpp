#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

Scenario duel_for(std::string_view encounter) {
  Scenario fight;
  return fight.rounds(5).set("/encounter", encounter).party("a", {.skills = {"hit"}}).enemy("x", {.hp = 20});
}

TEST_CASE("an objective ends the battle after the step that meets it, and defeat is checked first") {
  CHECK(duel_for(R"({"victory": "sum(enemies, each.hp) <= 10"})").ending() == "party by objective in round 1");
  CHECK(duel_for(R"({"victory": "round == 2", "defeat": "round == 2"})").ending() == "enemy by objective in round 2");
}

TEST_CASE("beating every enemy is enough, unless only the objective wins") {
  CHECK(duel_for(R"({"victory": "round == 4"})").ending() == "party by defeat in round 2");
  CHECK(duel_for(R"({"victory": "round == 4", "only_by_victory": true})").ending() == "party by objective in round 4");
}

TEST_CASE("a unit respawns at home after its rounds away, so many times, and keeps its side in the battle") {
  Scenario fight{R"({"battle": {"move": 9}, "skills": {"poke": {"range": 1},
                                                       "slay": {"actions": [{"action": "damage", "amount": 100}]}}})"};
  fight.rounds(9).set("/encounter/grid", R"(["P...E"])").party("a", {.skills = {"slay"}});
  fight.enemy("x", {.speed = 20, .skills = {"poke"}, .more = R"({"respawn": {"rounds": 1, "times": 1}})"});

  CHECK(fight.fields("revive", {"round", "hp"}) == Lines{"3 100"});
  CHECK(fight.fields("move", {"reason", "amount"}) == Lines{"walk 3", "place 1", "walk 3"});
  CHECK(fight.ending() == "party by defeat in round 3");
}

TEST_CASE("a unit respawns with the HP that its own aura gives", "[clamps_midway]") {
  Scenario fight{R"({"buffs": {"banner": {"covers": "team", "modifiers": [{"attribute": "max_hp", "add": 50}]}}})"};
  fight.rounds(2).party("a", {.skills = {"hit"}});
  fight.enemy("x", {.hp = 5, .passives = {"banner"}, .more = R"({"respawn": {"rounds": 0}})"});

  CHECK(fight.fields("revive", {"hp"}) == Lines{"150"});
  CHECK(fight.engine(1).fields("revive", {"hp"}) == Lines{"100"});
}

}  // namespace
}  // namespace riposte::test
