#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

TEST_CASE("the queue's events follow from the battle, the round and the turn") {
  Scenario fight;
  fight.party("a", {.skills = {"hit"}}).enemy("b");

  CHECK(fight.causes({"round_start", "turn_start", "cast", "skip", "turn_end", "round_end", "battle_end"}) ==
        Lines{"round 1 starts <- battle starts", "a starts <- round 1 starts", "a casts hit <- a starts",
              "a ends <- a starts", "b starts <- round 1 starts", "b skips: no_usable_skill <- b starts",
              "b ends <- b starts", "round 1 ends <- round 1 starts", "battle ends <- battle starts"});
  CHECK(fight.fields("battle_start", {"seq", "round", "cause"}) == Lines{"0 0 -"});
}

TEST_CASE("a counter's kill leads back to the cast that provoked it") {
  Scenario fight;
  fight.party("a", {.hp = 10, .skills = {"hit"}, .buffs = {"mark"}}).enemy("b", {.passives = {"counter"}});

  CHECK(fight.causes({"trigger", "cast", "damage", "death", "buff_removed"}) ==
        Lines{"a casts hit <- a starts", "b loses 10 <- a casts hit", "b triggers counter <- a casts hit",
              "b casts hit <- b triggers counter", "a loses 10 <- b casts hit", "a dies <- a loses 10",
              "a drops mark: death <- a dies"});
}

TEST_CASE("costs, misses and a then's events follow from the cast") {
  Scenario fight{R"({
    "resources": {"mp": {"max": 9}},
    "skills": {"bite": {"target": "enemies", "cost": {"mp": 1}, "accuracy": "target.hp == 100",
      "actions": [{"action": "damage", "amount": 5, "then": [{"action": "heal", "to": "self", "amount": 0}]}]}}})"};
  fight.party("a", {.skills = {"bite"}}).enemy("b").enemy("c", {.hp = 50});

  CHECK(fight.causes({"resource", "miss", "heal"}) ==
        Lines{"a mp -1 <- a casts bite", "a misses c <- a casts bite", "a heals 0 <- a casts bite"});
}

TEST_CASE("an expiry follows from its turn or round, and a spent shield from its damage") {
  Scenario fight{R"({"buffs": {
    "x": {"duration": {"turns": 1}},
    "y": {"duration": {"rounds": 1}},
    "ward": {"shield": 1}}})"};
  fight.party("a", {.skills = {"hit"}}).enemy("b", {.buffs = {"x", "y", "ward"}});

  CHECK(fight.causes({"buff_removed"}) == Lines{"b drops ward: used_up <- b loses 9", "b drops x: expired <- b starts",
                                                "b drops y: expired <- round 1 starts"});
}

TEST_CASE("a before trigger follows from the cause of the event that it changes") {
  Scenario fight{R"({"buffs": {"guard": {"triggers": [
    {"before": "damage", "target": "self", "amount": 1, "actions": [{"action": "heal", "amount": 1}]}]}}})"};
  fight.party("a", {.skills = {"hit"}}).enemy("b", {.passives = {"guard"}});

  CHECK(fight.causes({"trigger", "damage", "heal"}) ==
        Lines{"b triggers guard <- a casts hit", "b loses 1 <- a casts hit", "b heals 1 <- b triggers guard"});
}

TEST_CASE("a warning follows from the battle's start") {
  CHECK(damage_by("1 / 0").causes({"warning"}) == Lines{"warning <- battle starts"});
}

}  // namespace
}  // namespace riposte::test
