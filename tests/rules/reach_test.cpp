#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kReachRules = R"({
  "states": {"taunt": {"draws": true}, "provoked": {"fixates": true}, "aloof": {"untargetable": true}},
  "skills": {"act": {"actions": [{"action": "damage", "amount": 10}]}},
  "buffs": {"taunt": {"states": ["taunt"]}, "provoked": {"states": ["provoked"]}, "aloof": {"states": ["aloof"]},
            "ward": {"shield": 50}}})";

Scenario reaching(const Fighter& x, const Fighter& y = {}) {
  return Scenario{kReachRules}.party("a", {.skills = {"act"}}).enemy("x", x).enemy("y", y);
}

TEST_CASE("damage can pass shields, and leaves them whole") {
  Scenario fight = reaching({.buffs = {"ward"}});
  fight.set("/ruleset/skills/act/actions/0/ignores_shields", "true");

  CHECK(fight.fields("damage", {"amount", "absorbed"}) == Lines{"10 0"});
  CHECK(fight.at_end("x", "buffs/0/shield") == "50");
}

TEST_CASE("a skill, or one selector, ignores the states that it names") {
  Scenario fight = reaching({}, {.buffs = {"taunt"}});
  fight.set("/ruleset/skills/act/actions", R"([{"action": "damage", "amount": 1},
    {"action": "damage", "amount": 1, "to": {"from": "enemies", "count": 1}},
    {"action": "damage", "amount": 1, "to": {"from": "enemies", "count": 1, "ignores": ["taunt"]}}])");

  CHECK(fight.damage("target") == Lines{"y", "y", "x"});
  CHECK(fight.set("/ruleset/skills/act/ignores", R"(["provoked"])").damage("target") == Lines{"y", "y", "x"});
  CHECK(fight.set("/ruleset/skills/act/ignores", R"(["taunt"])").damage("target") == Lines{"x", "x", "x"});
}

TEST_CASE("a skill can ignore a taunt that lies on its own caster") {
  Scenario fight = reaching({}, {.speed = 20, .skills = {"jeer"}});
  fight.set("/ruleset/skills/jeer/actions", R"([{"action": "add_buff", "buff": "provoked"}])");

  CHECK(fight.damage("target") == Lines{"y"});
  CHECK(fight.set("/ruleset/skills/act/ignores", R"(["provoked"])").damage("target") == Lines{"x"});
}

TEST_CASE("no pool finds an untargetable unit, even the last, unless it ignores that state") {
  Scenario fight = reaching({.buffs = {"aloof"}});
  CHECK(fight.damage("target") == Lines{"y"});
  CHECK(fight.set("/ruleset/skills/act/target", R"("all")").damage("target") == Lines{"a", "y"});

  fight = reaching({.buffs = {"aloof"}}, {.hp = 0});
  CHECK(fight.damage().empty());
  CHECK(fight.ending() == "draw by round_limit in round 1");
  CHECK(fight.set("/ruleset/skills/act/ignores", R"(["aloof"])").damage("target") == Lines{"x"});
}

TEST_CASE("an untargetable unit acts and finds itself, and no counter can be cast on it") {
  Scenario fight = reaching({.passives = {"counter"}}, {.hp = 0});
  fight.set("/party/units/0/buffs", R"(["aloof"])").set("/ruleset/skills/act/target", R"("all")");

  CHECK(fight.log({"damage", "fizzle"}) == Lines{"a loses 10", "x loses 10", "x fizzles hit: no_target"});
}

TEST_CASE("areas and straight projectiles pass an untargetable unit by") {
  Scenario fight = reaching({.buffs = {"aloof"}});
  fight.set("/encounter/grid", R"(["PEE"])").set("/ruleset/skills/act/area", R"({"shape": "circle", "size": 2})");
  CHECK(fight.damage("target") == Lines{"y"});

  fight.set("/ruleset/skills/act", R"({"actions": [{"action": "projectile", "flight": "straight",
                                                    "then": [{"action": "damage", "amount": 1}]}]})");
  CHECK(fight.damage("target") == Lines{"y"});
}

TEST_CASE("a pool of the living and the dead lets one skill heal or revive") {
  Scenario fight{R"j({"skills": {"mend": {"target": {"from": "allies", "with_dead": true, "count": "all"}, "actions": [
    {"action": "heal", "amount": "count(team.with_dead)"}, {"action": "revive", "amount": 9}]}}})j"};
  fight.party("a", {.skills = {"mend"}}).party("dead", {.hp = 0}).party("hurt", {.hp = 5});
  fight.set("/ruleset/battle/replace", R"("never")").party("reserve", {.more = R"({"bench": true})"}).enemy("x");

  CHECK(fight.fields("cast", {"targets"}) == Lines{R"(["dead","hurt"])"});
  CHECK(fight.log({"heal", "revive"}) == Lines{"hurt heals 3", "dead revives with 9"});
  CHECK(fight.set("/ruleset/skills/mend/target/dead", "true").refusal() == Mentions{"give only one of 'dead'"});
}

}  // namespace
}  // namespace riposte::test
