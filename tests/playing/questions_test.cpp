#include "tests/playing/library.hpp"
#include "tests/support/examples.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kChoiceRules = R"({
  "battle": {"max_rounds": 2},
  "resources": {"mp": {"max": 10, "start": 0}},
  "skills": {
    "bash": {"cooldown": 2, "actions": [{"action": "damage", "amount": 20}]},
    "bolt": {"cost": {"mp": 5}, "actions": [{"action": "damage", "amount": 30}]},
    "potion": {"target": "self", "charges": 1, "actions": [{"action": "heal", "amount": 5}]},
    "rage": {"if": "self.hp < 10", "actions": [{"action": "damage", "amount": 50}]},
    "raise": {"target": {"from": "allies", "dead": true, "count": 1}, "actions": [{"action": "revive", "amount": 5}]},
    "cleave": {"target": {"from": "enemies", "count": 2}, "actions": [{"action": "damage", "amount": 3}]},
    "swap": {"target": {"from": "allies", "bench": true, "count": 1}, "actions": [{"action": "switch"}]},
    "nova": {"cut_in": true, "charges": 1, "actions": [{"action": "damage", "amount": 7}]}}})";

Scenario against_three(const Fighter& hero) {
  return Scenario{kChoiceRules}.party("hero", hero).enemy("x").enemy("y").enemy("z");
}

Embedded as_party(const Scenario& fight) { return Embedded{commanded(fight.request(), {"party"})}; }

TEST_CASE("each skill is listed with its targets, or why it can't be used") {
  const Embedded battle = as_party(against_three({.skills = {"bash", "bolt", "potion", "rage", "raise"}}));
  CHECK(battle.questions() == Lines{"1 hero act"});
  CHECK(battle.choices() == Lines{"bash: x y z", "bolt: cost", "potion: hero", "rage: condition", "raise: no_target"});
  battle.play(R"({"turn": 1, "unit": "hero", "skill": "bash", "targets": ["y"]})");
  CHECK(battle.log({"damage"}) == Lines{"y loses 20"});
  CHECK(battle.questions() == Lines{"2 hero act"});
  CHECK(battle.choices().front() == "bash: cooldown");
}

TEST_CASE("an item runs out, and silence leaves the basic skill") {
  const Embedded drinker = as_party(against_three({.skills = {"potion", "hit"}}));
  drinker.play(R"({"turn": 1, "unit": "hero", "skill": "potion"})");
  CHECK(drinker.choices() == Lines{"potion: charges", "hit: x y z"});
  CHECK(as_party(against_three({.skills = {"bash", "hit"}, .buffs = {"silence"}})).choices() ==
        Lines{"bash: silenced", "hit: x y z"});
}

TEST_CASE("a unit that is stunned or has no usable skill is not asked") {
  CHECK_FALSE(as_party(against_three({.skills = {"bolt"}})).waiting());
  CHECK_FALSE(as_party(against_three({.skills = {"hit"}, .buffs = {"stun"}})).waiting());
}

TEST_CASE("a command names up to the skill's count of targets, in its own order") {
  const Embedded battle = as_party(against_three({.skills = {"cleave"}}));
  const auto aim = [&](int turn, const std::string& targets) {
    return battle
        .command(R"({"unit": "hero", "skill": "cleave", "turn": )" + std::to_string(turn) + R"(, "targets": )" +
                 targets + "}")
        .reason();
  };
  CHECK(aim(1, R"(["x", "y", "z"])") == "too_many_targets");
  CHECK(aim(1, R"(["x", "x"])") == "illegal_target");
  CHECK(aim(1, R"(["hero"])") == "illegal_target");
  CHECK(aim(1, R"(["z", "x"])") == "ok");
  CHECK(aim(2, R"(["y"])") == "ok");
  CHECK(battle.log({"damage"}) == Lines{"z loses 3", "x loses 3", "y loses 3"});
}

TEST_CASE("a command for another turn is stale, and one for another unit or skill is illegal") {
  const Embedded battle = as_party(against_three({.skills = {"hit"}}));
  CHECK(battle.command(R"({"turn": 2, "unit": "hero", "skill": "hit"})").status == RIPOSTE_STALE);
  CHECK(battle.command(R"({"turn": 1, "unit": "x", "skill": "hit"})").reason() == "wrong_unit");
  CHECK(battle.command(R"({"turn": 1, "unit": "hero", "skill": "bash"})").reason() == "unknown_skill");
  CHECK(battle.command(R"({"turn": 1, "unit": "hero"})").reason() == "unknown_skill");
  battle.play(R"({"turn": 1, "unit": "hero", "skill": "hit"})");
  CHECK(battle.command(R"({"turn": 1, "unit": "hero", "skill": "hit"})").reason() == "stale_turn");
  battle.play_out();
  CHECK(battle.command(R"({"side": "party", "surrender": true})").reason() == "battle_over");
}

TEST_CASE("both sides declare in any order, and neither choice shows until both are in") {
  Scenario fight{kChoiceRules};
  fight.set("/ruleset/battle/choices", R"("round_start")");
  fight.party("a", {.skills = {"hit", "bash"}}).enemy("b", {.skills = {"hit", "bash"}}).enemy("c");
  const Embedded battle{commanded(fight.request(), {"party", "enemy"})};
  CHECK(battle.questions() == Lines{"1 a declare", "2 b declare"});
  const std::string before = battle.events() + battle.result();
  battle.play(R"({"turn": 2, "unit": "b", "skill": "bash"})");
  CHECK(battle.events() + battle.result() == before);
  CHECK(battle.questions() == Lines{"1 a declare"});
  CHECK(battle.command(R"({"turn": 2, "unit": "b", "skill": "hit"})").status == RIPOSTE_STALE);
  battle.play(R"({"turn": 1, "unit": "a", "skill": "hit", "targets": ["c"]})");
  CHECK(battle.log({"damage"}) == Lines{"c loses 10", "a loses 20"});
}

TEST_CASE("a declared skill whose target has died picks another") {
  Scenario fight{kChoiceRules};
  fight.set("/ruleset/battle/choices", R"("round_start")");
  fight.party("a", {.skills = {"hit"}}).party("b", {.skills = {"bash"}}).enemy("x").enemy("y", {.hp = 10});
  const Embedded battle = as_party(fight);
  battle.play(R"({"turn": 1, "unit": "a", "skill": "hit", "targets": ["y"]})");
  battle.play(R"({"turn": 2, "unit": "b", "skill": "bash", "targets": ["y"]})");
  CHECK(battle.log({"damage"}) == Lines{"y loses 10", "x loses 20"});
}

TEST_CASE("a cut-in may pass, and is offered again after the next turn") {
  const Embedded battle = as_party(against_three({.skills = {"nova", "hit"}}));
  CHECK(battle.questions() == Lines{"1 hero cut_in"});
  CHECK(battle.choices() == Lines{"nova: x y z", "-:"});
  battle.play(R"({"turn": 1, "unit": "hero", "skill": null})");
  CHECK(battle.choices() == Lines{"hit: x y z"});
  battle.play(R"({"turn": 2, "unit": "hero", "skill": "hit"})");
  CHECK(battle.questions() == Lines{"3 hero cut_in"});
  battle.play(R"({"turn": 3, "unit": "hero", "skill": "nova", "targets": ["z"]})");
  CHECK(battle.log({"damage"}) == Lines{"x loses 10", "z loses 7"});
  CHECK(battle.questions() == Lines{"4 hero act"});
}

TEST_CASE("the player picks who replaces the fallen, and no reserve is given out twice") {
  const Fighter reserve{.more = R"({"bench": true})"};
  Scenario fight{kChoiceRules};
  fight.rounds(1).party("a", {.hp = 1}).party("b", {.hp = 1}).party("c", reserve).party("d", reserve);
  const Embedded battle = as_party(fight.party("e", reserve).enemy("x", {.skills = {"cleave"}}));
  CHECK(battle.questions() == Lines{"1 a replace", "2 b replace"});
  CHECK(battle.choices() == Lines{"-: c d e"});
  battle.play(R"({"turn": 2, "unit": "b", "targets": ["c"]})");
  CHECK(battle.command(R"({"turn": 1, "unit": "a", "targets": ["c"]})").reason() == "illegal_target");
  battle.play(R"({"turn": 1, "unit": "a"})");
  CHECK(battle.log({"enter"}) == Lines{"d enters", "c enters"});
}

TEST_CASE("the player picks whom to switch with") {
  const Fighter reserve{.more = R"({"bench": true})"};
  const Embedded battle = as_party(against_three({.skills = {"swap"}}).party("b", reserve).party("c", reserve));
  CHECK(battle.choices() == Lines{"swap: b c"});
  battle.play(R"({"turn": 1, "unit": "hero", "skill": "swap", "targets": ["c"]})");
  CHECK(battle.log({"enter"}) == Lines{"c enters"});
}

TEST_CASE("a side that hands over is asked no more, and the other still is") {
  Scenario fight{kChoiceRules};
  fight.party("a", {.skills = {"hit"}}).enemy("b", {.skills = {"hit"}});
  const Embedded battle{commanded(fight.request(), {"party", "enemy"})};
  battle.play(R"({"side": "party", "auto": true})");
  CHECK(battle.questions() == Lines{"2 b act"});
  CHECK(battle.command(R"({"side": "party", "surrender": true})").reason() == "not_commanded");
  battle.play(R"({"side": "enemy", "auto": true})");
  CHECK(battle.digest() == fight.result().at("digest").text());
}

TEST_CASE("a side may surrender while the other is asked") {
  Scenario fight{kChoiceRules};
  fight.party("a", {.skills = {"hit"}}).enemy("b", {.skills = {"hit"}});
  const Embedded battle{commanded(fight.request(), {"party", "enemy"})};
  battle.play(R"({"side": "enemy", "surrender": true})");
  const Json result = Json::parse(battle.result());
  CHECK(text_at(result, "outcome") + " by " + text_at(result, "reason") == "party by surrender");
  CHECK(battle.options() == "[]");
}

TEST_CASE("the first usable skill with no targets, every time, gives the digest of auto-play") {
  const Json request = example_battle("starter");
  const Embedded battle{commanded(request, {"party", "enemy"})};
  battle.play_out();
  CHECK(battle.claim().at("commands").children().size() > 10);
  CHECK(battle.digest() == play(request, whole_at(request, "seed")).at("digest").text());
}

}  // namespace
}  // namespace riposte::test
