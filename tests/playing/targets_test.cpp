#include <fmt/format.h>

#include "resolver/api/verify.hpp"
#include "tests/playing/library.hpp"

// Which targets are a player's to name, and what becomes of those that were named a while before the act.
namespace riposte::test {
namespace {

constexpr std::string_view kTargetRules = R"({"skills": {
  "boomerang": {"target": {"from": "enemies", "random": true}, "actions": [{"action": "damage", "amount": 5}]},
  "whirl": {"target": "enemies", "actions": [{"action": "damage", "amount": 5}]},
  "snipe": {"target": {"from": "enemies", "lowest": "target.hp"}, "actions": [{"action": "damage", "amount": 5}]},
  "rez": {"target": {"from": "allies", "count": 1}, "actions": [{"action": "revive", "amount": 50}]}}})";

Scenario hero_with(const std::string& skill) {
  Scenario fight{kTargetRules};
  fight.party("hero", {.skills = {skill}}).enemy("a").enemy("b").enemy("c", {.hp = 200});
  return fight.set("/party/control", R"("client")");
}

std::string naming(std::string_view skill, std::string_view targets, int turn = 1, std::string_view unit = "hero") {
  return fmt::format(R"({{"turn": {}, "unit": "{}", "skill": "{}", "targets": {}}})", turn, unit, skill, targets);
}

std::string first_option(const Embedded& battle) {
  const Json option = Json::parse(battle.options()).children().front().at("options").children().front();
  return text_at(option, "targets") + " " + text_at(option, "count") + " " + text_at(option, "cells");
}

TEST_CASE("under any revision, targets that the dice pick are neither offered nor taken") {
  const Embedded battle{hero_with("boomerang").engine(GENERATE(1, 2)).request()};

  CHECK(first_option(battle) == "[] 0 -");
  CHECK(battle.command(naming("boomerang", R"(["c"])")).reason() == "illegal_target");
  CHECK(battle.command(naming("boomerang", R"(["c"])")).fault() == Mentions{"/targets", "at random"});
  CHECK(battle.command(naming("boomerang", "[]")).reason() == "ok");
}

TEST_CASE("under any revision, a skill that hits all spares nobody, and keeps its order") {
  const Embedded battle{hero_with("whirl").engine(GENERATE(1, 2)).request()};

  CHECK(first_option(battle) == "[] 0 -");
  CHECK(battle.command(naming("whirl", R"(["a"])")).fault() == Mentions{"/targets", "hits all"});
  CHECK(battle.command(naming("whirl", R"(["c", "b", "a"])")).reason() == "illegal_target");
  battle.play(naming("whirl", GENERATE("[]", R"(["a", "b", "c"])")));
  CHECK(battle.log({"damage"}) == Lines{"a loses 5", "b loses 5", "c loses 5"});
}

TEST_CASE("a ranking is only how a unit picks by itself, and the one candidate of any skill may be named") {
  const Embedded ranked{hero_with("snipe").request()};
  ranked.play(naming("snipe", R"(["c"])"));
  CHECK(ranked.log({"damage"}) == Lines{"c loses 5"});

  Scenario fight = hero_with("boomerang").set("/ruleset/skills/boomerang/target/where", R"("target.hp > 100")");
  CHECK(Embedded{fight.request()}.command(naming("boomerang", R"(["c"])")).reason() == "ok");
}

TEST_CASE("a player aims an area, but not one that the dice aim") {
  Scenario fight = hero_with("whirl").set("/encounter/grid", R"(["PEEE"])");
  const Embedded blast{fight.set("/ruleset/skills/whirl/area", R"({"shape": "circle", "size": 1})").request()};
  blast.play(naming("whirl", R"(["c"])"));
  CHECK(blast.log({"damage"}) == Lines{"b loses 5", "c loses 5"});

  fight = hero_with("boomerang").set("/encounter/grid", R"(["PEEE"])").set("/ruleset/skills/boomerang/range", "9");
  const Embedded stray{fight.set("/ruleset/skills/boomerang/aim", R"("cell")").request()};
  CHECK(first_option(stray) == "[] 0 -");
  CHECK(stray.command(R"({"turn": 1, "unit": "hero", "skill": "boomerang", "cell": [3, 0]})").reason() ==
        "illegal_cell");
}

TEST_CASE("such a command replays if the first revision recorded it, and is never a true claim",
          "[replays_any_targets]") {
  Scenario fight = hero_with("whirl").set("/commands", "[" + naming("whirl", R"(["b"])") + "]");
  CHECK(fight.damage("target") == Lines{"b"});
  Embedded saved{fight.request()};
  saved.reload();
  CHECK(saved.log({"damage"}) == Lines{"b loses 5"});
  const Request request = read_request(fight.request());
  CHECK(reenact(request, 1).fates.empty());

  const Claim claim{.commands = request.commands.value(), .outcome = "draw", .digest = saved.digest()};
  CHECK(verify(request, 1, claim).first_difference == Mentions{"illegal_command", "illegal_target"});
  CHECK_THROWS_AS(fight.engine(2).result(), InvalidInput);
}

/// The battle after these declarations.
Scenario declared(Scenario fight, const std::string& commands) {
  return fight.engine(2).set("/ruleset/battle/choices", R"("round_start")").set("/commands", "[" + commands + "]");
}

TEST_CASE("a declared skill whose target is lost picks anew, unless it says to fizzle",
          "[declarations_always_retarget]") {
  Scenario fight = hero_with("snipe").party("fast", {.speed = 20, .skills = {"hit"}}).set("/enemy/units/1/hp", "5");
  fight = declared(fight, naming("snipe", R"(["b"])") + "," + naming("hit", R"(["b"])", 2, "fast"));
  CHECK(fight.damage("target") == Lines{"b", "a"});
  CHECK(fight.set("/ruleset/skills/snipe/lost_target", R"("retarget")").damage("target") == Lines{"b", "a"});

  fight.set("/ruleset/skills/snipe/lost_target", R"("fizzle")");
  CHECK(fight.log({"damage", "fizzle"}) == Lines{"b loses 5", "hero fizzles snipe: no_target"});
  CHECK(fight.engine(1).damage("target") == Lines{"b", "a"});
}

TEST_CASE("a declared revival lands on its target, who has died since", "[loses_fallen_targets]") {
  Scenario fight = hero_with("rez");
  if (GENERATE(true, false)) fight.party("tank");
  fight.party("weak", {.hp = 5}).enemy("sniper", {.speed = 20, .skills = {"snipe"}});
  fight = declared(fight, naming("rez", R"(["weak"])"));

  CHECK(fight.log({"death", "revive"}) == Lines{"weak dies", "weak revives with 50"});
  CHECK(fight.engine(1).log({"death", "revive"}) == Lines{"weak dies"});
}

TEST_CASE("naming all at the declaration spares nobody who comes later") {
  Scenario fight = hero_with("whirl").enemy("caller", {.speed = 20, .skills = {"call"}});
  fight.set("/ruleset/templates/imp", R"({"attributes": {"max_hp": 9}})");
  fight.set("/ruleset/skills/call/actions", R"([{"action": "summon", "template": "imp"}])");

  CHECK(declared(fight, naming("whirl", R"(["a", "b", "c", "caller"])")).damage("target").back() == "imp#1");

  fight.set("/ruleset/battle/choices", R"("round_start")");
  Embedded battle{fight.engine(GENERATE(1, 2)).request()};
  battle.play(naming("whirl", R"(["a", "b", "c", "caller"])"));
  CHECK(battle.log({"damage"}).back() == "imp#1 loses 5");
  battle.reload();
  CHECK(battle.log({"damage"}).back() == "imp#1 loses 5");
}

}  // namespace
}  // namespace riposte::test
