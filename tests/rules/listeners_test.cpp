#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

/// Whose turns R"("me")" hears start, under this source.
Lines heard_from(std::string_view source) {
  Scenario fight{R"({"buffs": {"ear": {"triggers": [
    {"on": "turn_start", "actions": [{"action": "heal", "to": "event.source", "amount": 0}]}]}}})"};
  fight.set("/ruleset/buffs/ear/triggers/0/source", source)
      .party("me", {.passives = {"ear"}})
      .party("ally")
      .enemy("foe");
  return fight.fields("heal", {"target"});
}

TEST_CASE("a trigger hears the units that it names") {
  CHECK(heard_from(R"("self")") == Lines{"me"});
  CHECK(heard_from(R"("allies")") == Lines{"ally"});
  CHECK(heard_from(R"("team")") == Lines{"me", "ally"});
  CHECK(heard_from(R"("enemies")") == Lines{"foe"});
  CHECK(heard_from(R"("all")") == Lines{"me", "ally", "foe"});
}

TEST_CASE("a trigger with a source and a target needs both to match") {
  Scenario fight{R"({
    "skills": {"quake": {"target": "all", "actions": [{"action": "damage", "amount": 1}]}},
    "buffs": {"ear": {"triggers": [
      {"on": "damage", "source": "enemies", "target": "allies", "actions": [
        {"action": "heal", "to": "event.target", "by": "event.source", "amount": 0}]}]}}})"};
  fight.party("me", {.skills = {"quake"}, .passives = {"ear"}}).party("ally").enemy("foe", {.skills = {"quake"}});

  CHECK(fight.fields("heal", {"source", "target"}) == Lines{"foe ally"});
}

TEST_CASE("a trigger on an event with units must say whose") {
  Scenario fight{R"({"buffs": {"ear": {"triggers": [
    {"on": "heal", "actions": [{"action": "heal", "amount": 0}]}]}}})"};
  fight.party("a").enemy("b");

  CHECK(fight.refusal() == Mentions{"/ruleset/buffs/ear/triggers/0", "source", "target"});
}

TEST_CASE("three types of event cannot be heard") {
  const std::string type = GENERATE(as<std::string>{}, "warning", "chain_cut", "battle_end");
  Scenario fight{R"({"buffs": {"ear": {"triggers": [{"actions": [{"action": "heal", "amount": 0}]}]}}})"};
  fight.set("/ruleset/buffs/ear/triggers/0/on", '"' + type + '"').party("a").enemy("b");

  CHECK(fight.refusal() == Mentions{"/ruleset/buffs/ear/triggers/0/on", type});
}

TEST_CASE("misses, skips, costs, heals and fizzles can be heard") {
  const std::string type = GENERATE(as<std::string>{}, "miss", "skip", "resource", "heal", "fizzle");
  Scenario fight{R"({
    "resources": {"mp": {"max": 1}},
    "skills": {
      "wild": {"accuracy": 0, "actions": [{"action": "damage", "amount": 1}]},
      "fuss": {"cost": {"mp": 1}, "actions": [
        {"action": "heal", "amount": 0},
        {"action": "cast", "skill": "wild"},
        {"action": "cast", "skill": "wild", "to": "allies"}]}},
    "buffs": {"ear": {"triggers": [{"source": "enemies", "actions": [{"action": "add_buff", "buff": "mark"}]}]}}})"};
  fight.set("/ruleset/buffs/ear/triggers/0/on", '"' + type + '"');
  fight.rounds(2).party("a", {.skills = {"fuss"}}).enemy("b", {.passives = {"ear"}});
  CAPTURE(type);
  CHECK(fight.log({"trigger"}) == Lines{"b triggers ear"});
}

TEST_CASE("a cast is heard once, and its target is the first that matches") {
  Scenario fight{R"({
    "skills": {"sweep": {"target": "enemies", "actions": [{"action": "damage", "amount": 1}]}},
    "buffs": {"ear": {"triggers": [
      {"on": "cast", "target": "allies", "actions": [{"action": "heal", "to": "event.target", "amount": 0}]}]}}})"};
  fight.party("a", {.skills = {"sweep"}}).enemy("b", {.passives = {"ear"}}).enemy("c").enemy("d");

  CHECK(fight.fields("heal", {"target"}) == Lines{"c"});
}

TEST_CASE("only the buffs that are there at the moment hear an event") {
  Scenario fight{R"({
    "skills": {"probe": {"actions": [
      {"action": "damage", "amount": 1},
      {"action": "add_buff", "buff": "ear"},
      {"action": "damage", "amount": 2}]}},
    "buffs": {"ear": {"triggers": [
      {"on": "damage", "target": "self", "actions": [{"action": "heal", "amount": "event.amount"}]}]}}})"};
  fight.party("a", {.skills = {"probe"}}).enemy("b");

  CHECK(fight.log({"heal"}) == Lines{"b heals 2"});
}

TEST_CASE("applied hears this very buff arriving and being reapplied, but not starting") {
  Scenario fight{R"({
    "skills": {"hex": {"actions": [{"action": "add_buff", "buff": "mark"}, {"action": "add_buff", "buff": "sting"}]}},
    "buffs": {"sting": {"triggers": [{"on": "applied", "actions": [{"action": "damage", "amount": 1}]}]}}})"};
  fight.rounds(2).party("a", {.skills = {"hex"}, .buffs = {"sting"}}).enemy("b");

  CHECK(fight.fields("damage", {"round", "target"}) == Lines{"1 b", "2 b"});
}

TEST_CASE("a buff hears its own buff_added") {
  Scenario fight{R"({
    "skills": {"hex": {"actions": [{"action": "add_buff", "buff": "ear"}]}},
    "buffs": {"ear": {"triggers": [
      {"on": "buff_added", "target": "self", "actions": [{"action": "heal", "amount": 0}]}]}}})"};
  fight.party("a", {.skills = {"hex"}}).enemy("b");

  CHECK(fight.log({"trigger"}) == Lines{"b triggers ear"});
}

TEST_CASE("a buff hears its own leaving only through removed") {
  Scenario fight{R"({"buffs": {"fuse": {"duration": {"turns": 1}, "values": {"power": 7},
    "triggers": [
      {"on": "buff_removed", "target": "self", "actions": [{"action": "damage", "to": "self", "amount": 1}]},
      {"on": "removed", "if": "event.reason == 'expired'", "actions": [
        {"action": "damage", "amount": "buff.power"}]}]}}})"};
  fight.party("a", {.buffs = {"fuse"}}).enemy("b");

  CHECK(fight.log() == Lines{"a drops fuse: expired", "a triggers fuse", "a loses 7"});
}

TEST_CASE("depth counts the reactions between an event and its queued step") {
  Scenario fight{R"({"buffs": {"meter": {"triggers": [
    {"on": "cast", "source": "all", "priority": 1, "actions": [{"action": "heal", "amount": "event.depth"}]}]}}})"};
  fight.party("a", {.hp = 20, .skills = {"hit"}, .passives = {"counter"}}).party("c", {.hp = 1, .passives = {"meter"}});
  fight.enemy("b", {.passives = {"counter"}});

  CHECK(fight.fields("heal", {"amount"}) == Lines{"0", "1", "2", "3"});
}

TEST_CASE("from_skill is true for what a counter's skill does, and false for what a trigger does itself") {
  Scenario fight{R"({"buffs": {"thorns": {"triggers": [
    {"on": "damage", "target": "self", "if": "event.from_skill", "actions": [
      {"action": "damage", "to": "event.source", "amount": 1}]}]}}})"};
  fight.party("a", {.skills = {"hit"}, .passives = {"thorns"}}).enemy("b", {.passives = {"counter", "thorns"}});

  CHECK(fight.log({"damage"}) == Lines{"b loses 10", "a loses 10", "b loses 1", "a loses 1"});
}

TEST_CASE("an event has the tags of its skill or acting buff, and of the actions that led to it") {
  Scenario fight{R"j({
    "skills": {
      "bolt": {"tags": ["fire"], "actions": [{"action": "damage", "amount": 1}]},
      "mixed": {"actions": [
        {"action": "damage", "amount": 2},
        {"action": "damage", "amount": 3, "tags": ["fire"]},
        {"action": "cast", "skill": "bolt"},
        {"action": "if", "condition": true, "tags": ["fire"], "then": [{"action": "damage", "amount": 4}]}]}},
    "buffs": {
      "burn": {"tags": ["fire"], "triggers": [{"on": "round_end", "actions": [{"action": "damage", "amount": 5}]}]},
      "salamander": {"triggers": [
        {"on": "damage", "target": "self", "if": "has_tag(event, 'fire')", "actions": [
          {"action": "heal", "amount": "event.amount"}]}]}}})j"};
  fight.party("a", {.skills = {"mixed"}}).enemy("b", {.hp = 50, .passives = {"salamander", "burn"}});

  CHECK(fight.fields("heal", {"amount"}) == Lines{"3", "1", "4", "5"});
}

TEST_CASE("a buff's arrival has only that buff's tags") {
  Scenario fight{R"j({
    "skills": {"hex": {"tags": ["fire"], "actions": [
      {"action": "add_buff", "buff": "mark", "tags": ["fire"]},
      {"action": "add_buff", "buff": "burn"}]}},
    "buffs": {
      "burn": {"tags": ["fire"]},
      "ear": {"triggers": [
        {"on": "buff_added", "target": "self", "if": "has_tag(event, 'fire')", "actions": [
          {"action": "heal", "amount": 0}]}]}}})j"};
  fight.party("a", {.skills = {"hex"}}).enemy("b", {.passives = {"ear"}});

  CHECK(fight.causes({"trigger"}) == Lines{"b triggers ear <- b gains burn"});
}

}  // namespace
}  // namespace riposte::test
