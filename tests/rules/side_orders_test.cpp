#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kSideOrderRules = R"({
  "templates": {"imp": {"attributes": {"max_hp": 5}, "skills": ["hit"]}},
  "skills": {
    "slay": {"actions": [{"action": "damage", "amount": 500}]},
    "call": {"target": "self", "actions": [{"action": "summon", "template": "imp"}]},
    "dance": {"target": {"from": "allies", "count": 1}, "actions": [{"action": "extra_turn"}]},
    "goad": {"actions": [{"action": "extra_turn"}]}},
  "buffs": {
    "brood": {"triggers": [{"on": "damage", "target": "self", "limit": {"battle": 1},
      "actions": [{"action": "summon", "template": "imp"}]}]},
    "spikes": {"triggers": [{"on": "damage", "target": "self",
      "actions": [{"action": "damage", "to": "event.source", "amount": 500}]}]},
    "brief": {"duration": {"turns": 1}}}})";

Scenario in_mode(std::string_view mode) {
  return Scenario{kSideOrderRules}.set("/ruleset/battle/order/mode", '"' + std::string(mode) + '"');
}

TEST_CASE("in a side's phase all its turns start, then its units act, and then all its turns end") {
  Scenario fight = in_mode("sides");
  fight.party("a", {.skills = {"hit"}}).party("b", {.speed = 20, .skills = {"hit"}, .buffs = {"brief"}});
  fight.enemy("x", {.speed = 99, .skills = {"hit"}});

  CHECK(fight.fields("round_start", {"order"}) == Lines{R"(["b","a","x"])"});
  CHECK(fight.log({"turn_start", "cast", "turn_end", "buff_removed"}) ==
        Lines{"b starts", "a starts", "b casts hit", "a casts hit", "b ends", "b drops brief: expired", "a ends",
              "x starts", "x casts hit", "x ends"});
  CHECK(fight.causes({"cast"}).front() == "b casts hit <- b starts");
  fight.set("/ruleset/battle/order/first", R"("enemy")");
  CHECK(fight.fields("cast", {"source"}) == Lines{"x", "b", "a"});
}

TEST_CASE("a summon waits for its side's next phase, which may be in the same round") {
  Scenario fight = in_mode("sides");
  fight.party("a", {.skills = {"call"}}).party("b", {.skills = {"hit"}}).enemy("x", {.passives = {"brood"}});

  CHECK(fight.fields("summon", {"source", "target"}) == Lines{"a imp#1", "x imp#2"});
  CHECK(fight.fields("turn_start", {"source"}) == Lines{"a", "b", "x", "imp#2"});
}

TEST_CASE("an extra turn joins its side's phase, and one for the other side waits for its end") {
  Scenario fight = in_mode("sides");
  fight.party("a", {.skills = {"hit"}}).party("b", {.skills = {"dance"}}).party("c", {.skills = {"goad"}}).enemy("x");

  CHECK(fight.log({"turn_start", "cast", "turn_end"}) ==
        Lines{"a starts", "b starts", "c starts", "a casts hit", "b casts dance", "a starts", "c casts goad",
              "a casts hit", "a ends", "b ends", "c ends", "a ends", "x starts", "x ends", "x starts", "x ends"});
}

TEST_CASE("a stunned unit skips last in its phase, and the turn of one that dies has no end") {
  Scenario fight = in_mode("sides");
  fight.party("a", {.skills = {"hit"}, .buffs = {"stun"}}).party("b", {.skills = {"hit"}});
  fight.enemy("x", {.skills = {"hit"}, .passives = {"spikes"}});

  CHECK(fight.log({"skip", "death", "turn_end"}) == Lines{"b dies", "a skips: stunned", "a ends", "x ends"});
}

TEST_CASE("alternating sides each send their next unit, and the larger side's last go in a row") {
  Scenario fight = in_mode("alternate");
  fight.party("a").party("b").party("c", {.speed = 20}).enemy("x", {.speed = 99});

  CHECK(fight.fields("round_start", {"order"}) == Lines{R"(["c","x","a","b"])"});
  CHECK(fight.fields("turn_start", {"source"}) == Lines{"c", "x", "a", "b"});
  fight.set("/ruleset/battle/order/first", R"("enemy")");
  CHECK(fight.fields("turn_start", {"source"}) == Lines{"x", "c", "a", "b"});
}

TEST_CASE("a side does not lose its go because its next unit has died") {
  Scenario fight = in_mode("alternate");
  fight.party("a", {.skills = {"slay"}}).party("b").enemy("x").enemy("y");

  CHECK(fight.fields("turn_start", {"source"}) == Lines{"a", "y", "b"});
}

TEST_CASE("keys that the order's mode has no use for are refused") {
  CHECK(in_mode("sorted").party("a").enemy("b").set("/ruleset/battle/order/first", R"("enemy")").refusal() ==
        Mentions{"/first", "'sides' or 'alternate'"});
  CHECK(in_mode("sides").party("a").enemy("b").set("/ruleset/battle/choices", R"("round_start")").refusal() ==
        Mentions{"/choices", "phase"});
}

}  // namespace
}  // namespace riposte::test
