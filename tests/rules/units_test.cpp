#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kBestiary = R"({
    "attributes": {"str": {}},
    "skills": {"howl": {"actions": [{"action": "heal", "to": "self", "amount": 1}]}},
    "items": {"collar": {"attributes": {"str": 1}, "skills": ["howl"], "passives": ["mark"]}},
    "templates": {"wolf": {"level": 3, "attributes": {"max_hp": 80, "speed": 12, "str": 3}, "growth": {"str": 1},
      "skills": ["hit"], "passives": ["counter"]}}})";

TEST_CASE("a unit takes what its template gives") {
  Scenario fight{kBestiary};
  fight.party("a").enemy("b", {.more = R"({"template": "wolf"})"});

  CHECK(fight.at_start("b", "template") == "wolf");
  CHECK(fight.at_start("b", "level") == "3");
  CHECK(fight.at_start("b", "hp") == "80");
  CHECK(fight.at_start("b", "attributes/str") == "5");
  CHECK(fight.at_start("a", "level") == "1");
}

TEST_CASE("a unit overrides its template's maps entry by entry, and its lists whole") {
  Scenario fight{kBestiary};
  fight.party("a").enemy("b", {.speed = 1, .skills = {"howl"}, .more = R"({"template": "wolf", "passives": []})"});

  CHECK(fight.at_start("b", "attributes/speed") == "1");
  CHECK(fight.at_start("b", "max_hp") == "80");
  CHECK(fight.at_start("b", "skills") == R"(["howl"])");
  CHECK(fight.at_start("b", "buffs") == "[]");
}

TEST_CASE("an item appends its skills and passives") {
  Scenario fight{kBestiary};
  fight.party("a").enemy("b", {.more = R"({"template": "wolf", "equipment": ["collar"]})"});

  CHECK(fight.at_start("b", "skills") == R"(["hit","howl"])");
  CHECK(fight.at_start("b", "buffs/0/buff") == "counter");
  CHECK(fight.at_start("b", "buffs/1/buff") == "mark");
  CHECK(fight.at_start("b", "buffs/1/passive") == "true");
}

TEST_CASE("a unit may start below full") {
  Scenario fight{R"({"resources": {"mp": {"max": 30}}})"};
  fight.party("a", {.hp = 40, .more = R"({"resources": {"mp": 5}})"}).enemy("b");

  CHECK(fight.at_start("a", "hp") == "40");
  CHECK(fight.at_start("a", "max_hp") == "100");
  CHECK(fight.at_start("a", "resources/mp") == "5");
  CHECK(fight.at_start("a", "resource_max/mp") == "30");
}

TEST_CASE("unit ids are unique across both sides") {
  CHECK(Scenario{}.party("twin").enemy("twin").refusal() == Mentions{"/enemy/units/0/id", "twin"});
}

TEST_CASE("an id is any text of 1 to 128 characters") {
  const std::string id = "\"\\\n<" + repeated("龍", 124);
  CHECK(Scenario{}.party(id, {.skills = {"hit"}}).enemy("b").damage("source") == Lines{id});
  CHECK(Scenario{}.party(id + "x").enemy("b").refusal() == Mentions{"/party/units/0/id", "128"});
  CHECK(Scenario{}.party("").enemy("b").refusal() == Mentions{"/party/units/0/id"});
}

TEST_CASE("the result tallies what each unit really dealt, took, healed and killed") {
  Scenario fight{R"({"skills": {"bite": {"actions": [
    {"action": "damage", "amount": 40},
    {"action": "heal", "to": "self", "amount": 40}]}}})"};
  fight.party("a", {.hp = 75, .skills = {"bite"}}).enemy("b", {.hp = 30});

  CHECK(fight.at_end("a", "damage_dealt") == "30");
  CHECK(fight.at_end("a", "healing_done") == "25");
  CHECK(fight.at_end("a", "kills") == "1");
  CHECK(fight.at_end("b", "damage_taken") == "30");
  CHECK(fight.at_end("b", "side") == "enemy");
}

TEST_CASE("harm to a unit's own side is neither damage dealt nor a kill", "[credits_harm_to_own_side]") {
  Scenario fight{R"({"skills": {"blast": {"target": "all", "actions": [{"action": "damage", "amount": 10}]}}})"};
  fight.party("a", {.skills = {"blast"}}).party("friend", {.hp = 5}).enemy("b");

  CHECK(fight.at_end("a", "damage_dealt") == "10");
  CHECK(fight.at_end("a", "damage_taken") == "10");
  CHECK(fight.at_end("a", "kills") == "0");
  CHECK(fight.engine(1).at_end("a", "damage_dealt") == "25");
  CHECK(fight.at_end("a", "kills") == "1");
}

}  // namespace
}  // namespace riposte::test
