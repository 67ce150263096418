#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kPassingRules = R"({
  "battle": {"move": 3, "pass_through": "allies"},
  "skills": {"poke": {"range": 1, "actions": [{"action": "damage", "amount": 10}]}}})";

/// `a` walks toward `x`, and an idle ally stands on each further `P`.
Scenario file_of(std::string_view grid) {
  Scenario fight{kPassingRules};
  fight.set("/encounter/grid", grid).party("a", {.skills = {"poke"}}).enemy("x");
  for (auto i = std::ranges::count(grid, 'P'); i > 1; --i) fight.party("ally" + std::to_string(i));
  return fight;
}

TEST_CASE("a unit walks through its allies only if the rules say so") {
  CHECK(file_of(R"(["PP..E"])").fields("move", {"path"}) == Lines{"[[1,0],[2,0],[3,0]]"});
  CHECK(file_of(R"(["PP..E"])").set("/ruleset/battle/pass_through", "null").log({"move"}).empty());
}

TEST_CASE("a walk never ends on an ally") {
  CHECK(file_of(R"(["P..P..E"])").fields("move", {"path"}) == Lines{"[[1,0],[2,0]]"});
  CHECK(file_of(R"(["P.PE", "...."])").rounds(2).at_end("a", "at") == "[3,1]");
}

TEST_CASE("a unit goes around a crowd that is too deep to get through") {
  CHECK(file_of(R"(["PPPP.E", "......"])").fields("move", {"path"}) == Lines{"[[0,1],[1,1],[2,1]]"});
}

TEST_CASE("a selector says whom each unit passes") {
  Scenario fight{kPassingRules};
  fight.set("/ruleset/battle/pass_through",
            R"j({"from": "all", "count": "all", "where": "has_buff(self, 'mark')", "else": "allies"})j");
  fight.set("/ruleset/behaviours/run", R"({"node": "move", "at": [2, 0]})").set("/encounter/grid", R"(["PE."])");
  fight.party("a", {.more = R"({"behaviour": "run"})"}).enemy("x");

  CHECK(fight.at_end("a", "at") == "[0,0]");
  CHECK(fight.set("/party/units/0/buffs", R"(["mark"])").at_end("a", "at") == "[2,0]");
  CHECK(fight.set("/ruleset/battle/pass_through", R"({"from": "all", "random": true})").refusal() ==
        Mentions{"rolls dice"});
}

TEST_CASE("a push stops at an ally all the same") {
  Scenario fight{kPassingRules};
  fight.set("/ruleset/skills/shove/actions", R"([{"action": "push", "cells": 2}])")
      .set("/encounter/grid", R"(["PEE."])");

  CHECK(fight.party("a", {.skills = {"shove"}}).enemy("x").enemy("y").fields("collide", {"reason"}) == Lines{"unit"});
}

}  // namespace
}  // namespace riposte::test
