#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

TEST_CASE("a tree aims where it says, though a wind-up has just fizzled with other targets in reach") {
  Scenario fight{R"({"skills": {"slow": {"windup": 1, "actions": [{"action": "damage", "amount": 1}]}},
    "behaviours": {"bully": {"node": "cast", "to": {"from": "enemies", "highest": "target.hp"}}},
    "templates": {"bully": {"attributes": {"max_hp": 100, "speed": 10}, "skills": ["hit"], "behaviour": "bully"}}})"};
  fight.party("mage", {.skills = {"slow"}})
      .party("bully", {.more = R"({"template": "bully"})"})
      .party("finisher", {.skills = {"hit"}})
      .enemy("frail", {.hp = 1})
      .enemy("plain")
      .enemy("hale", {.hp = 500})
      .rounds(2);

  CHECK(fight.fields("fizzle", {"source", "reason"}) == Lines{"mage no_target"});
  CHECK(fight.fields("damage", {"source", "target"}) ==
        Lines{"bully hale", "finisher frail", "bully hale", "finisher plain"});
}

constexpr std::string_view kTreeRules = R"({
  "battle": {"move": 2},
  "skills": {"poke": {"range": 1, "actions": [{"action": "damage", "amount": 1}]},
             "shoot": {"range": 9, "actions": [{"action": "damage", "amount": 2}]},
             "defend": {"priority": 9, "target": "self", "actions": [{"action": "add_buff", "buff": "mark"}]}}})";

/// `a` follows this tree.
Scenario thinker(std::string_view tree, const Lines& skills, const Fighter& x = {}) {
  Scenario fight{kTreeRules};
  fight.set("/ruleset/behaviours/mind", tree);
  return fight.party("a", {.skills = skills, .more = R"({"behaviour": "mind"})"}).enemy("x", x);
}

TEST_CASE("the first node that can act logs its decision, and ends the run") {
  Scenario fight = thinker(R"({"node": "selector", "children": [
    {"node": "sequence", "children": [{"node": "condition", "if": "round == 1"}, {"node": "wait", "name": "bide"}]},
    {"node": "cast", "skill": "shoot", "if": "round == 2"}, {"node": "cast", "name": "any"}]})",
                           {"hit", "shoot"});

  CHECK(fight.rounds(3).fields("decision", {"node"}) == Lines{"bide", "/behaviours/mind/children/1", "any"});
  CHECK(fight.log({"cast"}) == Lines{"a casts shoot", "a casts hit"});
}

TEST_CASE("a unit whose tree does nothing skips") {
  CHECK(thinker(R"({"node": "cast", "skill": "shoot"})", {"hit"}).log({"skip", "cast"}).front() ==
        "a skips: no_usable_skill");
}

TEST_CASE("a random node draws by weight, and goes on to the others when one fails") {
  Scenario fight = thinker(R"({"node": "random", "children": [{"node": "cast", "skill": "poke", "weight": 1000},
    {"node": "cast", "skill": "shoot", "weight": 0}, {"node": "cast", "skill": "hit"}]})",
                           {"shoot", "hit"});

  CHECK(fight.rounds(5).log({"cast"}) == Lines(5, "a casts hit"));
}

TEST_CASE("after a move the tree runs again, so a unit can keep its distance and shoot") {
  Scenario fight = thinker(R"({"node": "sequence", "children": [{"node": "move", "away": true, "within": 3},
                                                                {"node": "cast"}]})",
                           {"shoot"});
  fight.set("/encounter/grid", R"([".....PE"])").rounds(2);

  CHECK(fight.fields("move", {"round", "path"}) == Lines{"1 [[4,0],[3,0]]"});
  CHECK(fight.damage("round") == Lines{"1", "2"});
}

TEST_CASE("a unit walks its patrol round and round") {
  Scenario fight = thinker(R"({"node": "move", "goal": "patrol"})", {}).set("/encounter/grid", R"(["P....E"])");
  fight.set("/party/units/0/patrol", "[[2, 0], [0, 0]]").rounds(3);

  CHECK(fight.fields("move", {"path"}) == Lines{"[[1,0],[2,0]]", "[[1,0],[0,0]]", "[[1,0],[2,0]]"});
}

Scenario declaring(Scenario fight) { return fight.set("/ruleset/battle/choices", R"("round_start")"); }

TEST_CASE("under declared choices a tree declares its cast, with that skill's priority", "[trees_declare_nothing]") {
  Scenario fight =
      declaring(thinker(R"({"node": "cast", "name": "brace"})", {"defend"}, {.speed = 20, .skills = {"hit"}}));

  CHECK(fight.fields("declare", {"source", "skill"}) == Lines{"a defend", "x hit"});
  CHECK(fight.causes({"cast"}).front() == "a casts defend <- decision node=brace source=a");
  CHECK(fight.engine(1).log({"cast"}) == Lines{"x casts hit", "a casts defend"});
}

TEST_CASE("it keeps to what it declared, a wait included, whatever has happened since", "[trees_declare_nothing]") {
  Scenario fight = declaring(thinker(R"({"node": "selector", "children": [
    {"node": "cast", "if": "self.hp < 100"}, {"node": "wait"}]})",
                                     {"hit"}, {.speed = 20, .skills = {"hit"}}));

  CHECK(fight.log() == Lines{"declare skill=hit source=x", "x casts hit", "a loses 10",
                             "decision node=/behaviours/mind/children/1 source=a", "a skips: waiting"});
  CHECK(fight.engine(1).log({"cast"}) == Lines{"x casts hit", "a casts hit"});
}

TEST_CASE("it picks the targets of what it declared at its act") {
  Scenario fight =
      declaring(thinker(R"({"node": "cast", "to": {"from": "enemies", "highest": "target.hp"}})", {"hit"}));
  fight.party("b", {.speed = 20, .skills = {"hit"}}).enemy("y", {.hp = 95});

  CHECK(fight.fields("damage", {"source", "target"}) == Lines{"b x", "a y"});
}

TEST_CASE("a tree that declared a move walks at its act, and then chooses") {
  Scenario fight =
      declaring(thinker(R"({"node": "selector", "children": [{"node": "cast"}, {"node": "move"}]})", {"poke"}));
  fight.set("/encounter/grid", R"(["P..E"])");

  CHECK(fight.fields("move", {"path"}) == Lines{"[[1,0],[2,0]]"});
  CHECK(fight.log({"declare", "damage"}) == Lines{"x loses 1"});
}

}  // namespace
}  // namespace riposte::test
