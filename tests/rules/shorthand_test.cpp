#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kShorthandRules = R"j({
  "constants": {"scale": 3},
  "formulas": {"gap": {"parameters": ["n"], "formula": "n - n"}, "tripled": {"parameters": ["n"], "formula": "n * scale"}},
  "tables": {"exact": {"rows": {"10": 1, "20": 5}, "default": 7}, "steps": {"rows": {"10": 1, "20": 5}, "between": "step"},
             "line": {"rows": {"10": 1, "20": 5}, "between": "linear"}, "grid": {"rows": [[1, 2], [3, 4]]}}})j";

std::string worth(std::string_view formula) {
  return damage_by(formula, kShorthandRules).damage("breakdown/0/amount").at(0);
}

TEST_CASE("a table gives its default, a step or a point on the line") {
  CHECK(worth("exact(15)") == "7");
  CHECK(worth("steps(15)") == "1");
  CHECK(worth("line(15)") == "3");
  CHECK(worth("grid(2, 1)") == "3");
}

TEST_CASE("a chart gives the same numbers whether it is full enough to be kept as a grid or not") {
  std::string rows = R"("fire": {"grass": 2, "bug": 3, "water": 0.5}, "mud": {"bird": 0})";
  const int spare_rows = GENERATE(0, 100);
  for (int i = 0; i < spare_rows; ++i)
    rows += R"(, "r)" + std::to_string(i) + R"(": {"c)" + std::to_string(i) + R"(": 9})";
  const std::string rules =
      R"({"tables": {"weight": {"rows": {"bug": 4, "bird": 5}}, "chart": {"default": 7, "rows": {)" + rows + "}}}}";
  const auto looked_up = [&](std::string_view formula) {
    Scenario fight = damage_by(formula, rules);
    fight.set("/party/units/0/tags", R"(["fire", "tall"])").set("/enemy/units/0/tags", R"(["grass", "tall", "bug"])");
    return fight.damage("breakdown/0/amount").at(0);
  };

  CHECK(looked_up("chart('fire', 'water')") == "0.5");
  CHECK(looked_up("chart('mud', 'bird')") == "0");
  CHECK(looked_up("chart('mud', 'grass')") == "7");
  CHECK(looked_up("chart('fire', target)") == "6");
  CHECK(looked_up("chart('mud', target)") == "7");
  CHECK(looked_up("chart(self, target)") == "6");
  CHECK(looked_up("chart(target, self)") == "7");
  CHECK(looked_up("weight('bird') + weight(target) + weight(self)") == "9");
}

TEST_CASE("named formulas nest, and work out each argument once") {
  CHECK(worth("tripled(tripled(2))") == "18");
  CHECK(worth("gap(random(1, 1000000))") == "0");
}

TEST_CASE("counts and sums tell the field, the dead and the bench apart") {
  Scenario fight = damage_by(
      "count(enemies) * 100 + count(enemies.dead) * 10 + sum(enemies.bench, each.hp) + highest(allies, each.hp)");
  fight.enemy("stunned", {.buffs = {"stun"}})
      .enemy("dead", {.hp = 0})
      .enemy("benched", {.hp = 4, .more = R"({"bench": true})"})
      .set("/ruleset/battle/replace", R"("never")");
  CHECK(fight.damage("breakdown/0/amount") == Lines{"214"});
}

TEST_CASE("a variable sticks at its bounds, and outlasts death") {
  Scenario fight{R"({"variables": {"rage": {"max": 3}},
    "skills": {"fume": {"target": "self", "actions": [{"action": "set_variable", "variable": "rage", "add": 5}]}}})"};
  fight.party("a", {.hp = 5, .skills = {"fume"}}).enemy("x", {.skills = {"hit"}});
  CHECK(fight.fields("variable", {"amount", "value"}) == Lines{"3 3"});
  CHECK(fight.at_end("a", "hp") == "0");
  CHECK(fight.at_end("a", "variables/rage") == "3");
}

TEST_CASE("damage that no skill deals reads a skill's fields as 0") {
  Scenario fight{R"({"damage_types": {"magic": [{"name": "power", "amount": "amount + skill.power"}]},
    "skills": {"bolt": {"fields": {"power": 8}, "actions": [{"action": "damage", "type": "magic", "amount": 1}]}},
    "buffs": {"echo": {"triggers": [{"on": "cast", "source": "self", "actions": [
      {"action": "damage", "type": "magic", "to": "enemies", "amount": 1}]}]}}})"};
  CHECK(fight.party("a", {.skills = {"bolt"}, .passives = {"echo"}}).enemy("x").damage() == Lines{"9", "1"});
}

}  // namespace
}  // namespace riposte::test
