#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kWalkRules = R"({
  "battle": {"move": 3},
  "states": {"rooted": {"roots": true}},
  "skills": {
    "poke": {"range": 1, "actions": [{"action": "damage", "amount": 1}]},
    "shoot": {"range": 9, "actions": [{"action": "damage", "amount": 1}]},
    "lob": {"range": 2, "sight": false, "actions": [{"action": "damage", "amount": 1}]},
    "blink": {"target": "self", "actions": [{"action": "teleport", "at": [4, 0]}]}},
  "behaviours": {"close_in": {"node": "selector", "children": [{"node": "cast"}, {"node": "move"}]}},
  "buffs": {"vines": {"states": ["rooted"]}}})";

Scenario walker(std::string_view rows, const std::string& skill = "poke") {
  Scenario fight{kWalkRules};
  return fight.set("/encounter/grid", rows).party("a", {.skills = {skill}});
}

/// The same, by its list of skills and by a tree.
Scenario either_walker(std::string_view rows, const std::string& skill = "poke") {
  Scenario fight = walker(rows, skill);
  return GENERATE(false, true) ? fight.set("/party/units/0/behaviour", R"("close_in")") : fight;
}

TEST_CASE("a unit walks up to its stride toward its target's range, and then acts") {
  Scenario fight = either_walker(R"(["P.....E"])").enemy("x").rounds(2);

  CHECK(fight.fields("move", {"reason", "path"}) == Lines{"walk [[1,0],[2,0],[3,0]]", "walk [[4,0],[5,0]]"});
  CHECK(fight.damage("round") == Lines{"2"});
}

TEST_CASE("it goes around other units, and where they bar every way, as far as they let it") {
  CHECK(walker(R"(["PPE", "..."])").party("b").enemy("x").at_end("a", "at") == "[2,1]");
  CHECK(walker(R"(["P.P.E"])").party("b").enemy("x").at_end("a", "at") == "[1,0]");
}

TEST_CASE("it stays where walls bar every way") {
  CHECK(either_walker(R"(["P..#E"])").enemy("x").log({"move"}).empty());
}

TEST_CASE("it walks to an enemy that it can reach when the nearest is walled in", "[walks_only_to_the_nearest]") {
  Scenario fight = either_walker(R"(["E#P....E"])").enemy("caged").enemy("rat").rounds(2);

  CHECK(fight.damage("target") == Lines{"rat"});
  CHECK(fight.engine(1).log({"move"}).empty());
}

TEST_CASE("it does so too when an ally blocks the way to the nearest", "[walks_only_to_the_nearest]") {
  Scenario fight = either_walker(R"(["E.P....E"])").party("idle", {.more = R"({"at": [1, 0]})"});
  fight.enemy("covered").enemy("rat").rounds(2);

  CHECK(fight.damage("target") == Lines{"rat"});
  CHECK(fight.engine(1).log({"move"}).empty());
}

TEST_CASE("it walks into the range of a skill that needs no sight", "[walks_only_to_the_nearest]") {
  Scenario fight = either_walker(R"(["P...#E"])", "lob").enemy("x");

  CHECK(fight.at_end("a", "at") == "[3,0]");
  CHECK(fight.damage("target") == Lines{"x"});
  CHECK(fight.engine(1).log({"move"}).empty());
}

TEST_CASE("a wall blocks sight, and a unit does not") {
  CHECK(walker(R"(["P#E"])", "shoot").enemy("x").damage().empty());
  CHECK(walker(R"(["PPE"])", "shoot").party("b").enemy("x").damage() == Lines{"1"});
}

TEST_CASE("two walls that meet at a corner block sight, and one does not", "[sees_through_corners]") {
  Scenario fight = walker(R"(["P#", "#E"])", "shoot").enemy("x");
  CHECK(fight.damage().empty());
  CHECK(fight.engine(1).damage() == Lines{"1"});

  CHECK(walker(R"(["P#", ".E"])", "shoot").enemy("x").log({"move", "damage"}) == Lines{"x loses 1"});
}

TEST_CASE("a rooted unit does not walk, but can teleport") {
  CHECK(walker(R"(["P....E"])").set("/party/units/0/buffs", R"(["vines"])").enemy("x").log({"move"}).empty());
  Scenario fight = walker(R"(["P....E"])", "blink").set("/party/units/0/buffs", R"(["vines"])").enemy("x");
  CHECK(fight.fields("move", {"reason", "path"}) == Lines{"teleport [[4,0]]"});
}

TEST_CASE("a unit whose cell is taken gets the nearest that is free") {
  CHECK(walker(R"(["P...E."])", "blink").enemy("x").at_end("a", "at") == "[5,0]");
  CHECK(walker(R"(["P...E"])").party("b").enemy("x").at_start("b", "at") == "[1,0]");
}

TEST_CASE("without a grid, ranges are ignored and nothing moves") {
  Scenario fight{kWalkRules};
  fight.party("a", {.skills = {"poke"}}).party("b", {.skills = {"blink"}}).enemy("x");

  CHECK(fight.log({"move", "damage"}) == Lines{"x loses 1"});
}

}  // namespace
}  // namespace riposte::test
