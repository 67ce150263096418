#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kWaveRules = R"json({
  "battle": {"max_rounds": 1},
  "attributes": {"max_hp": {"default": 100}},
  "resources": {"mana": {"max": "self.max_hp / 10"}},
  "templates": {"grunt": {}, "frail": {"hp": 5}, "chief": {"passives": ["banner"]}, "reserve": {"bench": true}},
  "buffs": {
    "blessing": {"carries_over": true},
    "sun": {"covers": "all"},
    "rally": {"covers": "team"},
    "curse": {"covers": "enemies", "carries_over": true},
    "banner": {"covers": "team", "modifiers": [{"attribute": "max_hp", "add": 50}]},
    "dread": {"covers": "enemies", "modifiers": [{"attribute": "max_hp", "add": -50}]}}})json";

/// `a` kills the first wave at once, and units of these templates follow.
Scenario wave_of(Words templates, Fighter a = {}) {
  Json units = Json::array();
  for (const std::string_view name : templates) {
    Json unit = Json::object();
    unit.set("template", Json::string(name));
    units.push_back(std::move(unit));
  }
  a.skills = {"hit"};
  Scenario fight{kWaveRules};
  return fight.set("/encounter/waves", R"([{"units": )" + units.dump() + "}]").party("a", a).enemy("rat", {.hp = 5});
}

TEST_CASE("the next wave comes in a step of its own, and the round goes on") {
  Scenario fight = wave_of({"frail", "grunt"}).party("b", {.skills = {"hit"}});

  CHECK(fight.log({"death", "leave", "enter"}) ==
        Lines{"rat dies", "rat leaves: dismissed", "frail#1 enters", "grunt#1 enters", "frail#1 dies"});
  CHECK(fight.fields("wave_start", {"round", "wave"}) == Lines{"1 2"});
  CHECK(fight.fields("spawn", {"target", "units/0/hp"}) == Lines{"frail#1 5", "grunt#1 100"});
}

TEST_CASE("the party wins when the last wave is beaten, and loses if it falls before") {
  CHECK(wave_of({"frail"}).rounds(3).ending() == "party by defeat in round 2");

  Scenario fight = wave_of({"frail"});
  fight.set("/ruleset/skills/hit/target", R"("all")").set("/party/units/0/hp", "5");
  CHECK(fight.ending() == "enemy by defeat in round 1");
}

TEST_CASE("between waves the party keeps its HP, its passives and the buffs that carry over") {
  Scenario fight = wave_of({"grunt"}, {.hp = 40, .passives = {"counter"}, .buffs = {"mark", "blessing", "rally"}});

  CHECK(fight.log({"buff_removed"}) == Lines{"a drops mark: wave_end", "a drops rally: wave_end"});
  CHECK(fight.at_end("a", "hp") == "40");
}

TEST_CASE("the weather, and the buffs that the rules start with, outlast a wave", "[waves_end_the_weather]") {
  Scenario fight = wave_of({"grunt"});
  fight.set("/ruleset/battle/buffs", R"(["rally"])").set("/enemy/buffs", R"(["sun"])");

  CHECK(fight.log({"buff_removed"}).empty());
  CHECK(fight.at_end("grunt#1", "buffs/0/buff") == "sun");
  CHECK(fight.engine(1).fields("buff_removed", {"buff"}) == Lines{"sun", "rally"});
}

TEST_CASE("a side's buffs end with its wave, but for the party's own that carry over", "[waves_inherit_side_buffs]") {
  Scenario fight = wave_of({"grunt"});
  fight.set("/enemy/buffs", R"(["banner"])").set("/party/buffs", R"(["curse"])");

  CHECK(fight.log({"buff_removed"}) == Lines{"rat drops banner: wave_end"});
  CHECK(fight.at_end("grunt#1", "max_hp") == "100");
  CHECK(fight.at_end("grunt#1", "buffs/0/buff") == "curse");
  CHECK(fight.engine(1).at_end("grunt#1", "max_hp") == "150");
}

TEST_CASE("a wave arrives whole under its own aura, as a first wave does", "[arrives_before_auras]") {
  Scenario fight = wave_of({"grunt", "chief", "grunt"});

  CHECK(fight.fields("spawn", {"units/0/hp", "units/0/max_hp", "units/0/resources/mana"}) == Lines(3, "150 150 15"));
  CHECK(fight.log({"buff_added"}) == Lines{"chief#1 gains banner"});
  CHECK(fight.engine(1).fields("spawn", {"units/0/hp"}) == Lines{"100", "100", "150"});
}

TEST_CASE("what a wave's aura does to the party is logged after the aura") {
  Scenario fight = wave_of({"chief"}).set("/ruleset/templates/chief/passives", R"(["dread"])");

  CHECK(fight.causes({"max_hp_changed"}) == Lines{"max_hp_changed hp=50 max_hp=50 target=a <- chief#1 gains dread"});
}

TEST_CASE("a wave fills the field, and the rest wait on the bench for their turn", "[waves_ignore_the_bench]") {
  Scenario fight = wave_of({"frail", "grunt"}).set("/ruleset/battle/field_size", "1").rounds(2);

  CHECK(fight.fields("spawn", {"target", "units/0/place"}) == Lines{"frail#1 -", "grunt#1 bench"});
  CHECK(fight.fields("enter", {"round", "source"}) == Lines{"1 frail#1", "2 grunt#1"});
  CHECK(fight.engine(1).fields("enter", {"round"}) == Lines{"1", "1"});
}

TEST_CASE("a unit of a wave may start on the bench, but not all of them") {
  Scenario fight = wave_of({"reserve", "frail"}).set("/encounter/grid", R"(["PE"])").rounds(2);
  CHECK(fight.fields("enter", {"round", "source"}) == Lines{"1 frail#1", "2 reserve#1"});
  CHECK(fight.at_end("reserve#1", "at") == "[1,0]");

  CHECK(wave_of({"reserve"}).refusal() == Mentions{"/encounter/waves/0/units", "not on the bench"});
}

TEST_CASE("the rest of a wave is lost when the grid is full") {
  Scenario fight = wave_of({"grunt", "grunt"}).set("/encounter/grid", R"(["PE"])").engine(GENERATE(1, 2));

  CHECK(fight.fields("spawn", {"target"}) == Lines{"grunt#1"});
  CHECK(fight.fields("warning", {"reason", "pointer"}) == Lines{"no_room /encounter/waves/0/units/1"});
}

TEST_CASE("in a wave, those who name a cell or a slot get it first", "[waves_ignore_the_bench]") {
  Scenario fight = wave_of({"grunt", "chief", "grunt", "frail"}).set("/encounter/grid", R"(["P...E"])");
  fight.set("/encounter/waves/0/units/1", R"({"template": "chief", "slot": 1, "at": [4, 0]})");
  fight.set("/encounter/waves/0/units/2/slot", "5").set("/encounter/waves/0/units/3/slot", "5");

  CHECK(fight.fields("enter", {"slot"}) == Lines{"2", "1", "5", "3"});
  CHECK(fight.at_end("chief#1", "at") == "[4,0]");
  CHECK(fight.engine(1).fields("enter", {"slot"}) == Lines{"1", "2", "3", "4"});
  CHECK(fight.at_end("chief#1", "at") == "[3,0]");
}

}  // namespace
}  // namespace riposte::test
