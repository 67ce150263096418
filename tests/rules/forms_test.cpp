#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kFormRules = R"({
  "templates": {"frog": {"attributes": {"max_hp": 10, "speed": 1}, "passives": ["mark"]}},
  "skills": {
    "hex": {"actions": [{"action": "transform", "template": "frog"}]},
    "raise": {"target": {"from": "allies", "dead": true, "count": 1}, "actions": [{"action": "revive", "amount": 50}]},
    "shove": {"actions": [{"action": "reposition", "row": 2, "slot": 1}]}}})";

TEST_CASE("a new form keeps the share of HP and the buffs, and swaps skills and passives") {
  Scenario fight{kFormRules};
  fight.party("a", {.skills = {"hex"}})
      .enemy("x", {.hp = 30, .skills = {"hit"}, .passives = {"counter"}, .buffs = {"stun"}});
  CHECK(fight.log() == Lines{"a casts hex", "x forgets hit", "x drops counter: transformed", "x becomes frog",
                             "x gains mark", "x skips: stunned"});
  CHECK(fight.at_end("x", "hp") == "3");
}

TEST_CASE("death ends a form, unless it survives death") {
  Scenario fight{kFormRules};
  fight.party("a", {.skills = {"hex"}}).party("b", {.skills = {"hit"}}).enemy("x").enemy("y", {.skills = {"raise"}});
  CHECK(fight.log({"transform", "death", "revive"}) ==
        Lines{"x becomes frog", "x dies", "x becomes -", "x revives with 50"});
  fight.set("/ruleset/skills/hex/actions/0/survives_death", "true");
  CHECK(fight.log({"transform", "revive"}) == Lines{"x becomes frog", "x revives with 10"});
}

TEST_CASE("a unit that is moved changes places with whoever stands there, even the dead") {
  Scenario fight{kFormRules};
  fight.party("a", {.skills = {"shove"}}).enemy("x").enemy("y", {.hp = 0, .more = R"({"row": 2})"});
  CHECK(fight.fields("reposition", {"target", "row", "slot"}) == Lines{"x 2 1", "y 1 1"});
}

TEST_CASE("a new form's share of HP counts the passives of both forms", "[clamps_midway]") {
  Scenario fight{kFormRules};
  fight.set("/ruleset/buffs/giant", R"({"modifiers": [{"attribute": "max_hp", "multiply": 2}]})");
  fight.party("a", {.skills = {"hex"}});
  SECTION("the old") {
    fight.enemy("x", {.hp = 100, .passives = {"giant"}});
    CHECK(fight.at_end("x", "hp") == "5");
    CHECK(fight.engine(1).at_end("x", "hp") == "10");
  }
  SECTION("the new") {
    fight.enemy("x").set("/ruleset/templates/frog/passives", R"(["giant"])");
    CHECK(fight.fields("transform", {"units/0/hp", "units/0/max_hp"}) == Lines{"20 20"});
    CHECK(fight.engine(1).at_end("x", "hp") == "10");
  }
  SECTION("those of the new form's skills") {
    fight.enemy("x").set("/ruleset/skills/hit/passives", R"(["giant"])");
    CHECK(fight.set("/ruleset/templates/frog/skills", R"(["hit"])").at_end("x", "hp") == "20");
  }
}

TEST_CASE("allies lose no HP when both forms have the same aura", "[clamps_midway]") {
  Scenario fight{kFormRules};
  fight.set("/ruleset/buffs/banner", R"({"covers": "team", "modifiers": [{"attribute": "max_hp", "add": 50}]})");
  fight.set("/ruleset/templates/frog/passives", R"(["banner"])");
  fight.party("a", {.skills = {"hex"}}).enemy("x", {.passives = {"banner"}}).enemy("y");

  CHECK(fight.at_end("y", "hp") == "150");
  CHECK(fight.engine(1).at_end("y", "hp") == "100");
}

}  // namespace
}  // namespace riposte::test
