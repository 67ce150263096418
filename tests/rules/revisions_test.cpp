#include "resolver/api/resolve.hpp"
#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

std::string engine_of(const Scenario& fight) {
  return std::to_string(resolve(read_request(fight.request()), 1).engine);
}

TEST_CASE("a request plays under the revision that it names, or else the newest, or with commands the first") {
  Scenario fight;
  fight.party("a").enemy("x");

  CHECK(engine_of(fight) == "2");
  CHECK(engine_of(fight.set("/commands", "[]")) == "1");
  CHECK(engine_of(fight.engine(2)) == "2");
  CHECK(fight.engine(3).refusal() == Mentions{"/engine", "1 to 2"});
  CHECK(fight.engine(0).refusal() == Mentions{"/engine", "1 to 2"});
}

/// The unit `a` has only these keys.
Scenario with_bare_unit(std::string_view keys) {
  Scenario fight{R"({"templates": {"bare": {}, "stout": {"attributes": {"max_hp": 5}}},
    "items": {"mail": {"attributes": {"max_hp": 5}}, "charm": {"passives": ["vigour"]}},
    "skills": {"endure": {"passives": ["vigour"]}},
    "buffs": {"vigour": {"modifiers": [{"attribute": "max_hp", "add": 5}]},
              "double": {"modifiers": [{"attribute": "max_hp", "multiply": 2}]},
              "banner": {"covers": "team", "modifiers": [{"attribute": "max_hp", "add": 5}]}}})"};
  return fight.party("a").enemy("x").set("/party/units/0", keys).set("/party/units/0/id", R"("a")");
}

TEST_CASE("a unit with no max_hp from anywhere is refused", "[accepts_no_max_hp]") {
  Scenario fight = with_bare_unit(GENERATE("{}", R"({"hp": 50})", R"({"template": "bare", "passives": ["double"]})"));

  CHECK(fight.refusal() == Mentions{"/party/units/0", "'a' has no 'max_hp'"});
  CHECK(fight.engine(1).at_start("a", "max_hp") == "1");
}

TEST_CASE("so is a unit of a wave", "[accepts_no_max_hp]") {
  Scenario fight = with_bare_unit(R"({"template": "stout"})");
  const std::string encounter = R"({"waves": [{"units": [{"template": "stout"}, {"template": "bare"}]}]})";

  CHECK(fight.set("/encounter", encounter).refusal() == Mentions{"/encounter/waves/0/units/1", "no 'max_hp'"});
  fight.set("/ruleset/encounters/cave", encounter).set("/encounter", R"("cave")");
  CHECK(fight.refusal() == Mentions{"/encounter: 'bare' of wave 2 has no 'max_hp'"});
  CHECK(fight.engine(1).refusal().empty());
}

TEST_CASE("max_hp may come from a unit's template, growth, equipment or buffs") {
  const auto* keys =
      GENERATE(R"({"template": "stout"})", R"({"level": 2, "growth": {"max_hp": 5}})", R"({"equipment": ["mail"]})",
               R"({"equipment": ["charm"]})", R"({"skills": ["endure"]})", R"({"buffs": ["vigour"]})");

  CHECK(with_bare_unit(keys).at_start("a", "max_hp") == "5");
}

TEST_CASE("or from the rules, its side or an ally") {
  const auto [pointer, json] = GENERATE(table<std::string, std::string>({
      {"/ruleset/attributes/max_hp", R"({"default": 5})"},
      {"/ruleset/attributes/max_hp", R"({"derived": "4 + self.level"})"},
      {"/ruleset/attributes/max_hp", R"({"min": 5})"},
      {"/ruleset/battle/passives", R"(["vigour"])"},
      {"/ruleset/battle/buffs", R"(["banner"])"},
      {"/party/buffs", R"(["banner"])"},
      {"/party/units/1/passives", R"(["banner"])"},
  }));

  CHECK(with_bare_unit("{}").party("b").set(pointer, json).at_start("a", "max_hp") == "5");
}

TEST_CASE("a buff that does not reach a unit gives it no max_hp") {
  const auto [pointer, json] = GENERATE(table<std::string, std::string>({
      {"/party/units/0/passives", R"(["gift"])"},
      {"/party/units/0/buffs", R"(["gift"])"},
      {"/party/units/1/passives", R"(["gift"])"},
      {"/party/buffs", R"(["gift"])"},
      {"/ruleset/battle/buffs", R"(["gift"])"},
      {"/party/units/1", R"({"id": "b", "template": "stout", "passives": ["banner"], "bench": true})"},
      {"/party/units/1", R"({"id": "b", "template": "stout", "passives": ["banner"], "hp": 0})"},
  }));
  Scenario fight = with_bare_unit("{}").party("b").set(pointer, json);
  fight.set("/ruleset/buffs/gift", R"({"covers": "enemies", "modifiers": [{"attribute": "max_hp", "add": 5}]})");

  CHECK(fight.refusal() == Mentions{"/party/units/0", "'a' has no 'max_hp'"});
  CHECK(fight.engine(1).at_start("a", "max_hp") == "1");
}

TEST_CASE("the rules' own buffs give max_hp to the side that they lie on") {
  Scenario fight = with_bare_unit(R"({"template": "stout"})").set("/enemy/units/0", R"({"id": "x"})");

  CHECK(fight.set("/ruleset/battle/buffs", R"(["banner"])").refusal() == Mentions{"'x' has no 'max_hp'"});
  CHECK(fight.set("/ruleset/buffs/banner/covers", R"("enemies")").at_start("x", "max_hp") == "5");
}

TEST_CASE("a template with no max_hp that a unit is summoned or changed into is a warning") {
  const auto warnings_with = [](std::string_view action) {
    Scenario fight = with_bare_unit("{}").set("/ruleset/skills/hit/actions/0", action);
    std::string text;
    for (const Fault& fault : ruleset_warnings(*read_ruleset(fight.request().at("ruleset")))) {
      if (fault.detail.find("max_hp") != std::string::npos) text += fault.pointer;
    }
    return text;
  };

  CHECK(warnings_with(R"({"action": "summon", "template": "bare"})") == "/skills/hit/actions/0/template");
  CHECK(warnings_with(R"({"action": "transform", "template": "bare"})") == "/skills/hit/actions/0/template");
  CHECK(warnings_with(R"({"action": "summon", "template": "stout"})").empty());
  CHECK(warnings_with(R"({"action": "summon", "template": "bare", "attributes": {"max_hp": 9}})").empty());
}

}  // namespace
}  // namespace riposte::test
