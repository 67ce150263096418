#include <fmt/format.h>

#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kStarRules = R"j({"battle": {"max_rounds": 3, "results": {
  "stars": "won * (1 + (count(team.dead) == 0) + (round <= 1))", "routed": "lost", "hp_left": "self.hp / self.max_hp"}}})j";

Scenario for_stars(std::int64_t own_hp, std::int64_t enemy_hp) {
  return Scenario{kStarRules}
      .rounds(3)
      .party("a", {.hp = own_hp, .skills = {"hit"}})
      .enemy("x", {.hp = enemy_hp, .skills = {"hit"}});
}

TEST_CASE("named results are worked out as the battle ends, and know who won") {
  CHECK(text_at(for_stars(100, 10).result(), "results") == R"({"hp_left":1,"routed":0,"stars":3})");
  CHECK(text_at(for_stars(100, 20).result(), "results") == R"({"hp_left":0.9,"routed":0,"stars":2})");
  CHECK(text_at(for_stars(10, 100).result(), "results") == R"({"hp_left":0,"routed":1,"stars":0})");
  CHECK(text_at(for_stars(100, 100).result(), "results") == R"({"hp_left":0.7,"routed":0,"stars":0})");
}

TEST_CASE("an encounter adds results, and replaces those of the same name") {
  Scenario fight = for_stars(100, 10).set("/encounter/results", R"({"stars": "5 * won", "gems": 2})");

  CHECK(text_at(fight.result(), "results") == R"({"gems":2,"hp_left":1,"routed":0,"stars":5})");
  CHECK(text_at(fight.set("/ruleset/battle/results", "null").result(), "results") == R"({"gems":2,"stars":5})");
}

TEST_CASE("results change no digest, even when their formulas go out of bounds") {
  const Scenario with = for_stars(100, 20).set("/ruleset/battle/results/odd", R"("1 / lost")");
  const Scenario without = for_stars(100, 20).set("/ruleset/battle/results", "null");

  CHECK(text_at(with.result(), "digest") == text_at(without.result(), "digest"));
  CHECK(without.result().find("results") == nullptr);
}

TEST_CASE("results roll no dice, and there are at most 64") {
  Scenario fight = for_stars(100, 10);
  CHECK(Scenario{fight}.set("/ruleset/battle/results/luck", R"j("chance(0.5)")j").refusal() == Mentions{"rolls dice"});
  for (int i = 0; i < 61; ++i) fight.set(fmt::format("/ruleset/battle/results/r{}", i), "1");
  CHECK(fight.refusal().empty());
  CHECK(fight.set("/ruleset/battle/results/last", "1").refusal() == Mentions{"the limit is 64 results"});
}

}  // namespace
}  // namespace riposte::test
