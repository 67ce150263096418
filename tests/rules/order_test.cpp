#include <set>

#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kOrderRules = R"j({
  "battle": {"order": {"mode": "sorted"}},
  "templates": {"imp": {"attributes": {"max_hp": 9, "speed": 50}}},
  "skills": {
    "slow": {"charges": 1, "actions": [{"action": "add_buff", "buff": "slowed"}]},
    "call": {"charges": 1, "target": "self", "actions": [{"action": "summon", "template": "imp"}]},
    "rush": {"priority": 1, "actions": [{"action": "damage", "amount": 1}]},
    "delay": {"actions": [{"action": "shift_turn", "amount": 1}]},
    "raise": {"target": {"from": "allies", "dead": true, "count": 1}, "actions": [{"action": "revive", "amount": 5}]}},
  "buffs": {"slowed": {"modifiers": [{"attribute": "speed", "add": -5}]}}})j";

Scenario ordered_with(std::string_view key, std::string_view json = "true") {
  return Scenario{kOrderRules}.set("/ruleset/battle/order/" + std::string(key), json);
}

Scenario three_by_dice() {
  return ordered_with("roll", R"j("random(0, 99)")j").party("a").party("b").enemy("x").rounds(30);
}

TEST_CASE("a roll is added to each unit's place, anew in each round") {
  const Lines orders = three_by_dice().fields("round_start", {"order"});
  CHECK(std::set<std::string>{orders.begin(), orders.end()}.size() == 6);

  for (const std::string& order :
       three_by_dice().set("/enemy/units/0/attributes/speed", "110").fields("round_start", {"order"}))
    CHECK(order.starts_with(R"(["x")"));
}

TEST_CASE("a preview gives the next round's order, dice and all, before the first turn") {
  const Scenario fight = three_by_dice().set("/ruleset/battle/order/preview", "true");
  const Lines orders = fight.fields("round_start", {"order"});
  const Lines previews = fight.fields("next_order", {"order"});

  REQUIRE(previews.size() == 30);
  CHECK(Lines{previews.begin(), previews.end() - 1} == Lines{orders.begin() + 1, orders.end()});
  CHECK(text_at(fight.result(), "events/2/type") == "next_order");
}

TEST_CASE("the preview is logged again when a speed, an arrival or a death changes it") {
  const auto previews = [](const std::string& skill) {
    return ordered_with("preview")
        .party("a", {.speed = 11, .skills = {skill}})
        .party("b", {.speed = 7})
        .enemy("x", {.hp = 1})
        .enemy("y", {.speed = 1})
        .fields("next_order", {"order"});
  };
  const std::string first = R"(["a","x","b","y"])";

  CHECK(previews("slow") == Lines{first, R"(["a","b","x","y"])"});
  CHECK(previews("call") == Lines{first, R"(["imp#1","a","x","b","y"])"});
  CHECK(previews("hit") == Lines{first, R"(["a","b","y"])"});
  CHECK(previews("delay") == Lines{first});
}

TEST_CASE("where choices are declared, the first round has a preview too") {
  const Scenario fight =
      three_by_dice().set("/ruleset/battle/order/preview", "true").set("/ruleset/battle/choices", R"("round_start")");

  CHECK(text_at(fight.result(), "events/1/type") == "next_order");
  CHECK(text_at(fight.result(), "events/1/order") == text_at(fight.result(), "events/2/order"));
}

Scenario raising(int priest_speed) {
  Scenario fight = ordered_with("with_fallen");
  return fight.party("priest", {.speed = priest_speed, .skills = {"raise"}})
      .party("fallen", {.hp = 0, .skills = {"hit"}})
      .enemy("x");
}

TEST_CASE("the fallen have a place, and take it if they are revived before it") {
  const std::string choices = GENERATE(R"("turn")", R"("round_start")");

  CHECK(raising(20).set("/ruleset/battle/choices", choices).damage("source") == Lines{"fallen"});
  CHECK(raising(5).set("/ruleset/battle/choices", choices).damage().empty());
  CHECK(raising(20)
            .set("/ruleset/battle/choices", choices)
            .set("/ruleset/battle/order/with_fallen", "false")
            .damage()
            .empty());
}

TEST_CASE("the fallen declare, with their priority, and a shift leaves them their place") {
  Scenario fight = raising(20).set("/ruleset/battle/choices", R"("round_start")");
  CHECK(fight.fields("declare", {"source", "skill"}) == Lines{"priest raise", "fallen hit"});
  CHECK(Scenario{fight}.party("trickster", {.speed = 30, .skills = {"delay"}}).enemy("y").damage("source") ==
        Lines{"fallen"});

  CHECK(fight.set("/party/units/1/skills", R"(["rush"])").fields("round_start", {"order"}) ==
        Lines{R"(["fallen","priest","x"])"});
  CHECK(fight.damage().empty());
}

TEST_CASE("these keys are for a sorted order, whose own formula still rolls no dice") {
  CHECK(three_by_dice().set("/ruleset/battle/order/mode", R"("gauge")").refusal() == Mentions{"/order/roll", "sorted"});
  CHECK(three_by_dice().set("/ruleset/battle/order/by", R"j("random(1, 2)")j").refusal() ==
        Mentions{"/order/by", "rolls dice"});
}

}  // namespace
}  // namespace riposte::test
