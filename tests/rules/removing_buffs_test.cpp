#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kIlls = R"({
    "buffs": {"x": {"tags": ["ill"], "reapply": "separate"}, "y": {"tags": ["ill"]}},
    "skills": {"cure": {"target": "self"}}})";

TEST_CASE("remove_buff by id takes every instance") {
  Scenario fight{kIlls};
  fight.set("/ruleset/skills/cure/actions", R"([{"action": "remove_buff", "buff": "x"}])");
  fight.party("a", {.skills = {"cure"}, .buffs = {"x", "y", "x"}}).enemy("b");

  CHECK(fight.log() == Lines{"a casts cure", "a drops x: removed", "a drops x: removed"});
}

TEST_CASE("remove_buff by tag takes the oldest first, up to its count") {
  Scenario fight{kIlls};
  fight.set("/ruleset/skills/cure/actions", R"([{"action": "remove_buff", "tag": "ill", "count": 2}])");
  fight.party("a", {.skills = {"cure"}, .buffs = {"mark", "y", "x", "x"}}).enemy("b");

  CHECK(fight.fields("buff_removed", {"buff"}) == Lines{"y", "x"});
}

TEST_CASE("remove_buff leaves a passive alone, and does not count it") {
  Scenario fight{kIlls};
  fight.set("/ruleset/skills/cure/actions", R"([{"action": "remove_buff", "tag": "ill", "count": 1}])");
  fight.party("a", {.skills = {"cure"}, .passives = {"y"}, .buffs = {"x"}}).enemy("b");

  CHECK(fight.fields("buff_removed", {"buff"}) == Lines{"x"});
}

TEST_CASE("remove_buff needs a buff or a tag, and not both") {
  Scenario fight{kIlls};
  fight
      .set("/ruleset/skills/cure/actions",
           R"([{"action": "remove_buff"}, {"action": "remove_buff", "buff": "x", "tag": "ill"}])")
      .party("a")
      .enemy("b");

  CHECK(fight.refusal() == Mentions{"/cure/actions/0", "/cure/actions/1"});
}

TEST_CASE("buffs that leave together take no HP on the way", "[clamps_midway]") {
  Scenario fight{R"({
    "skills": {"purge": {"target": "self", "actions": [{"action": "remove_buff", "tag": "magic"}]}},
    "buffs": {"giant": {"tags": ["magic"], "modifiers": [{"attribute": "max_hp", "add": 50}]},
              "frail": {"tags": ["magic"], "modifiers": [{"attribute": "max_hp", "add": -40}]},
              "glow": {"tags": ["magic"]}}})"};
  fight.party("a", {.buffs = {"giant", "frail", "glow"}}).enemy("b");
  SECTION("by a cleanse") { fight.set("/party/units/0/skills", R"(["purge"])"); }
  SECTION("by running out") {
    const auto* duration = GENERATE(R"({"turns": 1})", R"({"rounds": 1})");
    for (const std::string buff : {"giant", "frail", "glow"})
      fight.set("/ruleset/buffs/" + buff + "/duration", duration);
  }

  CHECK(fight.at_end("a", "hp") == "100");
  CHECK(fight.causes({"max_hp_changed"}).at(0) == Mentions{"<- a drops frail"});
  CHECK(fight.engine(1).at_end("a", "hp") == "60");
}

}  // namespace
}  // namespace riposte::test
