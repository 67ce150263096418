#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

// A change of several steps moves a maximum once, at its end, so that the states on the way cost no HP.

constexpr std::string_view kOneChangeRules = R"json({
  "skills": {
    "swap": {"target": "self", "actions": [{"action": "switch"}]},
    "call": {"target": "self", "actions": [{"action": "summon", "template": "wolf", "cap": 1, "replace_oldest": true},
                                           {"action": "heal", "amount": 99, "if": "round == 1"}]},
    "act": {"target": "self"},
    "sweep": {"target": "enemies", "cooldown": 9, "actions": [{"action": "damage", "amount": 10}]},
    "trade": {"passives": ["frail", "stout"]},
    "brace": {"passives": ["stout"], "tags": ["stance"]},
    "lunge": {"passives": ["frail"], "tags": ["stance"]}},
  "templates": {"wolf": {"attributes": {"max_hp": 10}}},
  "buffs": {
    "pack": {"modifiers": [{"attribute": "max_hp", "add": "50 * count(allies)"}]},
    "herd": {"modifiers": [{"attribute": "max_hp", "add": "50 * count(team)"}]},
    "banner": {"covers": "team", "modifiers": [{"attribute": "max_hp", "add": 50}]},
    "stout": {"modifiers": [{"attribute": "max_hp", "add": 80}]},
    "frail": {"modifiers": [{"attribute": "max_hp", "add": -50}]},
    "pact": {"modifiers": [{"attribute": "max_hp", "add": -50}], "skills": ["brace"]},
    "oath": {"modifiers": [{"attribute": "max_hp", "add": 80}], "skills": ["lunge"], "duration": {"rounds": 1}}}})json";

TEST_CASE("a switch costs no HP on the way", "[clamps_midway]") {
  Scenario fight{kOneChangeRules};
  fight.party("a", {.skills = {"swap"}}).party("b", {.passives = {"pack"}});
  fight.party("c", {.more = R"({"bench": true})"}).enemy("x");

  CHECK(fight.at_end("b", "hp") == "150");
  CHECK(fight.engine(1).at_end("b", "hp") == "100");
}

TEST_CASE("nor does a summon that replaces another", "[clamps_midway]") {
  Scenario fight{kOneChangeRules};
  fight.rounds(2).party("a", {.skills = {"call"}, .passives = {"pack"}}).enemy("x");

  CHECK(fight.at_end("a", "hp") == "150");
  CHECK(fight.engine(1).at_end("a", "hp") == "100");
}

TEST_CASE("nor do the passives that come and go with skills", "[clamps_midway]") {
  const auto [action, keys] = GENERATE(table<std::string, std::string>({
      {R"({"action": "grant_skill", "skill": "trade"})", R"({"skills": ["act"]})"},
      {R"({"action": "revoke_skill", "tag": "stance"})", R"({"skills": ["act", "brace", "lunge"]})"},
      {R"({"action": "add_buff", "buff": "pact"})", R"({"skills": ["act"]})"},
  }));
  Scenario fight{kOneChangeRules};
  fight.set("/ruleset/skills/act/actions", "[" + action + "]").party("a", {.more = keys}).enemy("x");

  CHECK(fight.at_end("a", "hp") == "100");
  CHECK(fight.engine(1).at_end("a", "hp") == "50");
}

TEST_CASE("nor does a buff that is used up and takes a skill with it", "[clamps_midway]") {
  Scenario fight{kOneChangeRules};
  fight.set("/ruleset/buffs/oath/duration", R"({"uses": 1})");
  fight.set("/ruleset/buffs/oath/triggers", R"([{"on": "round_start", "actions": [{"action": "heal", "amount": 0}]}])");
  fight.party("a", {.buffs = {"oath"}}).enemy("x");

  CHECK(fight.at_end("a", "hp") == "100");
  CHECK(fight.engine(1).at_end("a", "hp") == "50");
}

/// `x` and `y` have this passive. `x` dies in round 1, and respawns in round 2.
Scenario respawning_with(const std::string& passive, std::int64_t hp_of_y) {
  const std::string respawns = R"({"respawn": {"rounds": 0}})";
  Scenario fight{kOneChangeRules};
  fight.rounds(2).party("a", {.skills = {"sweep"}}).enemy("x", {.hp = 5, .passives = {passive}, .more = respawns});
  return fight.enemy("y", {.hp = hp_of_y, .passives = {passive}, .more = respawns});
}

TEST_CASE("a unit respawns with the maximum that it has alive", "[clamps_midway]") {
  CHECK(respawning_with("herd", 100).at_end("x", "hp") == "200");
  CHECK(respawning_with("herd", 100).engine(1).at_end("x", "hp") == "150");
}

TEST_CASE("units that respawn together count each other, and each other's auras") {
  const Scenario fight = respawning_with(GENERATE("herd", "banner"), 5);

  CHECK(fight.fields("revive", {"target", "hp"}) == Lines{"x 200", "y 200"});
}

}  // namespace
}  // namespace riposte::test
