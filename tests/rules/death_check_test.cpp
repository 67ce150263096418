#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kCheckedRules = R"({
  "battle": {"max_rounds": 1, "death_check": {}},
  "templates": {"frog": {"attributes": {"max_hp": 1000}}},
  "buffs": {
    "bomb": {"triggers": [{"on": "death", "target": "self", "actions": [{"action": "damage", "to": "allies", "amount": 5}]}]},
    "mourner": {"triggers": [{"on": "death", "target": "allies"}]},
    "patient": {"triggers": [{"on": "cast", "source": "all", "after": "death_pass"}]},
    "last": {"triggers": [{"on": "cast", "source": "all", "after": "death_check"}]}}})";

Scenario checked(std::string_view actions) {
  Scenario fight{kCheckedRules};
  return fight.set("/ruleset/skills/act/actions", actions).party("a", {.skills = {"act"}});
}

constexpr std::string_view kHurtAll = R"([{"action": "damage", "to": "enemies", "amount": 10}])";

TEST_CASE("a unit at 0 HP still reacts, and dies when the stack is empty, by the hit that took it there") {
  Scenario fight = checked(R"([{"action": "damage", "amount": 10, "hits": 2}])");
  fight.enemy("x", {.hp = 4, .passives = {"counter"}});

  CHECK(fight.log({"damage", "death"}) == Lines{"x loses 4", "x loses 0", "a loses 10", "x dies"});
  CHECK(fight.causes({"death"}) == Lines{"x dies <- x loses 4"});
  CHECK(fight.at_end("a", "kills") == "1");
  CHECK(fight.ending() == "party by defeat in round 1");
}

TEST_CASE("a heal saves it only by making up for all its overkill") {
  const auto healed_by = [](const std::string& amount) {
    return checked(R"([{"action": "damage", "amount": 5, "hits": 2}, {"action": "heal", "amount": 2},
                       {"action": "heal", "amount": )" +
                   amount + "}]")
        .enemy("x", {.hp = 4})
        .log({"heal", "death"});
  };

  CHECK(healed_by("4") == Lines{"x heals 0", "x heals 0", "x dies"});
  CHECK(healed_by("7") == Lines{"x heals 0", "x heals 3"});
  CHECK(healed_by(R"("target.overkill + 1")") == Lines{"x heals 0", "x heals 1"});
}

TEST_CASE("a death that waited has the tags and the skill of its hit") {
  Scenario fight = checked(R"([{"action": "damage", "amount": 10, "tags": ["fire"]}])");
  fight.set("/ruleset/buffs/mourner/triggers/0/if", R"j("has_tag(event, 'fire') && event.from_skill")j");

  CHECK(fight.enemy("x", {.hp = 4}).enemy("y", {.passives = {"mourner"}}).log({"trigger"}).size() == 1);
}

TEST_CASE("all at 0 HP die together, or one by one in the order that the rules give") {
  Scenario fight = checked(kHurtAll);
  fight.enemy("x", {.hp = 1, .speed = 1, .passives = {"mourner"}}).enemy("y", {.hp = 1, .passives = {"mourner"}});

  CHECK(fight.log({"death", "trigger"}) == Lines{"x dies", "y dies"});
  fight.set("/ruleset/battle/death_check", R"({"order": "self.speed", "one_by_one": true})");
  CHECK(fight.log({"death", "trigger"}) == Lines{"y dies", "x triggers mourner", "x dies"});
  fight.set("/ruleset/buffs/mourner/triggers/0/actions", R"([{"action": "heal", "amount": 50}])");
  CHECK(fight.log({"death"}) == Lines{"y dies"});
}

TEST_CASE("a trigger can wait for the next pass, or for the end of the check") {
  Scenario fight = checked(kHurtAll);
  fight.enemy("x", {.hp = 1, .passives = {"bomb"}})
      .enemy("y", {.hp = 12})
      .enemy("z", {.passives = {"last", "patient"}});

  CHECK(fight.log({"death", "trigger"}) ==
        Lines{"x dies", "x triggers bomb", "z triggers patient", "y dies", "z triggers last"});
  fight.set("/ruleset/battle/death_check", "null");
  CHECK(fight.log({"death", "trigger"}) ==
        Lines{"x dies", "x triggers bomb", "y dies", "z triggers patient", "z triggers last"});
}

TEST_CASE("what a late trigger does is checked too, before the battle can end") {
  Scenario fight = checked(kHurtAll);
  fight.set("/ruleset/buffs/last/triggers/0/actions", R"([{"action": "damage", "to": "self", "amount": 100}])");

  CHECK(fight.set("/party/units/0/passives", R"(["last"])").enemy("x", {.hp = 1}).ending() ==
        "draw by defeat in round 1");
}

TEST_CASE("neither a new form, a flight nor a cut chain saves a unit at 0 HP") {
  for (const std::string escape : {R"({"action": "transform", "template": "frog"})", R"({"action": "flee"})"}) {
    Scenario fight = checked(R"([{"action": "damage", "amount": 10}, )" + escape + "]");
    CHECK(fight.enemy("x", {.hp = 4}).enemy("y").log({"death"}) == Lines{"x dies"});
  }
  Scenario fight = checked(R"([{"action": "damage", "amount": 10}])");
  fight.set("/ruleset/battle/max_chain", "0").enemy("x", {.hp = 4, .passives = {"counter"}});
  CHECK(fight.log({"chain_cut", "death"}) == Lines{"chain cut", "x dies"});
}

TEST_CASE("a revived unit starts with no overkill") {
  Scenario fight = checked(R"([{"action": "damage", "amount": 50}])");
  fight.set("/ruleset/buffs/phoenix/triggers", R"([{"on": "death", "target": "self", "actions": [
    {"action": "revive", "amount": 5}, {"action": "heal", "amount": 5}]}])");

  CHECK(fight.enemy("x", {.hp = 4, .passives = {"phoenix"}}).at_end("x", "hp") == "10");
}

TEST_CASE("a trigger can't both wait and hurry, or wait while dying") {
  CHECK(checked("[]").enemy("x").set("/ruleset/buffs/last/triggers/0/immediate", "true").refusal() ==
        Mentions{"either 'after' or 'immediate'"});
  CHECK(checked("[]").enemy("x").set("/ruleset/buffs/bomb/triggers/0/after", R"("death_pass")").refusal() ==
        Mentions{"/bomb/triggers/0/after", "dying"});
}

}  // namespace
}  // namespace riposte::test
