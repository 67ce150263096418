#include "resolver/read/ruleset_reader.hpp"
#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kTerrainRules = R"j({
  "battle": {"move": 3},
  "terrains": {
    "wood": {"symbol": "f", "cost": "has_tag(self, 'flier') ? 1 : 2", "tags": ["cover"], "buff": "mark"},
    "water": {"symbol": "~", "passable": "has_tag(self, 'flier') || has_buff(self, 'wings')"},
    "pit": {"symbol": "O", "cost": 99},
    "mire": {"symbol": "m", "buff": "stuck"}},
  "templates": {"rat": {"attributes": {"max_hp": 10}}, "bird": {"attributes": {"max_hp": 10}, "tags": ["flier"]}},
  "behaviours": {"flee": {"node": "move", "away": true}},
  "skills": {
    "poke": {"range": 1, "actions": [{"action": "damage", "amount": 10}]},
    "shove": {"actions": [{"action": "push", "cells": 3}]},
    "call": {"target": "self", "actions": [{"action": "summon", "template": "rat"}]},
    "wash": {"cooldown": 9, "actions": [{"action": "remove_buff", "buff": "mark"}]}},
  "buffs": {"wings": {}, "stuck": {"duration": {"turns": 1}}}})j";

constexpr std::string_view kFlier = R"({"tags": ["flier"]})";

Scenario on_terrain(std::string_view grid, const Fighter& a = {.skills = {"poke"}}, const Fighter& x = {}) {
  return Scenario{kTerrainRules}.set("/encounter/grid", grid).party("a", a).enemy("x", x);
}

Lines paths_of(const Scenario& fight) { return fight.fields("move", {"path"}); }

TEST_CASE("a step costs what its terrain asks of that unit") {
  CHECK(paths_of(on_terrain(R"(["Pff...E"])").rounds(2)) == Lines{"[[1,0]]", "[[2,0],[3,0]]"});
  CHECK(paths_of(on_terrain(R"(["Pff...E"])", {.skills = {"poke"}, .more = std::string(kFlier)})) ==
        Lines{"[[1,0],[2,0],[3,0]]"});
}

TEST_CASE("a unit takes the cheapest way, and not the shortest") {
  CHECK(paths_of(on_terrain(R"(["Pfff.E", "......"])")) == Lines{"[[0,1],[1,1],[2,1]]"});
}

TEST_CASE("terrain that is not passable, or costs more than a whole turn, is walked around, and blocks no sight") {
  CHECK(paths_of(on_terrain(R"(["P~.E", "...."])")) == Lines{"[[0,1],[1,1],[2,1]]"});
  CHECK(paths_of(on_terrain(R"(["P.O.E", "....."])")) == Lines{"[[1,0],[1,1],[2,1]]"});
  CHECK(paths_of(on_terrain(R"(["P.~.E"])")).empty());
  CHECK(paths_of(on_terrain(R"(["P~.E"])", {.skills = {"poke"}, .passives = {"wings"}})) == Lines{"[[1,0],[2,0]]"});
  CHECK(on_terrain(R"(["P~E"])").set("/ruleset/skills/poke/range", "2").damage() == Lines{"10"});
}

TEST_CASE("a tree that retreats pays for terrain too") {
  CHECK(paths_of(on_terrain(R"(["PEf...."])", {}, {.more = R"({"behaviour": "flee"})"})) == Lines{"[[2,0],[3,0]]"});
}

TEST_CASE("a push ignores costs, and stops at what is not passable") {
  CHECK(paths_of(on_terrain(R"(["PEffO"])", {.skills = {"shove"}})) == Lines{"[[2,0],[3,0],[4,0]]"});
  CHECK(on_terrain(R"(["PE.~."])", {.skills = {"shove"}}).fields("collide", {"reason", "amount"}) ==
        Lines{"terrain 2"});
  CHECK(on_terrain(R"(["PE.~."])", {.skills = {"shove"}}, {.passives = {"wings"}}).at_end("x", "at") == "[4,0]");
}

TEST_CASE("a teleport lands on the nearest cell that is passable") {
  Scenario fight = on_terrain(R"(["P.~~.E"])", {.skills = {"blink"}});
  fight.set("/ruleset/skills/blink", R"({"target": "self", "actions": [{"action": "teleport", "at": [3, 0]}]})");

  CHECK(fight.at_end("a", "at") == "[4,0]");
  CHECK(fight.set("/party/units/0/tags", R"(["flier"])").at_end("a", "at") == "[3,0]");
}

TEST_CASE("a unit is placed on what is passable for it, given its passives, if there is any") {
  const std::string at = R"({"at": [2, 0]})";
  CHECK(on_terrain(R"([".~~.E"])", {.more = at}).at_start("a", "at") == "[3,0]");
  CHECK(on_terrain(R"([".~~.E"])", {.passives = {"wings"}, .more = at}).at_start("a", "at") == "[2,0]");
  CHECK(on_terrain(R"(["~~~~E"])", {.more = at}).at_start("a", "at") == "[2,0]");

  Scenario calling = on_terrain(R"(["P~.E"])", {.skills = {"call"}});
  CHECK(calling.at_end("rat#1", "at") == "[2,0]");
  CHECK(calling.set("/ruleset/skills/call/actions/0/template", R"("bird")").at_end("bird#1", "at") == "[1,0]");
}

TEST_CASE("a reserve does not take a fallen flier's place over the water") {
  Scenario fight =
      on_terrain(R"(["P~."])", {.skills = {"poke"}}, {.hp = 1, .more = R"({"tags": ["flier"], "at": [1, 0]})"});

  CHECK(fight.enemy("y", {.more = R"({"bench": true})"}).at_end("y", "at") == "[2,0]");
}

TEST_CASE("terrain gives its buff to whoever starts or stops there, and takes it from whoever leaves") {
  const Scenario fight = on_terrain(R"(["ff.f...E"])", {.skills = {"poke"}, .more = R"({"at": [0, 0]})"}).rounds(2);
  CHECK(fight.log({"buff_added", "buff_removed"}) == Lines{"a gains mark", "a drops mark: left_zone"});
  CHECK(fight.fields("buff_added", {"round", "source"}) == Lines{"0 a"});

  CHECK(on_terrain(R"(["Pfff.E"])").rounds(3).log({"buff_added", "buff_removed"}) ==
        Lines{"a gains mark", "a drops mark: left_zone"});
}

TEST_CASE("a terrain's buff comes back after a cleanse, but not once it has expired") {
  const Scenario washed = on_terrain(R"(["Pf"])", {.skills = {"wash"}}).rounds(2);
  CHECK(washed.log({"buff_added", "buff_removed"}) == Lines{"x gains mark", "x drops mark: removed", "x gains mark"});
  CHECK(on_terrain(R"(["Pm"])", {}).rounds(3).fields("buff_added", {"buff"}) == Lines{"stuck"});
}

TEST_CASE("a terrain's buff outlasts a wave, and returns with a revival") {
  Scenario waves = on_terrain(R"(["fE"])", {.skills = {"poke"}}, {.hp = 1});
  CHECK(waves.set("/encounter/waves", R"([{"units": [{"template": "rat"}]}])").at_end("a", "buffs/0/buff") == "mark");

  const Scenario revived =
      on_terrain(R"(["Pf"])", {.skills = {"poke"}}, {.hp = 1, .more = R"({"respawn": {"rounds": 0}})"}).rounds(2);
  CHECK(revived.log({"buff_added", "buff_removed"}) == Lines{"x gains mark", "x drops mark: death", "x gains mark"});
}

TEST_CASE("formulas read a unit's terrain and its tags, and a modifier follows it") {
  const auto value = [](std::string_view formula, std::string_view grid) {
    Scenario fight = damage_by(formula, kTerrainRules);
    return fight.set("/ruleset/tables/guard/rows/wood", "7").set("/encounter/grid", grid).damage();
  };
  CHECK(value("1 + (target.terrain == 'wood') + 2 * has_tag(target.terrain, 'cover')", R"(["Pf"])") == Lines{"4"});
  CHECK(value("1 + (self.terrain == 'wood') + 2 * has_tag(self.terrain, 'cover')", R"(["Pf"])") == Lines{"1"});
  CHECK(value("guard(target.terrain)", R"(["Pf"])") == Lines{"7"});
  CHECK(damage_by("1 + has_tag(self.terrain, 'cover')", kTerrainRules).damage() == Lines{"1"});

  Scenario fight = on_terrain(R"(["PfE"])", {.skills = {"poke"}, .passives = {"ranger"}});
  fight.set("/ruleset/buffs/ranger/modifiers",
            R"j([{"attribute": "max_hp", "add": "5 * has_tag(self.terrain, 'cover')"}])j");
  CHECK(fight.fields("max_hp_changed", {"max_hp"}) == Lines{"105"});
}

TEST_CASE("the terrain that has the dot lies under the starting cells too") {
  Scenario fight = on_terrain(R"(["P.E"])", {});

  CHECK(fight.set("/ruleset/terrains/mire/symbol", R"(".")").fields("buff_added", {"target"}) == Lines{"a", "x"});
}

TEST_CASE("a wrong symbol or terrain is refused") {
  const auto with = [](std::string_view pointer, std::string_view json) {
    return on_terrain(R"(["PfE"])").set(pointer, json).refusal();
  };
  CHECK(with("/encounter/grid", R"(["P?E"])") == Mentions{"/encounter/grid/0", "character 2", "terrain"});
  CHECK(with("/ruleset/terrains/pit/symbol", R"("m")") ==
        Mentions{"/ruleset/terrains/pit/symbol", "'mire' has this symbol too"});
  for (const char* symbol : {R"("P")", R"("#")", R"("")", R"("ab")", R"(" ")", R"("é")"})
    CHECK(with("/ruleset/terrains/pit/symbol", symbol) == Mentions{"one letter, digit or sign"});
  CHECK(with("/ruleset/terrains/pit/cost", "0") == Mentions{"/ruleset/terrains/pit/cost"});
  CHECK(with("/ruleset/terrains/pit/cost", R"j("random(1, 2)")j") == Mentions{"rolls dice"});
  CHECK(with("/ruleset/skills/poke/if", R"("self.terrain == 'woods'")") == Mentions{"unknown terrain", "'wood'"});
}

TEST_CASE("the linter knows what terrain leads to, and which terrain no grid has") {
  const auto warnings = ruleset_warnings(*read_ruleset(Json::parse(R"({"format": 1, "templates": {"t": {}},
    "terrains": {"lava": {"symbol": "l", "buff": "burn"}, "ice": {"symbol": "i"}}, "encounters": {"cave": {"grid": ["PlE"]}},
    "buffs": {"burn": {"triggers": [{"on": "applied", "actions": [{"action": "damage", "amount": 1, "to": "self"}]}]}}})")));

  REQUIRE(warnings.size() == 1);
  CHECK(warnings.front().pointer == "/terrains/ice");
}

}  // namespace
}  // namespace riposte::test
