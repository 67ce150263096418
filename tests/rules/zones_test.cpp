#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kZoneRules = R"({
  "battle": {"move": 2},
  "skills": {
    "poke": {"range": 1},
    "wash": {"cooldown": 9, "target": "self", "actions": [{"action": "remove_buff", "tag": "bane"}]}},
  "buffs": {
    "flames": {"tags": ["bane"],
               "triggers": [{"on": "turn_end", "source": "self", "actions": [{"action": "damage", "amount": 8}]}]},
    "moss": {"modifiers": [{"attribute": "max_hp", "add": 50}]},
    "fern": {"modifiers": [{"attribute": "max_hp", "add": 50}]}}})";

/// `a` lays these zones once, at one end of a corridor that `x` starts at the other end of.
Scenario corridor(std::string_view zones, const Fighter& x = {}) {
  Scenario fight{kZoneRules};
  fight.set("/ruleset/skills/lay/cooldown", "9").set("/ruleset/skills/lay/actions", zones);
  return fight.set("/encounter/grid", R"(["P......E"])").party("a", {.skills = {"lay"}}).enemy("x", x);
}

TEST_CASE("a ground effect gives its buff to those who are in it when it is laid, and takes it when it ends") {
  Scenario fight = corridor(R"([{"action": "zone", "buff": "flames", "rounds": 2}])").rounds(3);

  CHECK(fight.fields("zone_added", {"cells", "rounds"}) == Lines{"[[7,0]] 2"});
  CHECK(fight.damage("round") == Lines{"1", "2"});
  CHECK(fight.fields("buff_removed", {"round", "reason"}) == Lines{"2 left_zone"});
}

TEST_CASE("only a move that ends in a ground effect gives its buff, and leaving takes it") {
  Scenario fight = corridor(R"([{"action": "zone", "buff": "mark", "at": [6, 0]},
                                {"action": "zone", "buff": "flames", "at": [5, 0]}])",
                            {.skills = {"poke"}});

  CHECK(fight.rounds(2).log({"buff_added", "buff_removed"}) == Lines{"x gains flames", "x drops flames: left_zone"});
}

TEST_CASE("a ground effect reaches only those that it affects, and outlives its caster") {
  Scenario fight = corridor(R"([{"action": "zone", "buff": "flames", "area": {"shape": "circle", "size": 9}}])",
                            {.skills = {"hit"}});
  fight.rounds(2).set("/party/units/0/hp", "5").party("b");

  CHECK(fight.log({"death", "buff_added"}) == Lines{"x gains flames", "a dies"});
  CHECK(fight.at_end("x", "hp") == "84");
}

TEST_CASE("a trap stops a walk, gives its buff and is gone") {
  Scenario fight =
      corridor(R"([{"action": "zone", "buff": "mark", "at": [6, 0], "trap": true}])", {.skills = {"poke"}});

  CHECK(fight.rounds(2).fields("move", {"path"}) == Lines{"[[6,0]]", "[[5,0],[4,0]]"});
  CHECK(fight.fields("zone_removed", {"reason"}) == Lines{"sprung"});
  CHECK(fight.at_end("x", "buffs/0/buff") == "mark");
}

TEST_CASE("a unit that has lost the buff of the ground that it stands on gets it back with its turn",
          "[zones_give_once]") {
  Scenario cleansed = corridor(R"([{"action": "zone", "buff": "flames"}])", {.skills = {"wash"}}).rounds(3);
  CHECK(cleansed.damage("round") == Lines{"2", "3"});
  CHECK(cleansed.engine(1).damage().empty());
}

TEST_CASE("a buff that has run its course is not renewed by the ground") {
  Scenario expired = corridor(R"([{"action": "zone", "buff": "flames"}])").rounds(3);
  expired.set("/ruleset/buffs/flames/duration", GENERATE(R"({"turns": 1})", R"({"rounds": 1})", R"({"uses": 1})"));
  CHECK(expired.engine(GENERATE(1, 2)).damage("round") == Lines{"1"});
}

TEST_CASE("a step from one ground effect to another costs no HP on the way", "[clamps_midway]") {
  Scenario fight = corridor(R"([{"action": "zone", "buff": "moss"}, {"action": "heal", "amount": 50},
                                {"action": "zone", "buff": "fern", "at": [5, 0]}])",
                            {.skills = {"poke"}});

  CHECK(fight.at_end("x", "hp") == "150");
  CHECK(fight.engine(1).at_end("x", "hp") == "100");
}

}  // namespace
}  // namespace riposte::test
