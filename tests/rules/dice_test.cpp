#include <algorithm>
#include <set>

#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

/// What the formula comes to under each of the first seeds.
Lines rolls(std::string_view formula, int seeds = 10) {
  Scenario fight = damage_by(formula);
  Lines values;
  for (int seed = 0; seed < seeds; ++seed) values.push_back(fight.seed(seed).damage().at(0));
  return values;
}

std::set<std::string> distinct(const Lines& values) { return {values.begin(), values.end()}; }

TEST_CASE("random is whole and includes both ends") {
  CHECK(distinct(rolls("random(3, 6) * 10", 40)) == std::set<std::string>{"30", "40", "50", "60"});
}

TEST_CASE("random gives its low end when the ends cross") {
  CHECK(distinct(rolls("random(6, 3)")) == std::set<std::string>{"6"});
}

TEST_CASE("chance holds about as often as it says") {
  const auto hits = std::ranges::count(rolls("chance(30%)", 200), "1");
  CHECK(hits > 40);
  CHECK(hits < 80);
}

TEST_CASE("a certain or impossible chance draws nothing") {
  const Lines plain = rolls("random(1, 90)");
  CHECK(rolls("chance(0) + chance(-1) + chance(1) - chance(2) + random(1, 90)") == plain);
  CHECK(rolls("0 * chance(50%) + random(1, 90)") != plain);
}

TEST_CASE("a branch that is not taken draws nothing") {
  CHECK(rolls("(!self.hp && chance(50%)) + (self.hp ? 0 : random(1, 9)) + random(1, 90)") == rolls("random(1, 90)"));
}

TEST_CASE("dice are drawn from left to right") {
  CHECK(rolls("random(1, 90) + 0 * random(1, 90)") == rolls("random(1, 90)"));
  CHECK(rolls("max(random(1, 90), 0 * random(1, 90))") == rolls("random(1, 90)"));
}

TEST_CASE("dice are refused wherever merely looking would roll them") {
  const auto [pointer, json] = GENERATE(table<std::string, std::string>({
      {"/ruleset/attributes/luck/derived", R"j("random(1, 6)")j"},
      {"/ruleset/resources/mp/max", R"j("random(1, 6)")j"},
      {"/ruleset/battle/order", R"j("random(1, 6)")j"},
      {"/ruleset/skills/hit/if", R"j("chance(50%)")j"},
      {"/ruleset/buffs/mark/modifiers", R"j([{"attribute": "speed", "add": "random(1, 6)"}])j"},
      {"/ruleset/skills/hit/target", R"j({"from": "enemies", "where": "chance(50%)", "count": 1})j"},
      {"/ruleset/skills/hit/target", R"j({"from": "enemies", "lowest": "random(1, 6)"})j"},
  }));
  Scenario fight;
  fight.party("a").enemy("b").set(pointer, json);

  CHECK(fight.refusal() == Mentions{pointer});
}

TEST_CASE("a random target is drawn only when its skill is cast") {
  Scenario fight{R"j({"skills": {
    "wild": {"if": false, "target": {"from": "enemies", "random": true}, "actions": [
      {"action": "damage", "amount": 1}]},
    "roll": {"actions": [{"action": "damage", "amount": "random(1, 1000000)"}]}}})j"};
  fight.party("a", {.skills = {"wild", "roll"}}).enemy("b", {.hp = 2'000'000}).enemy("c");
  const Lines after_looking = fight.damage();
  CHECK(fight.set("/party/units/0/skills", R"(["roll"])").damage() == after_looking);
}

}  // namespace
}  // namespace riposte::test
