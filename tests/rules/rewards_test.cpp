#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kRewardRules = R"json({
  "battle": {"max_rounds": 9, "level_curve": "10 * level"},
  "loot": {"purse": {"rolls": 2, "entries": [{"item": "gold", "count": 3}, {"item": "gem", "weight": 0}]},
           "chest": {"rolls": 20, "entries": [{"item": "gold", "count": "random(1, 1000)"}]}},
  "templates": {"imp": {"attributes": {"max_hp": 1}, "xp_reward": 1000}},
  "skills": {"call": {"cooldown": 9, "actions": [{"action": "summon", "template": "imp"}]},
             "reckless": {"actions": [{"action": "damage", "amount": 10},
                                      {"action": "damage", "amount": 30, "to": "self"}]}}})json";

Scenario hunt() {
  Scenario fight{kRewardRules};
  return fight.party("a", {.skills = {"hit"}}).enemy("x", {.hp = 20, .more = R"({"xp_reward": 35, "loot": "purse"})"});
}

TEST_CASE("a party that wins gets each dead enemy's experience and loot, and then the encounter's") {
  Scenario fight = hunt();
  CHECK(text_at(fight.result(), "rewards/xp") == "35");
  CHECK(text_at(fight.result(), "rewards/loot") == R"([{"count":6,"item":"gold"}])");

  CHECK(text_at(fight.set("/encounter/loot", R"("purse")").result(), "rewards/loot/0/count") == "12");
}

TEST_CASE("a party that does not win gets nothing, whomever it has killed") {
  Scenario fight = hunt().enemy("y", {.hp = 999});

  CHECK(fight.log({"death"}) == Lines{"x dies"});
  CHECK(text_at(fight.result(), "rewards/xp") == "0");
  CHECK(text_at(fight.result(), "rewards/loot") == "[]");
}

TEST_CASE("a summon is worth nothing") {
  Scenario fight = hunt().set("/enemy/units/0/skills", R"(["call"])").set("/ruleset/skills/hit/target", R"("enemies")");

  CHECK(fight.log({"death"}) == Lines{"x dies", "imp#1 dies"});
  CHECK(text_at(fight.result(), "rewards/xp") == "35");
}

TEST_CASE("the survivors share the experience, rounded down, and climb the curve as far as the highest level") {
  Scenario fight = hunt();
  CHECK(text_at(fight.result(), "survivors/0/level") == "3");
  CHECK(text_at(fight.result(), "survivors/0/xp") == "5");
  CHECK(text_at(Scenario{fight}.set("/ruleset/battle/max_level", "2").result(), "survivors/0/level") == "2");

  fight.party("b").party("fallen", {.hp = 0});
  CHECK(fight.result().at("survivors").children().size() == 2);
  CHECK(text_at(fight.result(), "rewards/units/1") == R"({"id":"b","level":2,"levels_gained":1,"xp_gained":17})");
}

TEST_CASE("loot has dice of its own, which the length of the fight leaves alone") {
  Scenario fight = hunt().set("/enemy/units/0/loot", R"("chest")");
  fight.set("/ruleset/skills/hit/actions/0/amount", R"json("10 + random(0, 1)")json");
  const std::string loot = text_at(fight.result(), "rewards/loot");

  CHECK(text_at(fight.set("/enemy/units/0/hp", "60").result(), "rewards/loot") == loot);
  CHECK(text_at(fight.seed(2).result(), "rewards/loot") != loot);
}

TEST_CASE("the score is for the side of an event's source, but not for harm to its own side") {
  Scenario fight = hunt().set("/party/units/0/skills", R"(["reckless"])").set("/enemy/units/0/skills", R"(["hit"])");
  const std::string digest = text_at(fight.result(), "digest");
  fight.set("/ruleset/battle/score", R"([{"on": "damage", "points": "event.amount"}, {"on": "death", "points": 100}])");

  CHECK(text_at(fight.result(), "score") == R"({"enemy":10,"party":120})");
  CHECK(text_at(fight.result(), "digest") == digest);
}

}  // namespace
}  // namespace riposte::test
