#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kSurvivorRules = R"({
  "battle": {"max_rounds": 9},
  "resources": {"mana": {"max": 10}},
  "skills": {
    "drink": {"charges": 9, "target": "self", "cost": {"mana": 3}},
    "bomb": {"charges": 2, "actions": [{"action": "damage", "amount": 99}]},
    "shift": {"target": "self", "actions": [{"action": "transform", "template": "bear"}]}},
  "items": {"potion": {"skills": [{"skill": "drink", "charges": 1}]}},
  "buffs": {"blessing": {"carries_over": true, "duration": {"turns": 5}},
            "satchel": {"carries_over": true, "skills": ["bomb"]}},
  "templates": {"bear": {"attributes": {"max_hp": 300, "speed": 10}, "skills": ["hit"]},
                "sapper": {"attributes": {"max_hp": 100, "speed": 10}, "skills": ["bomb", "hit"]}}})";

Scenario won_by(const Fighter& a) {
  Scenario fight{kSurvivorRules};
  return fight.party("a", a).enemy("rat", {.hp = 5, .more = R"({"xp_reward": 1})"});
}

std::string survivor(const Scenario& fight, const std::string& path) {
  return text_at(fight.result(), "survivors/0/" + path);
}

/// The same battle again, with the survivors for its party.
Scenario next_after(Scenario fight) { return fight.set("/party/units", text_at(fight.result(), "survivors")); }

TEST_CASE("a survivor is the unit as it was posted, with its HP, its resources and the buffs that carry over") {
  const Scenario fight = won_by({.hp = 40,
                                 .skills = {"hit"},
                                 .buffs = {"mark", "blessing"},
                                 .more = R"({"resources": {"mana": 7}, "meta": {"own": 1}, "at": [0, 0]})"});

  CHECK(survivor(fight, "buffs") == R"([{"buff":"blessing","duration":{"turns":5}}])");
  CHECK(survivor(fight, "meta/own") == "1");
  CHECK(survivor(fight, "at") == "-");
  CHECK(next_after(fight).at_start("a", "hp") == "40");
  CHECK(next_after(fight).at_start("a", "resources/mana") == "7");
}

TEST_CASE("a survivor's own skills have the charges that are left", "[survivors_refill_charges]") {
  Scenario fight = won_by({.more = R"({"skills": [{"skill": "drink", "charges": 1}, "bomb", "hit"]})"});

  CHECK(survivor(fight, "skills") == R"([{"charges":0,"skill":"drink"},{"charges":1,"skill":"bomb"},"hit"])");
  CHECK(next_after(fight).fields("cast", {"skill"}) == Lines{"bomb"});
  CHECK(survivor(fight.engine(1), "skills/0/charges") == "1");
}

TEST_CASE("charges from a template, equipment or a carried buff stay spent, from battle to battle") {
  const Scenario first =
      won_by({.more = GENERATE(R"({"template": "sapper"})", R"({"equipment": [{"skills": ["bomb", "hit"]}]})",
                               R"({"skills": ["hit"], "buffs": ["satchel"]})")});
  const Scenario second = next_after(first);
  const Scenario third = next_after(second);

  CHECK(survivor(first, "charges_spent") == R"({"bomb":1})");
  CHECK(survivor(second, "charges_spent") == R"({"bomb":2})");
  CHECK(third.fields("cast", {"skill"}) == Lines{"hit"});
  CHECK(survivor(third, "charges_spent") == R"({"bomb":2})");
}

TEST_CASE("a new potion adds to what a survivor has left") {
  Scenario fight =
      won_by({.more = R"({"skills": [{"skill": "drink", "charges": 1}, "hit"], "equipment": ["potion"]})"});
  CHECK(survivor(fight, "skills/0/charges") == "0");
  CHECK(survivor(fight, "charges_spent") == R"({"drink":1})");

  fight = next_after(fight).set("/party/units/0/equipment", R"(["potion", "potion"])");
  CHECK(fight.fields("cast", {"skill"}) == Lines{"drink", "hit"});
}

TEST_CASE("spent charges must be of a skill, and leave no fewer than none") {
  CHECK(won_by({.more = R"({"charges_spent": {"bom": 1}})"}).refusal() == Mentions{"/charges_spent/bom", "'bomb'"});
  CHECK(won_by({.more = R"({"charges_spent": {"bomb": -1}})"}).refusal() == Mentions{"/charges_spent/bomb"});
  CHECK(won_by({.skills = {"bomb", "hit"}, .more = R"({"charges_spent": {"bomb": 7, "hit": 1}})"})
            .fields("cast", {"skill"}) == Lines{"hit"});
}

TEST_CASE("a survivor that ends in another form has the HP and charges of its own", "[survivors_keep_a_forms_hp]") {
  Scenario fight = won_by({.hp = 50, .more = R"({"skills": [{"skill": "drink", "charges": 1}, "shift"]})"});

  CHECK(fight.at_end("a", "hp") == "150");
  CHECK(survivor(fight, "hp") == "50");
  CHECK(survivor(fight, "skills/0/charges") == "0");
  CHECK(survivor(fight.engine(1), "hp") == "150");
}

TEST_CASE("a survivor's charges stay spent when its skill's id is a number") {
  Scenario fight = won_by({.more = R"({"skills": [101], "hp": null})"});
  fight.set("/ruleset/skills/101", R"({"extends": "bomb", "charges": 3})");
  CHECK(survivor(fight, "skills") == R"([{"charges":2,"skill":101}])");
}

TEST_CASE("a survivor's charges count from what their formula gave, and not from what it would give now") {
  const auto with_formula = [](const std::string& unit) {
    Scenario fight = won_by({.more = unit});
    fight.set("/ruleset/skills/bomb", R"({"charges": "self.hp / 20", "actions": [
      {"action": "damage", "amount": 70, "to": "self"}, {"action": "damage", "amount": 99}]})");
    return fight.set("/ruleset/skills/pack", R"({"charges": 1, "actions": [
      {"action": "add_buff", "buff": "satchel", "to": "self"}]})");
  };
  CHECK(survivor(with_formula(R"({"skills": ["bomb"], "row": null})"), "skills/0/charges") == "4");
  CHECK(survivor(with_formula(R"({"skills": ["bomb"], "row": null})"), "row") == "-");
  CHECK(survivor(with_formula(R"({"buffs": ["satchel"]})"), "charges_spent") == R"({"bomb":1})");
  CHECK(survivor(with_formula(R"({"skills": ["pack"]})"), "charges_spent") == R"({"bomb":1})");
  CHECK(survivor(with_formula(R"({"buffs": ["satchel"], "charges_spent": {"bomb": 2}})"), "charges_spent") ==
        R"({"bomb":3})");
}

TEST_CASE("charges that were spent in another form stay spent, even past a battle without it") {
  Scenario first = won_by({.skills = {"shift"}});
  first.set("/ruleset/templates/bear/skills", R"(["bomb", "hit"])");
  const Scenario second = next_after(first);
  const Scenario unshifted = next_after(second).set("/party/units/0/skills", R"(["hit"])");

  CHECK(survivor(first, "charges_spent") == R"({"bomb":1})");
  CHECK(survivor(second, "charges_spent") == R"({"bomb":2})");
  CHECK(next_after(second).fields("cast", {"skill"}) == Lines{"shift", "hit"});
  CHECK(survivor(unshifted, "charges_spent") == R"({"bomb":2})");
}

TEST_CASE("a second entry for a skill gives no charges, to a unit or to its survivor") {
  Scenario fight =
      won_by({.more = R"({"skills": [{"skill": "drink", "charges": 1}, {"skill": "drink", "charges": 2}, "hit"]})"});

  CHECK(fight.fields("cast", {"skill"}) == Lines{"drink", "hit"});
  CHECK(next_after(fight).fields("cast", {"skill"}) == Lines{"hit"});
}

}  // namespace
}  // namespace riposte::test
