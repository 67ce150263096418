#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

TEST_CASE("a stunned unit skips its act, but its turn still starts and ends") {
  Scenario fight;
  fight.party("a", {.skills = {"hit"}, .buffs = {"stun"}}).enemy("b", {.skills = {"hit"}});

  CHECK(fight.log({"turn_start", "skip", "turn_end"}) ==
        Lines{"a starts", "a skips: stunned", "a ends", "b starts", "b ends"});
}

TEST_CASE("a silenced unit can use only basic skills") {
  Scenario fight{R"({"skills": {"spell": {"actions": [{"action": "damage", "amount": 1}]}}})"};
  fight.party("a", {.skills = {"spell", "hit"}, .buffs = {"silence"}})
      .enemy("b", {.skills = {"spell"}, .buffs = {"silence"}});

  CHECK(fight.log({"cast", "skip"}) == Lines{"a casts hit", "b skips: no_usable_skill"});
}

TEST_CASE("a state holds while any buff gives it") {
  Scenario fight{R"({"buffs": {
    "short": {"states": ["stun"], "duration": {"turns": 1}},
    "long": {"states": ["stun"], "duration": {"turns": 2}}}})"};
  fight.rounds(3).party("a", {.skills = {"hit"}, .buffs = {"short", "long"}}).enemy("b");

  CHECK(fight.fields("cast", {"round"}) == Lines{"3"});
}

TEST_CASE("a stunned unit's triggers still run, but it cannot cast") {
  Scenario fight;
  fight.party("a", {.skills = {"hit"}}).enemy("b", {.passives = {"counter"}, .buffs = {"stun"}});

  CHECK(fight.log({"trigger", "fizzle"}) == Lines{"b triggers counter", "b fizzles hit: stunned"});
}

}  // namespace
}  // namespace riposte::test
