#include <fmt/format.h>

#include "tests/support/examples.hpp"

namespace riposte::test {
namespace {

/// `a` casts a skill with these actions on `b`.
Scenario running(std::string_view lists, std::string_view actions) {
  Scenario fight;
  fight.set("/ruleset/action_lists", lists).set("/ruleset/skills/s/actions", actions);
  return fight.party("a", {.skills = {"s"}}).enemy("b", {.hp = 80});
}

constexpr std::string_view kAfflict = R"j({"afflict": {"parameters": ["power", "status"], "actions": [
  {"action": "damage", "amount": "power * 2 + has_buff(target, '$status')", "tags": ["$status"]},
  {"action": "add_buff", "buff": "$status"}]}})j";

TEST_CASE("an action list plays as if it were written out, with formulas and ids for arguments") {
  const Scenario shared = running(kAfflict, R"([
    {"action": "run", "list": "afflict", "arguments": {"power": "target.hp / 10 + 1", "status": "mark"}},
    {"action": "run", "list": "afflict", "arguments": {"power": 3, "status": "mark"}}])");
  const Scenario written = running("{}", R"([{"action": "damage", "amount": 18}, {"action": "add_buff", "buff": "mark"},
    {"action": "damage", "amount": 7}, {"action": "add_buff", "buff": "mark"}])");

  CHECK(shared.damage() == Lines{"18", "7"});
  CHECK(shared.result().at("digest").text() == written.result().at("digest").text());
}

TEST_CASE("a list can run another and pass its arguments on") {
  Scenario fight =
      running(kAfflict, R"([{"action": "run", "list": "twice", "arguments": {"power": 2, "what": "stun"}}])");
  fight.set("/ruleset/action_lists/twice", R"({"parameters": ["power", "what"], "actions": [
    {"action": "run", "list": "afflict", "arguments": {"power": "power + 1", "status": "$what"}},
    {"action": "run", "list": "afflict", "arguments": {"power": "$power", "status": "mark"}}]})");

  CHECK(fight.damage() == Lines{"6", "4"});
  CHECK(fight.fields("buff_added", {"buff"}) == Lines{"stun", "mark"});
}

TEST_CASE("an argument means the names around its run action, which the list itself can't see") {
  constexpr std::string_view kActions = R"([{"action": "let", "values": {"x": 5},
    "then": [{"action": "run", "list": "l", "arguments": {"n": "x"}}]}])";
  Scenario fight = running(R"({"l": {"parameters": ["n"], "actions": [
    {"action": "let", "values": {"x": 20}, "then": [{"action": "damage", "amount": "x + n"}]}]}})",
                           kActions);
  CHECK(fight.damage() == Lines{"25"});

  fight.set("/ruleset/action_lists/l/actions", R"([{"action": "damage", "amount": "x"}])");
  CHECK(fight.refusal() == Mentions{"/ruleset/action_lists/l/actions/0/amount", "'x'"});
  // The value is gone by the time that a projectile lands.
  fight.set("/ruleset/action_lists/l/actions",
            R"([{"action": "projectile", "then": [{"action": "damage", "amount": "n"}]}])");
  CHECK(fight.refusal() ==
        Mentions{"/ruleset/skills/s/actions/0/then/0: in /action_lists/l/actions/0/then/0/amount", "'x'"});
}

TEST_CASE("in a trigger a list reads the event and the buff, and runs for each unit in its to") {
  Scenario fight{R"({
    "action_lists": {"reflect": {"actions": [{"action": "damage", "amount": "event.amount * buff.share"}]}},
    "buffs": {"thorns": {"values": {"share": 0.5}, "triggers": [{"on": "damage", "target": "self",
      "actions": [{"action": "run", "list": "reflect", "to": "enemies", "if": "target.hp > 50"}]}]}}})"};
  fight.party("a", {.skills = {"hit"}}).party("c", {.hp = 50}).party("d").enemy("b", {.passives = {"thorns"}});
  CHECK(fight.fields("damage", {"source", "target", "amount"}) == Lines{"a b 10", "b a 5", "b d 5"});

  fight.set("/ruleset/skills/s/actions", R"([{"action": "run", "list": "reflect"}])");
  CHECK(fight.refusal() ==
        Mentions{"/ruleset/skills/s/actions/0: in /action_lists/reflect/actions/0/amount: 'event' has no meaning"});
}

TEST_CASE("arguments must be those of the list, and a wrong one is reported where it is given") {
  const auto refusal_with = [](std::string_view arguments) {
    return running(kAfflict, fmt::format(R"([{{"action": "run", "list": "afflict", "arguments": {}}}])", arguments))
        .refusal();
  };
  CHECK(refusal_with(R"({"powr": 1, "status": "mark"})") ==
        Mentions{"/actions/0/arguments/powr: unknown parameter 'powr'; did you mean 'power'?",
                 "needs the argument 'power'"});
  CHECK(refusal_with(R"({"power": 1, "status": "marc"})") ==
        Mentions{"/actions/0/arguments/status: unknown buff 'marc'"});
  CHECK(refusal_with(R"({"power": "1 +", "status": "mark"})") ==
        Mentions{"/skills/s/actions/0: ", "in the argument 'power'"});
  CHECK(refusal_with(R"({"power": [1], "status": "mark"})") ==
        Mentions{"/arguments/power: must be a formula or an id"});
}

TEST_CASE("a list that nothing runs is still checked, and is pointed out") {
  CHECK(running(R"({"l": {"parameters": ["p"], "actions": [{"action": "add_buff", "buff": "$q", "if": "$p"},
    {"action": "heal", "amount": "$p + self.sped"}]}})",
                "[]")
            .refusal() ==
        Mentions{"/l/actions/0/buff: unknown parameter 'q'", "/l/actions/1/amount", "by its name alone"});
  CHECK(warned_at(Json::parse(R"({"format": 1, "constants": {"c": 1},
    "action_lists": {"l": {"actions": [{"action": "heal", "amount": "c"}]}}})")) == Lines{"/action_lists/l"});
}

TEST_CASE("lists that run each other in a ring, too deep or too often are refused") {
  const auto run = [](int list) { return fmt::format(R"({{"action": "run", "list": "l{}"}})", list); };
  const auto tower = [&](int height, int width, const std::string& bottom) {
    std::string lists = R"({"l0": {"actions": [)" + bottom + "]}";
    for (int i = 1; i <= height; ++i)
      lists += fmt::format(R"(, "l{}": {{"actions": [{}{}]}})", i, repeated(run(i - 1) + ", ", width - 1), run(i - 1));
    return running(lists + "}", "[" + run(height) + "]").refusal();
  };
  const std::string heal = R"({"action": "heal", "amount": 1})";
  CHECK(tower(2, 1, run(2)) == Mentions{"run each other in a ring: 'l0' -> 'l2' -> 'l1' -> 'l0'"});
  CHECK(tower(30, 1, heal).empty());
  CHECK(tower(31, 1, heal) == Mentions{"nested too deep"});
  CHECK(tower(2'000, 1, heal) == Mentions{"nested too deep"});
  CHECK(tower(25, 10, heal) == Mentions{"/ruleset/skills/s: too large"});
}

TEST_CASE("a skill can't cast itself through a list") {
  CHECK(running(R"({"l": {"parameters": ["what"], "actions": [{"action": "cast", "skill": "$what"}]}})",
                R"([{"action": "run", "list": "l", "arguments": {"what": "s"}}])")
            .refusal() == Mentions{"in a ring: 's' -> 's'"});
}

TEST_CASE("repeat runs its actions in passes, with targets picked anew") {
  Scenario fight = running("{}", R"([{"action": "repeat", "times": "1 + 2", "actions": [
    {"action": "damage", "amount": 15, "to": {"from": "enemies", "highest": "target.hp"}}, {"action": "heal", "amount": 1}]}])");
  fight.enemy("c", {.hp = 70});
  CHECK(fight.damage("target") == Lines{"b", "c", "b"});
  CHECK(fight.fields("heal", {"target"}) == Lines{"b", "b", "b"});
}

TEST_CASE("repeat works out its times once, checks its if before each pass, and sticks at the limit") {
  const auto hits = [](std::string_view keys) {
    return running(
        "{}", fmt::format(R"([{{"action": "repeat", {}, "actions": [{{"action": "damage", "to": "self", "amount": 0.1}},
      {{"action": "damage", "amount": 1}}]}}])",
                          keys));
  };
  CHECK(hits(R"j("times": "sum(enemies, each.hp) / 20")j").at_end("b", "hp") == "76");
  CHECK(hits(R"j("times": 9, "if": "sum(enemies, each.hp) > 77")j").at_end("b", "hp") == "77");
  CHECK(hits(R"("times": 0)").damage().empty());
  CHECK(hits(R"("times": 5000)").fields("warning", {"reason"}) == Lines{"hit_limit"});
}

TEST_CASE("a repeat stops when an immediate reaction kills its caster") {
  Scenario fight = running(
      "{}", R"([{"action": "repeat", "times": 5, "actions": [{"action": "damage", "to": "enemies", "amount": 1}]}])");
  fight.set("/ruleset/buffs/spikes/triggers", R"([{"on": "damage", "target": "self", "immediate": true,
    "actions": [{"action": "damage", "to": "event.source", "amount": 60}]}])");
  fight.enemy("c", {.passives = {"spikes"}});
  CHECK(fight.damage("target") == Lines{"b", "c", "a", "b", "c", "a"});
}

}  // namespace
}  // namespace riposte::test
