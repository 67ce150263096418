#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kBuffData = R"j({
  "tables": {"weakness": {"rows": {"wet": 2, "cold": 3}, "default": 1}},
  "formulas": {"is_dot": {"parameters": ["b"], "formula": "has_tag(b, 'dot') && b.stacks > 0"}, "tick": "each.power * each.stacks"},
  "buffs": {
    "burn": {"tags": ["dot"], "reapply": "stack", "values": {"power": 7}, "duration": {"turns": 4}},
    "shock": {"tags": ["dot"], "values": {"chain": 1, "power": 5}, "duration": {"rounds": 6, "uses": 2}},
    "ward": {"shield": 9},
    "soaked": {"gives_tags": ["wet", "cold"]}}})j";

/// What a formula gives for `a`, who has just burnt `b` twice. `b` started with a shock and a passive ward.
std::string read_of_buffs(std::string_view formula) {
  Scenario fight = damage_by(formula, kBuffData);
  fight.set("/ruleset/skills/prepare", R"({"actions": [{"action": "add_buff", "buff": "burn", "stacks": 2},
                                                       {"action": "cast", "skill": "probe"}]})");
  fight.set("/party/units/0/skills", R"(["prepare"])").set("/enemy/units/0/buffs", R"(["shock"])");
  fight.set("/enemy/units/0/passives", R"(["ward"])").enemy("c");
  return fight.refusal().empty() ? fight.damage("breakdown/0/amount").at(0) : fight.refusal();
}

TEST_CASE("formulas count a unit's buffs by id, tag and caster") {
  CHECK(read_of_buffs("count(buffs(target))") == "3");
  CHECK(read_of_buffs("count(buffs(target, 'burn'))") == "1");
  CHECK(read_of_buffs("count(buffs(target), has_tag(each, 'dot'))") == "2");
  CHECK(read_of_buffs("count(buffs(target), is_dot(each) && each.caster == self)") == "1");
  CHECK(read_of_buffs("count(buffs(target), !each.passive)") == "2");
  CHECK(read_of_buffs("count(enemies, count(buffs(each), is_dot(each)) > 0 && each.hp > 0)") == "1");
}

TEST_CASE("formulas read each buff's numbers, and 0 for a value that it lacks") {
  CHECK(read_of_buffs("sum(buffs(target), tick)") == "19");
  CHECK(read_of_buffs("lowest(buffs(target), each.power)") == "0");
  CHECK(read_of_buffs("1 + highest(buffs(target, 'shock'), each.power)") == "6");
  CHECK(read_of_buffs("sum(buffs(target), each.turns * 1000 + each.rounds * 100 + each.uses * 10 + each.shield)") ==
        "4629");
  CHECK(read_of_buffs("sum(buffs(target, 'burn'), each.caster.speed)") == "10");
  CHECK(read_of_buffs("highest(buffs(self), each.stacks)") == "0");
}

TEST_CASE("mistakes in a loop over buffs are named") {
  CHECK(read_of_buffs("sum(buffs(target), each.powr)") == Mentions{"'powr'", "'power'"});
  CHECK(read_of_buffs("count(buffs(target, 'bern'))") == Mentions{"'bern'", "'burn'"});
  CHECK(read_of_buffs("count(buffs(3))") == Mentions{"expected a unit"});
  CHECK(read_of_buffs("count(buffs(target, 3))") == Mentions{"'3'"});
  CHECK(read_of_buffs("sum(buffs(target), each)") == Mentions{"not a buff"});
  CHECK(read_of_buffs("sum(buffs(target), count(all))") == Mentions{"can't stand inside"});
  CHECK(damage_by("1", R"j({"attributes": {"x": {"derived": "sum(buffs(self), each.turns)"}}})j").refusal() ==
        Mentions{"what is left of a duration"});
}

TEST_CASE("a buff's tags count for has_tag and for tables, once each") {
  Scenario fight = damage_by("weakness(target) * 10 + has_tag(target, 'cold')", kBuffData);
  CHECK(fight.set("/enemy/units/0/tags", R"(["wet"])").damage() == Lines{"20"});
  CHECK(fight.set("/enemy/units/0/buffs", R"(["soaked"])").damage() == Lines{"61"});
}

TEST_CASE("a maximum follows the tags and the buffs that come and go") {
  for (const std::string formula : {"has_tag(self, 'wet')", "count(buffs(self))", "(weakness(self) > 1)"}) {
    Scenario fight{kBuffData};
    fight.set("/ruleset/attributes/max_hp/derived", "\"5 * " + formula + "\"");
    fight.set("/ruleset/skills/dip/actions",
              R"([{"action": "add_buff", "buff": "soaked"}, {"action": "remove_buff", "buff": "soaked"}])");
    CHECK(fight.party("a", {.skills = {"dip"}}).enemy("b").fields("max_hp_changed", {"max_hp"}) == Lines{"105", "100"});
  }
}

}  // namespace
}  // namespace riposte::test
