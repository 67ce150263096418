#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

TEST_CASE("self and a are the caster, and target and b are each unit in turn") {
  Scenario fight{R"({"skills": {"probe": {"target": "enemies", "actions": [
    {"action": "damage", "amount": "self.hp - target.hp"},
    {"action": "damage", "amount": "a.level + b.level"}]}}})"};
  fight.party("x", {.skills = {"probe"}}).enemy("y", {.hp = 90}).enemy("z", {.hp = 80, .more = R"({"level": 4})"});

  CHECK(fight.damage() == Lines{"10", "20", "2", "5"});
}

TEST_CASE("round counts from 1, and is 0 before the first") {
  Scenario fight{R"({"buffs": {"clock": {"triggers": [
    {"on": "battle_start", "actions": [{"action": "damage", "amount": "round"}]},
    {"on": "round_start", "actions": [{"action": "damage", "amount": "round"}]}]}}})"};
  fight.rounds(2).party("a", {.passives = {"clock"}}).enemy("b");

  CHECK(fight.fields("damage", {"round", "amount"}) == Lines{"0 0", "1 1", "2 2"});
}

TEST_CASE("caster is the unit that applied the buff last") {
  Scenario fight{R"({
    "skills": {"hex": {"actions": [{"action": "add_buff", "buff": "curse"}]}},
    "buffs": {"curse": {"triggers": [
      {"on": "turn_start", "source": "self", "actions": [{"action": "damage", "amount": "caster.speed"}]}]}}})"};
  fight.party("a", {.speed = 30, .skills = {"hex"}}).party("c", {.speed = 20, .skills = {"hex"}}).enemy("b");

  CHECK(fight.fields("damage", {"source", "amount"}) == Lines{"c 20"});
}

TEST_CASE("the bearer is the caster of a buff that it starts with") {
  Scenario fight{R"({"buffs": {"curse": {"triggers": [
    {"on": "turn_start", "source": "self", "actions": [{"action": "damage", "amount": "caster.speed"}]}]}}})"};
  fight.party("a").enemy("b", {.speed = 7, .buffs = {"curse"}});

  CHECK(fight.fields("damage", {"source", "target", "amount"}) == Lines{"b b 7"});
}

TEST_CASE("a trigger reads the fields of the event that it heard") {
  Scenario fight{R"({"buffs": {"echo": {"triggers": [
    {"on": "damage", "target": "self", "if": "event.skill == 'hit'", "actions": [
      {"action": "damage", "to": "event.source",
        "amount": "event.amount + event.hp / 10 + event.source.speed + event.target.level"}]}]}}})"};
  fight.party("a", {.speed = 20, .skills = {"hit"}}).enemy("b", {.passives = {"echo"}});

  CHECK(fight.log({"damage"}) == Lines{"b loses 10", "a loses 40"});
}

TEST_CASE("an id in quotes is compared with an event's buff") {
  Scenario fight{R"({
    "skills": {"hex": {"actions": [{"action": "add_buff", "buff": "mark"}, {"action": "add_buff", "buff": "silence"}]}},
    "buffs": {"watch": {"triggers": [
      {"on": "buff_added", "target": "self", "if": "event.buff == 'silence'", "actions": [
        {"action": "damage", "to": "self", "amount": 1}]},
      {"on": "buff_added", "target": "self", "if": "event.buff != 'silence'", "actions": [
        {"action": "damage", "to": "self", "amount": 2}]}]}}})"};
  fight.party("a", {.skills = {"hex"}}).enemy("b", {.passives = {"watch"}});

  CHECK(fight.damage() == Lines{"2", "1"});
}

TEST_CASE("has_buff, stacks and has_tag look at a unit") {
  Scenario fight{R"j({
    "buffs": {"rage": {"reapply": "stack", "max_stacks": 9}},
    "skills": {"probe": {"actions": [
      {"action": "add_buff", "buff": "rage", "stacks": 3},
      {"action": "damage", "amount": "stacks(target, 'rage') + stacks(self, 'rage')"},
      {"action": "damage", "amount": "has_buff(target, 'rage') + 2 * has_buff(self, 'rage')"},
      {"action": "damage", "amount": "has_tag(target, 'undead') + 2 * has_tag(self, 'undead')"}]}}})j"};
  fight.party("a", {.skills = {"probe"}}).enemy("b", {.more = R"({"tags": ["undead"]})"});

  CHECK(fight.damage() == Lines{"3", "1", "1"});
}

TEST_CASE("a ruleset's own names are read as a unit's attributes and resources") {
  CHECK(
      damage_by("self.luck + target.mp", R"({"attributes": {"luck": {"default": 3}}, "resources": {"mp": {"max": 4}}})")
          .damage() == Lines{"7"});
}

TEST_CASE("a name with no meaning where it stands is refused") {
  for (const char* formula :
       {"event.amount", "buff.stacks", "caster.hp", "amount", "stage.crit", "self.luck", "foe.hp"}) {
    CAPTURE(formula);
    CHECK(damage_by(formula).refusal() == Mentions{"/ruleset/skills/probe/actions/0/amount"});
  }
}

TEST_CASE("a field that the heard event lacks is refused") {
  Scenario fight{R"({"buffs": {"odd": {"triggers": [
    {"on": "turn_start", "source": "self", "if": "event.amount > 0", "actions": [
      {"action": "heal", "amount": 1}]}]}}})"};
  fight.party("a").enemy("b");

  CHECK(fight.refusal() == Mentions{"/ruleset/buffs/odd/triggers/0/if", "amount"});
}

TEST_CASE("a formula that does not parse is refused") {
  for (const char* formula : {"", "1 +", "(1", "1)", "1 2", "1 ? 2", "min()", "clamp(1, 2)", "self", "'hit'", "1 = 1",
                              "has_buff(self, 'nothing')", "has_buff(self, 'mark", "cos(1)", "9000000000001"}) {
    CAPTURE(formula);
    CHECK(damage_by(formula).refusal() == Mentions{"/ruleset/skills/probe/actions/0/amount"});
  }
}

}  // namespace
}  // namespace riposte::test
