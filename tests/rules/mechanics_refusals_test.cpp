#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

std::string rules_refusal(std::string_view rules) { return Scenario{rules}.party("a").enemy("b").refusal(); }

std::string action_refusal(std::string_view action) {
  return rules_refusal(R"({"variables": {"rage": {}}, "skills": {"s": {"actions": [)" + std::string(action) + "]}}}");
}

TEST_CASE("an action that names nothing, or says too little or too much, is refused at its place") {
  CHECK(action_refusal(R"({"action": "summon", "template": "imp"})") == Mentions{"/actions/0/template", "imp"});
  CHECK(action_refusal(R"({"action": "grant_skill", "skill": "hti"})") == Mentions{"/actions/0/skill", "hti"});
  CHECK(action_refusal(R"({"action": "set_variable", "variable": "rage"})") ==
        Mentions{"/actions/0", "'amount' or 'add'"});
  CHECK(action_refusal(R"({"action": "copy_buff", "buff": "mark"})") == Mentions{"/actions/0", "onto"});
  CHECK(action_refusal(R"({"action": "change_buff", "buff": "mark"})") == Mentions{"/actions/0", "stacks"});
  CHECK(action_refusal(R"({"action": "add_buff", "buff": "mark", "values": {"power": 1}})") ==
        Mentions{"/actions/0/values", "power"});
}

TEST_CASE("the value of a let can't be read outside it") {
  CHECK(
      action_refusal(R"({"action": "let", "values": {"roll": 1}, "then": []}, {"action": "heal", "amount": "roll"})") ==
      Mentions{"/actions/1/amount", "roll"});
}

TEST_CASE("named formulas can't use each other in a ring, nor bring dice where they are refused") {
  CHECK(rules_refusal(R"({"formulas": {"ping": "pong", "pong": "ping"}, "skills": {"s": {"if": "ping"}}})") ==
        Mentions{"ping"});
  CHECK(rules_refusal(R"j({"formulas": {"d6": "random(1, 6)"}, "skills": {"s": {"priority": "d6"}}})j") ==
        Mentions{"/skills/s/priority"});
}

TEST_CASE("a table is looked up by as many keys as it has, and of their kind") {
  CHECK(rules_refusal(R"j({"tables": {"t": {"rows": {"1": 1, "fire": 2}}}, "skills": {"s": {"if": "t(1)"}}})j") ==
        Mentions{"/skills/s/if"});
  CHECK(rules_refusal(R"j({"tables": {"t": {"rows": [1]}}, "skills": {"s": {"if": "t(1, 2)"}}})j") ==
        Mentions{"/skills/s/if"});
}

TEST_CASE("sums don't nest") {
  CHECK(rules_refusal(R"j({"skills": {"s": {"if": "sum(team, count(enemies))"}}})j") == Mentions{"/skills/s/if"});
}

TEST_CASE("a cast can't be redirected, and a state must be declared") {
  CHECK(
      rules_refusal(R"({"buffs": {"x": {"triggers": [{"before": "cast", "source": "self", "redirect": "self"}]}}})") ==
      Mentions{"/triggers/0/redirect"});
  CHECK(rules_refusal(R"({"buffs": {"x": {"states": ["asleep"]}}})") == Mentions{"/buffs/x/states/0", "asleep"});
}

TEST_CASE("a side's buff must cover a side") {
  CHECK(Scenario{}.party("a").enemy("b").set("/party/buffs", R"(["mark"])").refusal() ==
        Mentions{"/party/buffs/0", "covers"});
}

}  // namespace
}  // namespace riposte::test
