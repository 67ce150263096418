#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kRunRules = R"j({
  "skills": {"act": {}, "ignite": {"actions": [{"action": "add_buff", "buff": "burn"}]}},
  "buffs": {
    "burn": {"tags": ["dot"], "reapply": "separate", "duration": {"turns": 2}, "values": {"power": "caster.level"},
             "triggers": [{"on": "turn_start", "source": "self", "limit": {"round": 1}, "actions": [
               {"action": "damage", "amount": "buff.power * (has_tag(event, 'early') ? 10 : 1)"}]}]},
    "rattle": {"tags": ["rattle"], "triggers": [{"on": "death", "target": "self", "limit": {"battle": 1}, "actions": [
      {"action": "damage", "to": "event.source", "amount": 3}]}]},
    "echo": {"triggers": [{"on": "trigger", "source": "allies", "actions": [{"action": "repeat_trigger"}]}]}}})j";

/// `p` and `q`, of levels 2 and 3, set `x` on fire. Then `a` does these actions.
Scenario after_burns(std::string_view actions) {
  Scenario fight{kRunRules};
  fight.set("/ruleset/skills/act/actions", actions);
  fight.party("p", {.skills = {"ignite"}, .more = R"({"level": 2})"});
  return fight.party("q", {.skills = {"ignite"}, .more = R"({"level": 3})"}).party("a", {.skills = {"act"}}).enemy("x");
}

TEST_CASE("triggers run at once, in their casters' names, with the action's tags and at no cost to their limits") {
  const Scenario fight =
      after_burns(R"([{"action": "run_triggers", "tag": "dot", "on": "turn_start", "tags": ["early"]},
                                         {"action": "damage", "amount": 1}])");

  CHECK(fight.fields("damage", {"source", "amount"}) == Lines{"p 20", "q 30", "a 1", "p 2", "q 3"});
  CHECK(fight.causes({"trigger"}).front() == "x triggers burn <- a casts act");
  CHECK(fight.at_end("x", "buffs/0/duration/turns") == "1");
}

TEST_CASE("what a run trigger does has the action's tags, and its 'if' still holds it back") {
  Scenario fight = after_burns(R"([{"action": "run_triggers", "buff": "burn", "on": "turn_start", "tags": ["half"]}])");
  fight.set("/ruleset/buffs/burn/triggers/0/if", R"("buff.power == 2")");
  fight.set("/ruleset/battle/passives", R"(["halve"])").set("/ruleset/buffs/halve/triggers", R"j([
    {"before": "damage", "target": "self", "if": "has_tag(event, 'half')", "amount": "event.amount / 2"}])j");

  CHECK(fight.damage() == Lines{"1", "2"});
}

TEST_CASE("an action can keep to the buffs of one caster") {
  Scenario fight = after_burns(R"([{"action": "add_buff", "buff": "burn"},
                                   {"action": "run_triggers", "tag": "dot", "caster": "self", "on": "turn_start"},
                                   {"action": "remove_buff", "tag": "dot", "caster": "self"}])");

  CHECK(fight.damage("source") == Lines{"a", "p", "q"});
}

TEST_CASE("a living unit's passive deathrattle can be run, with the runner as its killer") {
  Scenario fight{kRunRules};
  fight.set("/ruleset/skills/act/actions", R"([{"action": "run_triggers", "tag": "rattle", "on": "death"}])");

  CHECK(fight.party("a", {.skills = {"act"}}).enemy("x", {.passives = {"rattle"}}).log({"damage", "death"}) ==
        Lines{"a loses 3"});
}

TEST_CASE("a repeat has the same event, passes a limit, and is not heard in its turn") {
  Scenario fight{kRunRules};
  fight.party("a", {.skills = {"hit"}})
      .enemy("x", {.hp = 1, .passives = {"rattle"}})
      .enemy("y", {.passives = {"echo"}});

  CHECK(fight.log({"trigger", "damage"}) ==
        Lines{"x loses 1", "x triggers rattle", "a loses 3", "y triggers echo", "x triggers rattle", "a loses 3"});
  CHECK(fight.enemy("z", {.passives = {"echo"}}).damage("target") == Lines{"x", "a", "a", "a"});
}

TEST_CASE("a 'before' trigger is heard, and not repeated") {
  Scenario fight{kRunRules};
  fight.set("/ruleset/buffs/armor/triggers",
            R"([{"before": "damage", "target": "self", "amount": "event.amount - 1"}])");
  fight.party("a", {.skills = {"hit"}}).enemy("x", {.passives = {"armor"}}).enemy("y", {.passives = {"echo"}});

  CHECK(fight.log({"trigger", "damage"}) == Lines{"x triggers armor", "x loses 9", "y triggers echo"});
}

TEST_CASE("a trigger that runs itself ends at max_chain") {
  Scenario fight{R"({"battle": {"max_rounds": 1, "max_chain": 5}, "buffs": {"loop": {"triggers": [
    {"on": "round_start", "actions": [{"action": "run_triggers", "buff": "loop", "on": "round_start"}]}]}}})"};
  fight.party("a", {.passives = {"loop"}}).enemy("x");

  CHECK(fight.log({"trigger"}).size() == 5);
  CHECK(fight.log({"chain_cut"}).size() == 1);
}

TEST_CASE("only a trigger on 'trigger' can repeat one") {
  CHECK(after_burns(R"([{"action": "repeat_trigger"}])").refusal() == Mentions{"/act/actions/0", "has one to repeat"});
}

}  // namespace
}  // namespace riposte::test
