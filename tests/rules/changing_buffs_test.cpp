#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kBuffChangeRules = R"j({
  "skills": {
    "wane": {"actions": [{"action": "change_buff", "tag": "boon", "stacks": -2}]},
    "steal": {"actions": [{"action": "copy_buff", "tag": "boon", "onto": "self", "move": true}]},
    "purge": {"actions": [{"action": "remove_buff", "buff": "oath"}]},
    "raise": {"target": {"from": "allies", "dead": true, "count": 1}, "actions": [{"action": "revive", "amount": 50}]}},
  "buffs": {
    "might": {"tags": ["boon"], "reapply": "stack", "max_stacks": 5, "duration": {"turns": 9}},
    "oath": {"tags": ["boon"], "dispellable": false, "survives_death": true},
    "immune": {"triggers": [{"before": "buff_added", "target": "self", "cancel": true}]},
    "pulse": {"triggers": [{"on": "turn_start", "source": "self", "every": 2, "actions": [{"action": "heal", "amount": 1}]}]}}})j";

Scenario against_might(const Fighter& attacker) {
  return Scenario{kBuffChangeRules}
      .party("a", attacker)
      .enemy("x", {.more = R"({"buffs": ["oath", {"buff": "might", "stacks": 3}]})"});
}

TEST_CASE("a buff that loses its last stack is removed, and an undispellable one is left alone") {
  Scenario fight = against_might({.skills = {"wane"}}).rounds(2);
  CHECK(fight.fields("buff_changed", {"buff", "stacks"}) == Lines{"might 1"});
  CHECK(fight.log({"buff_removed"}) == Lines{"x drops might: removed"});
}

TEST_CASE("an action that names an undispellable buff removes it") {
  CHECK(against_might({.skills = {"purge"}}).log({"buff_removed"}) == Lines{"x drops oath: removed"});
}

TEST_CASE("a stolen buff keeps its stacks, and the thief's immunity holds") {
  CHECK(against_might({.skills = {"steal"}}).fields("buff_added", {"target", "buff", "stacks"}) == Lines{"a might 3"});
  CHECK(against_might({.skills = {"steal"}, .passives = {"immune"}}).log({"buff_added"}).empty());
}

TEST_CASE("a passive can't be stolen") {
  Scenario fight{kBuffChangeRules};
  CHECK(fight.party("a", {.skills = {"steal"}}).enemy("x", {.passives = {"might"}}).log() == Lines{"a casts steal"});
}

TEST_CASE("a buff that survives death is there after revival") {
  Scenario fight{kBuffChangeRules};
  fight.party("a", {.skills = {"hit"}})
      .enemy("x", {.hp = 5, .buffs = {"might", "oath"}})
      .enemy("y", {.skills = {"raise"}});
  CHECK(fight.log({"buff_removed", "revive"}) == Lines{"x drops might: death", "x revives with 50"});
  CHECK(fight.at_end("x", "buffs/0/buff") == "oath");
}

TEST_CASE("stunned turns count toward an interval") {
  Scenario fight{kBuffChangeRules};
  fight.rounds(5).party("a", {.buffs = {"pulse", "stun"}}).enemy("x");
  CHECK(fight.fields("heal", {"round"}) == Lines{"2", "4"});
}

TEST_CASE("a thief that is dead by then takes nothing") {
  Scenario fight = against_might({.hp = 5, .passives = {"last_grab"}});
  fight.set("/ruleset/buffs/last_grab", R"({"triggers": [{"on": "death", "target": "self", "actions": [
    {"action": "copy_buff", "to": "enemies", "tag": "boon", "onto": "self", "move": true}]}]})");
  fight.enemy("y", {.skills = {"hit"}});
  CHECK(fight.log({"trigger", "buff_added", "buff_removed"}) == Lines{"a triggers last_grab"});
}

TEST_CASE("a bound buff whose caster is long dead ends with the step that adds it") {
  Scenario fight{R"({"skills": {"curse": {"actions": [{"action": "add_buff", "buff": "fuse"}]}},
    "buffs": {"leash": {"bound": true},
              "fuse": {"triggers": [{"on": "round_end", "actions": [{"action": "add_buff", "buff": "leash"}]}]}}})"};
  fight.party("a", {.hp = 5, .skills = {"curse"}}).party("b").enemy("x", {.skills = {"hit"}});
  CHECK(fight.log({"buff_added", "buff_removed"}) ==
        Lines{"x gains fuse", "x gains leash", "x drops leash: source_lost"});
}

}  // namespace
}  // namespace riposte::test
