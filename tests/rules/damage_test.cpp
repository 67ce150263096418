#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

TEST_CASE("damage rounds once, at the end, halves away from zero, and is never below 0") {
  CHECK(damage_by("2.5").damage() == Lines{"3"});
  CHECK(damage_by("2.499999").damage() == Lines{"2"});
  CHECK(damage_by("-7").fields("damage", {"amount", "hp"}) == Lines{"0 100"});
}

TEST_CASE("stages run in order on the unrounded amount, and the breakdown lists those that applied") {
  Scenario fight{R"({
    "damage_types": {"blunt": [
      {"name": "half", "amount": "amount / 2"},
      {"name": "never", "if": false, "amount": 999},
      {"name": "heavy", "amount": "amount * 3"}]},
    "skills": {"club": {"actions": [{"action": "damage", "type": "blunt", "amount": 5}]}}})"};
  fight.party("a", {.skills = {"club"}}).enemy("b");

  CHECK(fight.fields("damage", {"source", "target", "skill", "damage_type", "amount", "hp"}) ==
        Lines{"a b club blunt 8 92"});
  CHECK(fight.damage("breakdown") ==
        Lines{R"([{"amount":5,"name":"base"},{"amount":2.5,"name":"half"},{"amount":7.5,"name":"heavy"}])"});
}

TEST_CASE("a later stage may begin by testing the amount so far") {
  Scenario fight{R"({
    "damage_types": {"capped": [
      {"name": "double", "amount": "amount * 2"},
      {"name": "cap", "amount": "amount > 5 ? 5 : amount"}]},
    "skills": {"club": {"actions": [
      {"action": "damage", "type": "capped", "amount": 2}, {"action": "damage", "type": "capped", "amount": 4}]}}})"};
  fight.party("a", {.skills = {"club"}}).enemy("b");

  CHECK(fight.damage() == Lines{"4", "5"});
}

TEST_CASE("a stage that applied is known to later stages and to triggers") {
  Scenario fight{R"({
    "damage_types": {"sharp": [
      {"name": "crit", "if": "target.hp < 100", "amount": "amount * 2"},
      {"name": "armor", "if": "!stage.crit", "amount": "amount - 4"}]},
    "skills": {"stab": {"actions": [{"action": "damage", "type": "sharp", "amount": 10}]}},
    "buffs": {"thrill": {"triggers": [
      {"on": "damage", "source": "self", "if": "event.stage.crit", "actions": [
        {"action": "heal", "amount": 1}]}]}}})"};
  fight.rounds(2).party("a", {.hp = 50, .skills = {"stab"}, .passives = {"thrill"}}).enemy("b");

  CHECK(fight.log({"damage", "heal"}) == Lines{"b loses 6", "b loses 20", "a heals 1"});
}

TEST_CASE("in a stage, self is the source of the damage and not the bearer of the buff") {
  Scenario fight{R"({
    "damage_types": {"rot": [{"name": "potency", "amount": "self.speed + target.speed / 10"}]},
    "skills": {"hex": {"actions": [{"action": "add_buff", "buff": "curse"}]}},
    "buffs": {"curse": {"triggers": [
      {"on": "turn_start", "source": "self", "actions": [{"action": "damage", "type": "rot", "amount": 0}]}]}}})"};
  fight.party("a", {.speed = 30, .skills = {"hex"}}).enemy("b");

  CHECK(fight.fields("damage", {"source", "buff", "skill", "amount"}) == Lines{"a curse - 31"});
}

TEST_CASE("a killing blow logs the HP really lost and the overkill, and the death follows at once") {
  Scenario fight{R"({"skills": {"sweep": {"target": "enemies", "actions": [{"action": "damage", "amount": 40}]}}})"};
  fight.party("a", {.skills = {"sweep"}}).enemy("b", {.hp = 15}).enemy("c");

  CHECK(fight.log() == Lines{"a casts sweep", "b loses 15", "b dies", "c loses 40"});
  CHECK(fight.fields("damage", {"overkill", "absorbed", "hp"}) == Lines{"25 0 0", "0 0 60"});
  CHECK(fight.fields("death", {"source", "target"}) == Lines{"a b"});
}

TEST_CASE("hits are the outer loop") {
  Scenario fight{R"({"skills": {"rain": {"target": "enemies", "actions": [
    {"action": "damage", "amount": 1, "hits": 2}]}}})"};
  fight.party("a", {.skills = {"rain"}}).enemy("b").enemy("c");

  CHECK(fight.damage("target") == Lines{"b", "c", "b", "c"});
}

TEST_CASE("each hit resolves its to anew") {
  Scenario fight{R"({"skills": {"seek": {"actions": [
    {"action": "damage", "amount": 10, "hits": 3, "to": {"from": "enemies", "lowest": "target.hp"}}]}}})"};
  fight.party("a", {.skills = {"seek"}}).enemy("b").enemy("c", {.hp = 20});

  CHECK(fight.damage("target") == Lines{"c", "c", "b"});
}

TEST_CASE("hits on the skill's own target stop when it dies") {
  Scenario fight{R"({"skills": {"flurry": {"actions": [{"action": "damage", "amount": 10, "hits": 5}]}}})"};
  fight.party("a", {.skills = {"flurry"}}).enemy("b", {.hp = 20}).enemy("c");

  CHECK(fight.damage("target") == Lines{"b", "b"});
}

TEST_CASE("then runs after each hit, on its victim") {
  Scenario fight{R"({"skills": {"rain": {"actions": [
    {"action": "damage", "to": "enemies", "amount": 4, "then": [
      {"action": "heal", "amount": "event.amount / 2"}]}]}}})"};
  fight.party("a", {.skills = {"rain"}}).enemy("b").enemy("c");

  CHECK(fight.log() == Lines{"a casts rain", "b loses 4", "b heals 2", "c loses 4", "c heals 2"});
}

TEST_CASE("lifesteal does not heal from overkill") {
  Scenario fight{R"({"skills": {"bite": {"actions": [
    {"action": "damage", "amount": 40, "then": [
      {"action": "heal", "to": "self", "amount": "event.amount * 50%"}]}]}}})"};
  fight.party("bat", {.hp = 50, .skills = {"bite"}}).enemy("rat", {.hp = 10});

  CHECK(fight.log() == Lines{"bat casts bite", "rat loses 10", "rat dies", "bat heals 5"});
}

TEST_CASE("the poisoner gets the kill") {
  Scenario fight{R"({
    "skills": {"sting": {"actions": [{"action": "add_buff", "buff": "poison"}]}},
    "buffs": {"poison": {"triggers": [
      {"on": "turn_start", "source": "self", "actions": [{"action": "damage", "amount": 10}]}]}}})"};
  fight.party("a", {.skills = {"sting"}}).enemy("b", {.hp = 10});

  CHECK(fight.fields("death", {"source"}) == Lines{"a"});
  CHECK(fight.at_end("a", "kills") == "1");
}

TEST_CASE("damage in a trigger on an event with a target must say to") {
  Scenario fight{R"({"buffs": {"thorns": {"triggers": [
    {"on": "damage", "target": "self", "actions": [{"action": "damage", "amount": 1}]}]}}})"};
  fight.party("a").enemy("b");

  CHECK(fight.refusal() == Mentions{"/ruleset/buffs/thorns/triggers/0/actions/0", "to"});
}

}  // namespace
}  // namespace riposte::test
