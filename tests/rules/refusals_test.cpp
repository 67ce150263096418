#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

std::string refusal_of(std::string_view ruleset) { return Scenario{ruleset}.party("a").enemy("b").refusal(); }

TEST_CASE("all of a ruleset's faults are reported at once, each with its pointer and the likely name") {
  Scenario fight{R"({
    "attributes": {"atk": {}},
    "skills": {"slash": {"cooldwn": 1, "actions": [
      {"action": "damge"},
      {"action": "damage", "amount": "self.akt"},
      {"action": "add_buff", "buff": "stnu"}]}},
    "templates": {"wolf": {"skills": ["slsah"]}}})"};
  fight.party("a").enemy("b");

  CHECK(fight.refusal() == Mentions{"/ruleset/skills/slash/cooldwn: ", "'cooldown'"});
  CHECK(fight.refusal() == Mentions{"/ruleset/skills/slash/actions/0/action: ", "'damage'"});
  CHECK(fight.refusal() == Mentions{"/ruleset/skills/slash/actions/1/amount: ", "'atk'"});
  CHECK(fight.refusal() == Mentions{"/ruleset/skills/slash/actions/2/buff: ", "'stun'"});
  CHECK(fight.refusal() == Mentions{"/ruleset/templates/wolf/skills/0: ", "'slash'"});
}

TEST_CASE("an unknown key is refused wherever it stands") {
  const std::string owner = GENERATE(
      as<std::string>{}, "", "/party", "/party/units/0", "/ruleset", "/ruleset/battle", "/ruleset/attributes/x",
      "/ruleset/resources/x", "/ruleset/items/x", "/ruleset/templates/x", "/ruleset/skills/hit",
      "/ruleset/skills/hit/target", "/ruleset/skills/hit/actions/0", "/ruleset/buffs/mark",
      "/ruleset/buffs/mark/duration", "/ruleset/buffs/counter/triggers/0", "/ruleset/buffs/counter/triggers/0/limit");
  CHECK(Scenario{}.party("a").enemy("b").set(owner + "/zzz", "1").refusal() == Mentions{owner + "/zzz: "});
}

TEST_CASE("a dangling reference is refused wherever it stands") {
  const auto [pointer, json] = GENERATE(table<std::string, std::string>({
      {"/party/units/0/template", R"("zzz")"},
      {"/party/units/0/skills", R"(["zzz"])"},
      {"/party/units/0/passives", R"(["zzz"])"},
      {"/party/units/0/buffs", R"(["zzz"])"},
      {"/party/units/0/equipment", R"(["zzz"])"},
      {"/party/units/0/attributes", R"({"zzz": 1})"},
      {"/party/units/0/growth", R"({"zzz": 1})"},
      {"/party/units/0/resources", R"({"zzz": 1})"},
      {"/ruleset/items/x/skills", R"(["zzz"])"},
      {"/ruleset/skills/hit/cost", R"({"zzz": 1})"},
      {"/ruleset/skills/hit/actions/0/type", R"("zzz")"},
      {"/ruleset/skills/hit/actions", R"([{"action": "cast", "skill": "zzz"}])"},
      {"/ruleset/skills/hit/actions", R"([{"action": "resource", "resource": "zzz", "amount": 1}])"},
      {"/ruleset/buffs/mark/modifiers", R"([{"attribute": "zzz", "add": 1}])"},
      {"/ruleset/buffs/mark/states", R"(["zzz"])"},
  }));
  CHECK(Scenario{}.party("a").enemy("b").set(pointer, json).refusal() == Mentions{pointer, "zzz"});
}

TEST_CASE("a unit of a template with dangling references is refused for those") {
  Scenario fight{R"({"templates": {"t": {"passives": ["zzz"], "equipment": ["zzz"], "skills": ["zzz"]}}})"};
  CHECK(fight.party("a", {.more = R"({"template": "t"})"}).enemy("b").refusal() == Mentions{"/templates/t/passives/0"});
}

TEST_CASE("names that formulas read must be identifiers") {
  CHECK(refusal_of(R"({"attributes": {"crit rate": {}}})") == Mentions{"/ruleset/attributes/crit rate"});
  CHECK(refusal_of(R"({"resources": {"2mp": {"max": 1}}})") == Mentions{"/ruleset/resources/2mp"});
  CHECK(refusal_of(R"({"buffs": {"x": {"values": {"a-b": 1}}}})") == Mentions{"/ruleset/buffs/x/values/a-b"});
  CHECK(refusal_of(R"({"damage_types": {"x": [{"name": "a b", "amount": 1}]}})") ==
        Mentions{"/ruleset/damage_types/x/0/name"});
}

TEST_CASE("a pointer escapes the ids in it") {
  CHECK(refusal_of(R"({"buffs": {"a/b~c": {"zzz": 1}}})") == Mentions{"/ruleset/buffs/a~1b~0c/zzz"});
}

TEST_CASE("a ruleset of another format is refused, and one may name its schema") {
  CHECK(refusal_of(R"({"format": 2})") == Mentions{"/ruleset/format"});
  CHECK(refusal_of(R"({"$schema": "ruleset.schema.json"})").empty());
}

TEST_CASE("each side needs a unit") { CHECK(Scenario{}.party("a").refusal() == Mentions{"/enemy/units"}); }

TEST_CASE("a seed is a whole number that JavaScript can hold") {
  Scenario fight;
  fight.party("a").enemy("b");

  CHECK(fight.set("/seed", "9007199254740991").refusal().empty());
  for (const char* seed : {"9007199254740992", "-1", "1.5", "true"})
    CHECK(fight.set("/seed", seed).refusal() == Mentions{"/seed"});
}

}  // namespace
}  // namespace riposte::test
