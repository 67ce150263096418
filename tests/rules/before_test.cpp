#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

TEST_CASE("a before trigger changes the amount after the stages, and before rounding and shields") {
  Scenario fight{R"({
    "damage_types": {"blunt": [{"name": "heavy", "amount": "amount + 0.6"}]},
    "skills": {"club": {"actions": [{"action": "damage", "type": "blunt", "amount": 10}]}},
    "buffs": {
      "ward": {"shield": 2},
      "guard": {"triggers": [{"before": "damage", "target": "self", "amount": "event.amount / 2"}]}}})"};
  fight.party("a", {.skills = {"club"}}).enemy("b", {.passives = {"guard"}, .buffs = {"ward"}});

  CHECK(fight.log({"trigger", "damage"}) == Lines{"b triggers guard", "b loses 3"});
  CHECK(fight.fields("damage", {"breakdown/2/name", "breakdown/2/amount", "absorbed"}) == Lines{"guard 5.3 2"});
}

TEST_CASE("before triggers go by priority, then source, bystanders and target, each seeing the last amount") {
  Scenario fight{R"({"buffs": {
    "digit": {"triggers": [{"before": "damage", "source": "all", "amount": "event.amount * 10 + self.level"}]},
    "urgent": {"triggers": [{"before": "damage", "source": "all", "priority": 1, "amount": 9}]}}})"};
  fight.party("a", {.speed = 1, .skills = {"hit"}, .passives = {"digit"}});
  fight.party("slow", {.passives = {"digit"}, .more = R"({"level": 3})"});
  fight.enemy("b", {.hp = 100'000, .speed = 99, .passives = {"digit", "urgent"}, .more = R"({"level": 4})"});
  fight.enemy("quick", {.speed = 20, .passives = {"digit"}, .more = R"({"level": 2})"});

  CHECK(fight.damage() == Lines{"91234"});
}

TEST_CASE("a before trigger runs once on damage that its bearer deals to itself") {
  Scenario fight{R"({
    "skills": {"cut": {"target": "self", "actions": [{"action": "damage", "amount": 10}]}},
    "buffs": {"guard": {"triggers": [{"before": "damage", "target": "self", "amount": "event.amount - 1"}]}}})"};
  fight.party("a", {.skills = {"cut"}, .passives = {"guard"}}).enemy("b");

  CHECK(fight.damage() == Lines{"9"});
}

TEST_CASE("a cancel stops the event, its later before triggers and its then") {
  Scenario fight{R"({
    "skills": {"bite": {"actions": [
      {"action": "damage", "amount": 10, "then": [{"action": "heal", "to": "self", "amount": 1}]}]}},
    "buffs": {
      "dodge": {"triggers": [{"before": "damage", "target": "self", "cancel": true}]},
      "guard": {"triggers": [{"before": "damage", "target": "self", "amount": 1}]}}})"};
  fight.party("a", {.skills = {"bite"}}).enemy("b", {.passives = {"dodge", "guard"}});

  CHECK(fight.log() == Lines{"a casts bite", "b triggers dodge"});
}

TEST_CASE("a before trigger has the usual checks and spends uses") {
  Scenario fight{R"({
    "skills": {"ramp": {"actions": [
      {"action": "damage", "amount": 1},
      {"action": "damage", "amount": 20},
      {"action": "damage", "amount": 30}]}},
    "buffs": {"dodge": {"duration": {"uses": 1}, "triggers": [
      {"before": "damage", "target": "self", "if": "event.amount > 5", "cancel": true}]}}})"};
  fight.party("a", {.skills = {"ramp"}}).enemy("b", {.buffs = {"dodge"}});

  CHECK(fight.log() == Lines{"a casts ramp", "b loses 1", "b triggers dodge", "b drops dodge: used_up", "b loses 30"});
}

TEST_CASE("its actions run afterwards, with no second check or log line, and can read what was prevented") {
  Scenario fight{R"({
    "skills": {"twin": {"actions": [{"action": "damage", "amount": 10}, {"action": "damage", "amount": 5}]}},
    "buffs": {"mirror": {"triggers": [
      {"before": "damage", "target": "self", "if": "self.hp == 100", "limit": {"battle": 1}, "amount": 4,
        "actions": [{"action": "damage", "to": "event.source", "amount": "event.prevented"}]}]}}})"};
  fight.party("a", {.skills = {"twin"}}).enemy("b", {.passives = {"mirror"}});

  CHECK(fight.log() == Lines{"a casts twin", "b triggers mirror", "b loses 4", "b loses 5", "a loses 6"});
}

TEST_CASE("a cancel prevents the whole amount, and the actions of a last use still run") {
  Scenario fight{R"({"buffs": {"mirror": {"duration": {"uses": 1}, "triggers": [
    {"before": "damage", "target": "self", "cancel": true, "actions": [
      {"action": "damage", "to": "event.source", "amount": "event.prevented"}]}]}}})"};
  fight.party("a", {.skills = {"hit"}}).enemy("b", {.buffs = {"mirror"}});

  CHECK(fight.log({"damage"}) == Lines{"a loses 10"});
}

TEST_CASE("before triggers without actions do not count toward max_chain") {
  Scenario fight{R"({
    "battle": {"max_chain": 1},
    "skills": {"flurry": {"actions": [{"action": "damage", "amount": 10, "hits": 2}]}},
    "buffs": {"guard": {"triggers": [{"before": "damage", "target": "self", "amount": 1}]}}})"};
  fight.party("a", {.skills = {"flurry"}}).enemy("b", {.passives = {"guard", "counter"}});

  CHECK(fight.log({"damage", "chain_cut"}) == Lines{"b loses 1", "b loses 1", "a loses 10"});
}

TEST_CASE("a heal can be changed") {
  Scenario fight{R"({
    "skills": {"mend": {"target": "self", "actions": [{"action": "heal", "amount": 20}]}},
    "buffs": {"wound": {"triggers": [{"before": "heal", "target": "self", "amount": "event.amount / 4"}]}}})"};
  fight.party("a", {.hp = 50, .skills = {"mend"}, .buffs = {"wound"}}).enemy("b");

  CHECK(fight.log({"heal"}) == Lines{"a heals 5"});
}

TEST_CASE("a buff can be refused, and what it would have replaced stays") {
  Scenario fight{R"j({
    "skills": {"hex": {"actions": [{"action": "add_buff", "buff": "ill"}, {"action": "add_buff", "buff": "mark"}]}},
    "buffs": {
      "ill": {"tags": ["bad"], "exclusive": "health"},
      "well": {"exclusive": "health"},
      "immune": {"triggers": [
        {"before": "buff_added", "target": "self", "if": "has_tag(event, 'bad')", "cancel": true}]}}})j"};
  fight.party("a", {.skills = {"hex"}}).enemy("b", {.passives = {"immune"}, .buffs = {"well"}});

  CHECK(fight.log() == Lines{"a casts hex", "b triggers immune", "b gains mark"});
}

TEST_CASE("an ignored or outranked buff never reaches a before trigger") {
  Scenario fight{R"({
    "skills": {"hex": {"actions": [{"action": "add_buff", "buff": "high"}, {"action": "add_buff", "buff": "low"}]}},
    "buffs": {
      "high": {"reapply": "ignore", "exclusive": "stance", "rank": 1},
      "low": {"exclusive": "stance"},
      "immune": {"triggers": [{"before": "buff_added", "target": "self", "cancel": true}]}}})"};
  fight.party("a", {.skills = {"hex"}}).enemy("b", {.passives = {"immune"}, .buffs = {"high"}});

  CHECK(fight.log() == Lines{"a casts hex"});
}

TEST_CASE("only some events have a before, and buff_added has no amount") {
  Scenario fight{R"({"buffs": {"x": {"triggers": [
    {"before": "death", "target": "self", "cancel": true},
    {"before": "buff_added", "target": "self", "amount": 1},
    {"on": "damage", "target": "self", "cancel": true}]}}})"};
  fight.party("a").enemy("b");

  CHECK(fight.refusal() == Mentions{"/triggers/0/before", "/triggers/1/amount", "/triggers/2"});
}

}  // namespace
}  // namespace riposte::test
