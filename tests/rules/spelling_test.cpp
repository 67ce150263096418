#include "resolver/read/ruleset_reader.hpp"
#include "tests/support/scenario.hpp"

// The other ways to write the same thing: null, numbers for ids, descriptions and names in any script.
namespace riposte::test {
namespace {

std::string hash_of(std::string_view ruleset) { return read_ruleset(Json::parse(ruleset))->hash; }

TEST_CASE("comments and nulls leave a ruleset's hash alone, but a null in meta is kept") {
  const std::string plain = hash_of(R"({"format": 1, "tables": {"t": {"rows": {"1": 2}}},
    "buffs": {"b": {"modifiers": [{"attribute": "speed", "multiply": 2}]}}})");
  CHECK(hash_of(R"({"format": 1, "skills": null, "include": null, // None yet.
    "tables": {"t": {"rows": {"1": 2, "fire": null}, "default": null}},
    "buffs": {"gone": null, "b": {"extends": null, "shield": null, "description": null,
      "modifiers": [{"attribute": "speed", "add": null, /* doubled */ "multiply": 2}]}}})") == plain);
  CHECK(read_ruleset(Json::parse(R"({"format": 1, "meta": {"a": null}, "skills": {"s": {"meta": null}}})"))->text ==
        R"({"format":1,"meta":{"a":null},"skills":{"s":{"meta":null}}})");
}

TEST_CASE("a null in a request or a child leaves what lies beneath") {
  Scenario fight{R"({"templates": {"wolf": {"attributes": {"max_hp": 30}, "skills": ["hit"]},
    "cub": {"extends": "wolf", "skills": null, "attributes": {"max_hp": null}}}})"};
  fight.party("a", {.more = R"({"template": "cub", "hp": null, "skills": null, "attributes": {"max_hp": null}})"})
      .enemy("b");
  fight.set("/encounter", "null").set("/commands", "null").set("/party/id", "null");
  CHECK(fight.at_start("a", "hp") == "30");
  CHECK(fight.damage() == Lines{"10"});
}

TEST_CASE("null does not serve for a required key, an unknown key or an item of a list") {
  const auto refusal_of_skill = [](std::string_view json) {
    return Scenario{}.party("a").enemy("b").set("/ruleset/skills/s", json).refusal();
  };
  CHECK(refusal_of_skill(R"({"actions": [{"action": "heal", "amount": null}]})") == Mentions{"'amount' is required"});
  CHECK(refusal_of_skill(R"({"cooldwn": null})") == Mentions{"did you mean 'cooldown'"});
  CHECK(refusal_of_skill(R"({"tags": [null]})") == Mentions{"/tags/0: must be text, not null"});
}

TEST_CASE("a whole number is the id of its digits, in keys, commands and formulas") {
  Scenario fight{R"j({
    "templates": {"1001": {"attributes": {"max_hp": 9, "speed": 99}, "skills": [2001, {"skill": 2002}], "tags": [7]}},
    "skills": {"2001": {}, "2002": {"extends": 2001, "actions": [{"action": "add_buff", "buff": 3001}]}},
    "states": {"5": {}},
    "buffs": {"3001": {"states": [5], "triggers": [{"on": "applied", "if": "event.buff == 3001", "actions": [
      {"action": "damage", "amount": "has_buff(self, 3001) + has_tag(caster, 7) + has_state(self, 5)"}]}]}}})j"};
  fight.set("/party", R"({"id": 17, "control": "commands", "units": [{"id": 1, "template": 1001}]})").enemy("2");
  fight.set("/commands", R"([{"turn": 1, "unit": 1, "skill": 2002, "targets": [2]}])");
  CHECK(fight.fields("damage", {"source", "target", "amount"}) == Lines{"1 2 3"});
  CHECK(fight.result().find_pointer("/units/0/id")->is_string());
  CHECK(fight.set("/ruleset/skills/2002/extends", "2001.5").refusal() ==
        Mentions{"must be text in quotes, not 2001.5"});
}

TEST_CASE("any object takes a description, which must be text and changes nothing") {
  const std::string owner =
      GENERATE(as<std::string>{}, "", "/party/units/0", "/ruleset/battle", "/ruleset/skills/hit/actions/0",
               "/ruleset/buffs/mark/duration", "/ruleset/buffs/counter/triggers/0",
               "/ruleset/buffs/counter/triggers/0/actions/0");
  Scenario fight;
  fight.party("a", {.skills = {"hit"}}).enemy("b", {.passives = {"counter"}});
  const std::string digest = fight.result().at("digest").text();
  CHECK(fight.set(owner + "/description", R"("Why it is so.")").result().at("digest").text() == digest);
  CHECK(fight.set(owner + "/description", "[]").refusal() == Mentions{owner + "/description: must be text"});
}

TEST_CASE("names in formulas may be in any script, but signs may not") {
  constexpr std::string_view kRules =
      R"j({"attributes": {"攻击": {"default": 7}, "силá2": {"default": 2}, "ダメージ": {"default": 1}},
    "constants": {"𠮷": 3}, "formulas": {"ضعف": {"parameters": ["값"], "formula": "값 * 2"}}})j";
  CHECK(damage_by("ضعف(self.攻击)+self.силá2*𠮷\u3000- self.ダメージ", kRules).damage() == Lines{"19"});
  for (const std::string_view formula :
       {"self.攻击×2", "min(self.攻击，2)", "self.攻击−1", "（self.攻击）", "２ * self.攻击"})
    CHECK(damage_by(formula, kRules).refusal() == Mentions{"unexpected", "plain ASCII"});
  CHECK(damage_by("self.攻撃", kRules).refusal() == Mentions{"unknown attribute '攻撃'"});
  CHECK(damage_by("1", R"({"attributes": {"暴击％": {}}})").refusal() == Mentions{"must be able to read"});
}

TEST_CASE("only the commands take an include") {
  CHECK(Scenario{R"({"include": ["skills.json"]})"}.party("a").enemy("b").refusal() ==
        Mentions{"/ruleset/include", "riposte bundle"});
}

TEST_CASE("an id or a name that is 'meta' keeps no nulls") {
  CHECK(hash_of(R"({"format": 1, "buffs": {"meta": null}, "tables": {"t": {"rows": {"meta": {"a": 1, "meta": null}}}},
    "skills": {"meta": {"cooldown": null, "fields": {"meta": null}}}})") ==
        hash_of(R"({"format": 1, "buffs": {}, "tables": {"t": {"rows": {"meta": {"a": 1}}}},
    "skills": {"meta": {"fields": {}}}})"));
  const std::string kept = R"({"format":1,"skills":{"fields":{"meta":{"a":null}},"meta":{"meta":{"a":null}}}})";
  CHECK(read_ruleset(Json::parse(kept))->text == kept);
}

}  // namespace
}  // namespace riposte::test
