#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

/// A battle in which `a`, who has 3 energy, knows only this skill.
Scenario with_skill(std::string_view skill) {
  Scenario fight{R"({"resources": {"energy": {"max": 9, "start": 3}}})"};
  fight.set("/ruleset/skills/it", skill).party("a", {.skills = {"it"}}).party("c", {.hp = 40}).party("d", {.hp = 30});
  return fight.enemy("b");
}

TEST_CASE("formulas read what was paid, and a free cast has paid nothing") {
  Scenario fight = with_skill(R"({"cost": {"energy": "self.energy", "hp": 2}, "cooldown": "paid.energy",
    "actions": [{"action": "damage", "hits": "paid.energy", "amount": "5 + paid.hp"}]})");
  CHECK(fight.damage() == Lines{"7", "7", "7"});

  fight.set("/ruleset/skills/free", R"({"actions": [{"action": "cast", "skill": "it"}]})");
  CHECK(fight.set("/party/units/0/skills", R"(["free"])").damage().empty());
}

TEST_CASE("auto-play takes the highest number that it can pay for, or what its rule says") {
  Scenario fight =
      with_skill(R"({"inputs": {"boost": {"kind": "number", "max": 1000}}, "cost": {"energy": "input.boost"},
    "actions": [{"action": "damage", "amount": "10 + input.boost"}]})");
  CHECK(fight.fields("chosen", {"source", "input", "value"}) == Lines{"a boost 3"});
  CHECK(fight.damage() == Lines{"13"});

  fight.set("/ruleset/skills/it/inputs/boost/auto", R"("target.hp > 50 ? 0 : 2")");
  CHECK(fight.fields("chosen", {"value"}) == Lines{"0"});
  fight.set("/ruleset/skills/it/inputs/boost/min", "4");
  CHECK(fight.log({"cast"}).empty());
}

TEST_CASE("units are picked as their selector ranks them, and serve as a selector and in formulas") {
  Scenario fight = with_skill(R"({
    "inputs": {"friends": {"kind": "units", "units": {"from": "allies", "lowest": "target.hp", "count": 2}}},
    "actions": [{"action": "damage", "amount": "count(input.friends) + input.friends.hp"},
                {"action": "heal", "to": "input.friends", "amount": 1}]})");

  CHECK(fight.fields("chosen", {"target"}) == Lines{"d", "c"});
  CHECK(fight.log({"damage", "heal"}) == Lines{"b loses 32", "d heals 1", "c heals 1"});
  fight.set("/ruleset/skills/it/inputs/friends/min", "3");
  CHECK(fight.log({"cast"}).empty());
}

TEST_CASE("auto-play takes the mode with the highest score among those on offer") {
  Scenario fight = with_skill(R"({"inputs": {"way": {"kind": "mode", "modes": [
      "soft", {"mode": "hard", "score": "target.hp"}, {"mode": "fatal", "if": "self.hp < 10", "score": 999}]}},
    "actions": [{"action": "damage", "amount": "input.way == 'hard' ? 9 : 1"}]})");

  CHECK(fight.fields("chosen", {"mode"}) == Lines{"hard"});
  CHECK(fight.damage() == Lines{"9"});
}

TEST_CASE("a cell is the nearest to the target, and needs a grid") {
  Scenario fight = with_skill(R"({"inputs": {"spot": {"kind": "cell", "range": 3, "free": true}},
    "actions": [{"action": "teleport", "to": "self", "at": ["input.spot.x", "input.spot.y"]}]})");
  CHECK(fight.log({"cast"}).empty());

  fight.set("/encounter", R"({"grid": ["PPP...E"]})");
  CHECK(fight.fields("chosen", {"cell"}) == Lines{"[3,0]"});
  CHECK(fight.fields("move", {"target", "path"}).front() == "a [[3,0]]");
}

TEST_CASE("a wind-up lands with the inputs that it began with") {
  Scenario fight = with_skill(R"({"windup": 1, "inputs": {"power": {"kind": "number", "max": "self.energy"}},
    "cost": {"energy": "input.power"}, "actions": [{"action": "damage", "amount": "10 * input.power + paid.energy"}]})");

  CHECK(fight.rounds(2).damage() == Lines{"33"});
  CHECK(fight.log({"chosen"}).size() == 1);
}

TEST_CASE("an ask sees what the skill has done so far, and the inputs and values around it") {
  Scenario fight = with_skill(R"({"inputs": {"first": {"kind": "number", "max": 2}}, "actions": [
    {"action": "resource", "to": "self", "resource": "energy", "amount": 4},
    {"action": "let", "values": {"bonus": 100}, "then": [
      {"action": "ask", "inputs": {"second": {"kind": "number", "max": "self.energy + input.first"}},
       "then": [{"action": "damage", "amount": "(bonus + 10 * input.first + input.second) / 2"}]}]},
    {"action": "damage", "amount": "input.first"}]})");

  CHECK(fight.log({"damage"}) == Lines{"b loses 65", "b loses 2"});
}

TEST_CASE("each unit in an ask's 'to' chooses as itself, and 'else' runs for one with nothing to choose") {
  const Scenario fight = with_skill(R"({"actions": [{"action": "ask", "to": "all", "if": "target.hp == 100",
    "inputs": {"friend": {"kind": "units", "units": {"from": "allies", "count": 1}}},
    "then": [{"action": "damage", "to": "input.friend", "amount": 1}], "else": [{"action": "damage", "amount": 2}]}]})");

  CHECK(fight.fields("chosen", {"source", "target"}) == Lines{"a c"});
  CHECK(fight.fields("damage", {"source", "target", "amount"}) == Lines{"a c 1", "a b 2"});
}

TEST_CASE("a free cast fizzles when an input has nothing to choose from") {
  Scenario fight = with_skill(R"({"actions": [{"action": "cast", "skill": "picky"}]})");
  fight.set("/ruleset/skills/picky",
            R"({"inputs": {"way": {"kind": "mode", "modes": [{"mode": "no", "if": false}]}}})");

  CHECK(fight.log({"fizzle"}) == Lines{"a fizzles picky: no_input"});
}

TEST_CASE("an input that is misspelt, or read where it has no meaning, is refused") {
  const auto refusal_of = [](std::string_view key, std::string_view json) {
    Scenario fight = with_skill(R"({"cost": {"energy": 1}, "inputs": {
      "way": {"kind": "mode", "modes": ["soft", "hard"]}, "boost": {"kind": "number", "max": 3}}})");
    return fight.set("/ruleset/skills/it/" + std::string(key), json).refusal();
  };
  CHECK(refusal_of("accuracy", R"("input.bost")") == Mentions{"/accuracy", "'input.boost'"});
  CHECK(refusal_of("accuracy", R"("input.way == 'hrad'")") == Mentions{"'hard'"});
  CHECK(refusal_of("accuracy", R"("paid.hp")") == Mentions{"unknown cost", "paid.hp"});
  CHECK(refusal_of("if", R"("input.boost > 0")") == Mentions{"/if", "no meaning here"});
  CHECK(refusal_of("cost/energy", R"("input.way == 'hard'")") == Mentions{"only inputs that are numbers"});
  CHECK(refusal_of("actions", R"([{"action": "heal", "to": "input.boost", "amount": 1}])") ==
        Mentions{"not an input of units"});
  CHECK(
      refusal_of("actions", R"([{"action": "projectile", "then": [{"action": "damage", "amount": "input.boost"}]}])") ==
      Mentions{"projectile", "'values'"});
  CHECK(refusal_of("inputs/boost/max", R"json("random(1, 3)")json") == Mentions{"rolls dice"});
  CHECK(refusal_of("inputs/boost/modes", R"(["a"])") == Mentions{"/modes", "another 'kind'"});
  CHECK(refusal_of("inputs/way/modes", R"(["a", "a"])") == Mentions{"two modes"});
}

TEST_CASE("a ruleset's own 'input', 'paid' and 'card' keep their meaning") {
  CHECK(damage_by("input + paid + card", R"({"constants": {"input": 1, "paid": 2, "card": 4}})").damage() ==
        Lines{"7"});
}

}  // namespace
}  // namespace riposte::test
