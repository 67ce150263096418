#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

TEST_CASE("a round is its start, each unit's turn, and its end") {
  Scenario fight;
  fight.party("a", {.skills = {"hit"}}).enemy("b");

  CHECK(
      fight.log({"battle_start", "round_start", "turn_start", "cast", "skip", "turn_end", "round_end", "battle_end"}) ==
      Lines{"battle starts", "round 1 starts", "a starts", "a casts hit", "a ends", "b starts",
            "b skips: no_usable_skill", "b ends", "round 1 ends", "battle ends"});
}

TEST_CASE("the fastest goes first, and ties go to the party and then to the order listed") {
  Scenario fight;
  fight.enemy("e2").enemy("e1").enemy("quick", {.speed = 11}).party("slow", {.speed = 9}).party("p2").party("p1");

  CHECK(fight.fields("round_start", {"order"}) == Lines{R"(["quick","p2","p1","e2","e1","slow"])"});
  CHECK(fight.fields("turn_start", {"source"}) == Lines{"quick", "p2", "p1", "e2", "e1", "slow"});
}

TEST_CASE("the ruleset may order units by its own formula") {
  Scenario fight{R"({"battle": {"order": "0 - self.hp"}})"};
  fight.party("a", {.speed = 99}).enemy("b", {.hp = 5});

  CHECK(fight.fields("turn_start", {"source"}) == Lines{"b", "a"});
}

TEST_CASE("a speed change shows in the next round") {
  Scenario fight{R"({
    "buffs": {"slow": {"modifiers": [{"attribute": "speed", "add": -5}]}},
    "skills": {"web": {"actions": [{"action": "add_buff", "buff": "slow"}]}}})"};
  fight.rounds(2).party("a", {.skills = {"web"}}).enemy("b").enemy("c");

  CHECK(fight.fields("turn_start", {"source"}) == Lines{"a", "b", "c", "a", "c", "b"});
}

TEST_CASE("a speed change at battle_start shows in the first round, and one at round_start does not") {
  Scenario fight{R"({"buffs": {
    "haste": {"modifiers": [{"attribute": "speed", "add": 5}]},
    "early": {"triggers": [{"on": "battle_start", "actions": [{"action": "add_buff", "buff": "haste"}]}]},
    "late": {"triggers": [{"on": "round_start", "actions": [{"action": "add_buff", "buff": "haste"}]}]}}})"};
  fight.party("a").enemy("b", {.passives = {"late"}}).enemy("c", {.passives = {"early"}});

  CHECK(fight.fields("turn_start", {"source"}) == Lines{"c", "a", "b"});
}

TEST_CASE("a dead unit loses its turn with no event, and is left out of the next order") {
  Scenario fight;
  fight.rounds(2).party("a", {.skills = {"hit"}}).enemy("b", {.hp = 10}).enemy("c");

  CHECK(fight.fields("turn_start", {"source"}) == Lines{"a", "c", "a", "c"});
  CHECK(fight.fields("round_start", {"order"}) == Lines{R"(["a","b","c"])", R"(["a","c"])"});
}

TEST_CASE("a unit that dies at its turn_start loses the rest of its turn") {
  Scenario fight{R"({"buffs": {"doom": {"triggers": [
    {"on": "turn_start", "source": "self", "actions": [{"action": "damage", "amount": 100}]}]}}})"};
  fight.party("a", {.skills = {"hit"}, .passives = {"doom"}}).party("c").enemy("b");

  CHECK(fight.log({"turn_start", "cast", "death", "turn_end"}) ==
        Lines{"a starts", "a dies", "c starts", "c ends", "b starts", "b ends"});
}

TEST_CASE("a unit that dies in its act has no turn_end") {
  Scenario fight;
  fight.party("a", {.hp = 10, .skills = {"hit"}}).party("c").enemy("b", {.passives = {"counter"}});

  CHECK(fight.fields("turn_end", {"source"}) == Lines{"c", "b"});
}

}  // namespace
}  // namespace riposte::test
