#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kBowRules = R"({
  "battle": {"move": 4},
  "behaviours": {"hunt": {"node": "selector", "children": [{"node": "cast"}, {"node": "move"}]}},
  "skills": {"bow": {"range": 3, "min_range": 2, "actions": [{"action": "damage", "amount": 7}]},
             "poke": {"range": 1, "actions": [{"action": "damage", "amount": 1}]}},
  "buffs": {"answer": {"triggers": [{"on": "damage", "source": "enemies", "target": "self",
                                     "actions": [{"action": "cast", "skill": "bow", "to": "event.source"}]}]}}})";

Scenario archer_on(std::string_view grid, std::string more = "{}") {
  return Scenario{kBowRules}
      .set("/encounter/grid", grid)
      .party("a", {.skills = {"bow"}, .more = std::move(more)})
      .enemy("x");
}

TEST_CASE("a skill passes over a unit that is nearer than its minimum range") {
  CHECK(archer_on(R"(["PEE"])").enemy("y").damage("target") == Lines{"y"});
  CHECK(archer_on(R"(["PE"])").damage().empty());
  CHECK(Scenario{kBowRules}.party("a", {.skills = {"bow"}}).enemy("x").damage() == Lines{"7"});
}

TEST_CASE("an archer steps back to shoot, by its list or by a tree") {
  const Scenario fight = archer_on(R"(["..PE"])", GENERATE("{}", R"({"behaviour": "hunt"})"));

  CHECK(fight.fields("move", {"path"}) == Lines{"[[1,0]]"});
  CHECK(fight.damage() == Lines{"7"});
}

TEST_CASE("a tree closes in only as far as the nearest that its skills reach") {
  Scenario fight = archer_on(R"(["P....E"])", R"({"behaviour": "hunt"})");

  CHECK(fight.at_end("a", "at") == "[3,0]");
  CHECK(fight.set("/party/units/0/skills", R"(["bow", "poke"])").at_end("a", "at") == "[4,0]");
}

TEST_CASE("a counter keeps to the minimum range") {
  Scenario fight{kBowRules};
  fight.party("a", {.skills = {"hit"}}).enemy("x", {.passives = {"answer"}});

  CHECK(fight.set("/encounter/grid", R"(["PE"])").fields("fizzle", {"reason"}) == Lines{"no_target"});
  CHECK(fight.set("/encounter/grid", R"(["P.E"])").damage() == Lines{"10", "7"});
}

TEST_CASE("a minimum range needs a range that is no shorter") {
  CHECK(archer_on(R"(["PE"])").set("/ruleset/skills/bow/range", "null").refusal() ==
        Mentions{"'min_range' needs 'range'"});
  CHECK(archer_on(R"(["PE"])").set("/ruleset/skills/bow/range", "1").refusal() ==
        Mentions{"/min_range", "above 'range'"});
}

}  // namespace
}  // namespace riposte::test
