#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kThreatRules = R"json({
  "battle": {"threat": {"damage": 2, "healing": 0.5}},
  "skills": {
    "read": {"target": "enemies", "actions": [{"action": "damage", "amount": "threat(self, target)"}]},
    "maul": {"target": {"from": "enemies", "highest": "threat(self, target)"},
             "actions": [{"action": "damage", "amount": 1}]},
    "mend": {"target": {"from": "allies", "count": 1}, "actions": [{"action": "heal", "amount": 30}]},
    "taunt": {"actions": [{"action": "threat", "amount": 50}]},
    "soothe": {"actions": [{"action": "threat", "amount": -50}]},
    "vanish": {"actions": [{"action": "threat", "forget": true}]}},
  "buffs": {"ward": {"shield": 4}}})json";

/// How much `x` minds each of the party, once they have all used their skill.
Lines table_after(const std::vector<Fighter>& party) {
  Scenario fight{kThreatRules};
  for (std::size_t i = 0; i < party.size(); ++i) fight.party(std::to_string(i), party[i]);
  Lines table = fight.enemy("x", {.skills = {"read"}, .buffs = {"ward"}}).damage("breakdown/0/amount");
  return {table.end() - std::ssize(party), table.end()};
}

TEST_CASE("damage feeds its victim's table, shields included") {
  CHECK(table_after({{.skills = {"hit"}}, {}}) == Lines{"20", "0"});
}

TEST_CASE("healing draws the enemies that mind the healed unit already") {
  CHECK(table_after({{.hp = 80, .skills = {"hit"}}, {.skills = {"mend"}}}) == Lines{"20", "10"});
  CHECK(table_after({{.hp = 80}, {.skills = {"mend"}}}) == Lines{"0", "0"});
}

TEST_CASE("the action changes one entry, to no less than 0, or clears the table") {
  CHECK(table_after({{.skills = {"taunt"}}, {.skills = {"soothe"}}}) == Lines{"50", "0"});
  CHECK(table_after({{.skills = {"taunt"}}, {.skills = {"vanish"}}}) == Lines{"0", "0"});
}

TEST_CASE("a monster goes for whom it minds most, and only the action is logged") {
  Scenario fight{kThreatRules};
  fight.party("rogue", {.skills = {"hit"}}).party("tank", {.skills = {"taunt"}}).enemy("x", {.skills = {"maul"}});

  CHECK(fight.damage("target") == Lines{"x", "tank"});
  CHECK(fight.fields("threat", {"source", "target", "value"}) == Lines{"tank x 50"});
}

TEST_CASE("without `battle.threat`, damage feeds no table") {
  Scenario fight = damage_by("1 + threat(target, self)");

  CHECK(fight.rounds(2).damage() == Lines{"1", "1"});
}

}  // namespace
}  // namespace riposte::test
