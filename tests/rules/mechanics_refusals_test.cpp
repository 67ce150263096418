#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

std::string refusal_of(std::string_view rules) { return Scenario{rules}.party("a").enemy("b").refusal(); }

std::string refusal_of_action(std::string_view action) {
  return refusal_of(R"({"variables": {"rage": {}}, "skills": {"s": {"actions": [)" + std::string(action) + "]}}}");
}

TEST_CASE("an action that names nothing, or says too little or too much, is refused at its place") {
  CHECK(refusal_of_action(R"({"action": "summon", "template": "imp"})") == Mentions{"/actions/0/template", "imp"});
  CHECK(refusal_of_action(R"({"action": "grant_skill", "skill": "hti"})") == Mentions{"/actions/0/skill", "hti"});
  CHECK(refusal_of_action(R"({"action": "set_variable", "variable": "rage"})") ==
        Mentions{"/actions/0", "'amount' or 'add'"});
  CHECK(refusal_of_action(R"({"action": "copy_buff", "buff": "mark"})") == Mentions{"/actions/0", "onto"});
  CHECK(refusal_of_action(R"({"action": "change_buff", "buff": "mark"})") == Mentions{"/actions/0", "stacks"});
  CHECK(refusal_of_action(R"({"action": "add_buff", "buff": "mark", "values": {"power": 1}})") ==
        Mentions{"/actions/0/values", "power"});
}

TEST_CASE("the value of a let can't be read outside it") {
  CHECK(refusal_of_action(
            R"({"action": "let", "values": {"roll": 1}, "then": []}, {"action": "heal", "amount": "roll"})") ==
        Mentions{"/actions/1/amount", "roll"});
}

TEST_CASE("named formulas can't use each other in a ring, nor bring dice where they are refused") {
  CHECK(refusal_of(R"({"formulas": {"ping": "pong", "pong": "ping"}, "skills": {"s": {"if": "ping"}}})") ==
        Mentions{"ping"});
  CHECK(refusal_of(R"j({"formulas": {"d6": "random(1, 6)"}, "skills": {"s": {"priority": "d6"}}})j") ==
        Mentions{"/skills/s/priority"});
}

TEST_CASE("a table is looked up by as many keys as it has, and of their kind") {
  CHECK(refusal_of(R"j({"tables": {"t": {"rows": {"1": 1, "fire": 2}}}, "skills": {"s": {"if": "t(1)"}}})j") ==
        Mentions{"/skills/s/if"});
  CHECK(refusal_of(R"j({"tables": {"t": {"rows": [1]}}, "skills": {"s": {"if": "t(1, 2)"}}})j") ==
        Mentions{"/skills/s/if"});
}

TEST_CASE("sums don't nest") {
  CHECK(refusal_of(R"j({"skills": {"s": {"if": "sum(team, count(enemies))"}}})j") == Mentions{"/skills/s/if"});
}

TEST_CASE("a cast can't be redirected, and a state must be declared") {
  CHECK(refusal_of(R"({"buffs": {"x": {"triggers": [{"before": "cast", "source": "self", "redirect": "self"}]}}})") ==
        Mentions{"/triggers/0/redirect"});
  CHECK(refusal_of(R"({"buffs": {"x": {"states": ["asleep"]}}})") == Mentions{"/buffs/x/states/0", "asleep"});
}

TEST_CASE("a side's buff must cover a side") {
  CHECK(Scenario{}.party("a").enemy("b").set("/party/buffs", R"(["mark"])").refusal() ==
        Mentions{"/party/buffs/0", "covers"});
}

}  // namespace
}  // namespace riposte::test
