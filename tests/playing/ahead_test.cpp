#include "tests/playing/library.hpp"

// What a player is shown before a choice, and who is asked.
namespace riposte::test {
namespace {

constexpr std::string_view kAheadRules = R"({
  "battle": {"max_rounds": 2},
  "terrains": {"wood": {"symbol": "f", "cost": 2}},
  "skills": {
    "lob": {"range": 2, "min_range": 2, "aim": "cell"},
    "raise": {"target": {"from": "allies", "dead": true, "count": 1}, "actions": [{"action": "revive", "amount": 5}]}}})";

TEST_CASE("an intent is in the log while the player waits, and its unit is never asked") {
  Scenario fight{kAheadRules};
  fight.set("/ruleset/battle", GENERATE("{}", R"({"order": {"mode": "sides"}})", R"({"choices": "round_start"})"));
  fight.rounds(2).party("a", {.skills = {"hit"}}).enemy("x", {.skills = {"hit"}, .more = R"({"shows_intent": true})"});
  Embedded battle{commanded(fight.request(), {"party", "enemy"})};
  CHECK(battle.log({"intent"}).size() == 1);

  battle.play(R"({"turn": 1, "unit": "a", "skill": "hit"})");
  battle.reload();
  CHECK(battle.log({"intent"}).size() == 2);
  REQUIRE(battle.questions().size() == 1);
  battle.play(R"({"turn": 2, "unit": "a", "skill": "hit"})");
  CHECK(battle.digest() == text_at(fight.result(), "digest"));
}

TEST_CASE("the fallen are asked to declare, and their targets stand") {
  Scenario fight{kAheadRules};
  fight.set("/ruleset/battle", R"({"choices": "round_start", "order": {"mode": "sorted", "with_fallen": true}})");
  fight.party("priest", {.skills = {"raise"}}).party("fallen", {.hp = 0, .skills = {"hit"}}).enemy("x").enemy("y");
  const Embedded battle{commanded(fight.request(), {"party"})};
  CHECK(battle.questions() == Lines{"1 priest declare", "2 fallen declare"});

  battle.play(R"({"turn": 1, "unit": "priest", "skill": "raise"})");
  battle.play(R"({"turn": 2, "unit": "fallen", "skill": "hit", "targets": ["y"]})");
  CHECK(battle.log({"damage"}) == Lines{"y loses 10"});
}

TEST_CASE("an option's cells keep to terrain, allies and a minimum range") {
  Scenario fight{kAheadRules};
  fight.set("/ruleset/battle", R"({"move": 3, "pass_through": "allies"})").set("/encounter/grid", R"(["PPf..E"])");
  const Embedded battle{commanded(fight.party("a", {.skills = {"lob"}}).party("b").enemy("x").request(), {"party"})};
  const Json options = Json::parse(battle.options());

  CHECK(text_at(options, "0/options/0/cells") == "[[2,0]]");
  CHECK(text_at(options, "0/options/1/cells") == "[[2,0]]");
  CHECK(battle.command(R"({"turn": 1, "unit": "a", "cell": [1, 0]})").reason() == "illegal_cell");
  battle.play(R"({"turn": 1, "unit": "a", "cell": [2, 0]})");
  CHECK(text_at(Json::parse(battle.options()), "0/options/0/cells") == "[[0,0],[4,0]]");
}

}  // namespace
}  // namespace riposte::test
