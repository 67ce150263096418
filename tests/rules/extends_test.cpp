#include <fmt/format.h>

#include "resolver/core/limits.hpp"
#include "tests/support/examples.hpp"

namespace riposte::test {
namespace {

TEST_CASE("a skill's maps lie over its parent's entry by entry, and its other keys whole") {
  Scenario fight{R"({
    "resources": {"mp": {"max": 9}, "rage": {"max": 9}},
    "skills": {
      "strike": {"cost": {"mp": 2, "rage": 1}, "fields": {"power": 6, "times": 2},
                 "target": {"from": "enemies", "lowest": "target.hp"},
                 "actions": [{"action": "damage", "amount": "skill.power", "hits": "skill.times"}]},
      "strike+": {"extends": "strike", "fields": {"power": 9}, "cost": {"mp": 0}},
      "a strike++": {"extends": "strike+", "target": {"from": "enemies", "highest": "target.hp"}}}})"};
  fight.party("a", {.skills = {"strike+"}}).party("c", {.skills = {"a strike++"}}).enemy("b", {.hp = 50}).enemy("d");

  CHECK(fight.fields("damage", {"skill", "target", "amount"}) ==
        Lines{"strike+ b 9", "strike+ b 9", "a strike++ d 9", "a strike++ d 9"});
  CHECK(fight.at_end("c", "resources/mp") == "9");
  CHECK(fight.at_end("c", "resources/rage") == "8");
}

TEST_CASE("a buff's inherited triggers read its own values, and it is not its parent") {
  Scenario fight{R"j({"buffs": {
    "poison": {"values": {"dose": 3, "ticks": 1}, "duration": {"turns": 9}, "triggers": [
      {"on": "turn_start", "source": "self",
       "actions": [{"action": "damage", "amount": "buff.dose + has_buff(self, 'poison')", "hits": "buff.ticks"}]}]},
    "venom": {"extends": "poison", "values": {"a_first": 0, "dose": 7}, "duration": {"rounds": 1}}}})j"};
  fight.rounds(2).party("a", {.buffs = {"venom"}}).enemy("b", {.buffs = {"poison"}});

  CHECK(fight.fields("damage", {"buff", "amount"}) == Lines{"venom 7", "poison 4", "poison 4"});
}

TEST_CASE("templates and items extend too, under units, summons and forms") {
  Scenario fight{R"({
    "attributes": {"atk": {}},
    "items": {"sword": {"attributes": {"atk": 5, "speed": 1}}, "sword+1": {"extends": "sword", "attributes": {"atk": 7}}},
    "skills": {"call": {"actions": [{"action": "summon", "template": "alpha"}, {"action": "transform", "to": "self", "template": "alpha"}]}},
    "templates": {"wolf": {"attributes": {"max_hp": 30, "speed": 2, "atk": 1}, "skills": ["hit"], "equipment": ["sword+1"]},
                  "alpha": {"extends": "wolf", "attributes": {"max_hp": 60}, "skills": []}}})"};
  fight.party("a", {.skills = {"call"}}).enemy("b", {.more = R"({"template": "alpha", "attributes": {"atk": 2}})"});

  CHECK(fight.at_start("b", "attributes/atk") == "9");
  CHECK(fight.at_start("b", "attributes/speed") == "3");
  CHECK(fight.at_end("alpha#1", "max_hp") == "60");
  CHECK(fight.at_end("a", "max_hp") == "60");
  CHECK(fight.damage().empty());
}

TEST_CASE("a parent's fault is reported once, where it is written") {
  Scenario fight{R"({"skills": {"base": {"actions": [{"action": "damage", "amount": "self.sped"}]},
    "a": {"extends": "base"}, "z": {"extends": "a"}}})"};
  CHECK(fight.party("a").enemy("b").refusal() ==
        "/ruleset/skills/base/actions/0/amount: unknown attribute 'sped'; did you mean 'speed'?");
}

TEST_CASE("keys are checked together with the inherited ones") {
  Scenario fight{R"({"buffs": {"heap": {"reapply": "stack"}, "small": {"extends": "heap", "max_stacks": 2}}})"};
  CHECK(fight.party("a").enemy("b").refusal().empty());
  fight.set("/ruleset/buffs/odd", R"({"extends": "small", "reapply": "refresh"})");
  CHECK(fight.refusal() == Mentions{"/ruleset/buffs/odd/max_stacks: 'max_stacks' needs"});
}

TEST_CASE("an unknown parent, a ring of parents and too long a row of them are refused") {
  Scenario fight;
  fight.party("a").enemy("b").set("/ruleset/skills/x", R"({"extends": "hitt"})");
  CHECK(fight.refusal() == Mentions{"/ruleset/skills/x/extends: unknown skill 'hitt'; did you mean 'hit'?"});
  fight.set("/ruleset/skills/x/extends", R"("y")").set("/ruleset/skills/y/extends", R"("x")");
  fight.set("/ruleset/skills/a/extends", R"("y")");
  CHECK(fight.refusal() == "/ruleset/skills/x/extends: these extend each other in a ring: 'x' -> 'y' -> 'x'");

  Scenario row{R"({"items": {"0": {}}})"};
  row.party("a").enemy("b");
  for (std::size_t i = 1; i <= limits::kParents; ++i)
    row.set(fmt::format("/ruleset/items/{}/extends", i), std::to_string(i - 1));
  CHECK(row.refusal().empty());
  CHECK(row.set("/ruleset/items/last/extends", "32").refusal() ==
        Mentions{"/items/last/extends", "limit is 32 parents"});
}

TEST_CASE("what children inherit is limited, and what they replace does not count") {
  const auto with_children = [](std::string_view own_keys) {
    std::string skills = R"("base": {"fields": {"note": ")" + repeated("x", 1'600'000) + R"("}, "tags": [)" +
                         repeated(R"("t", )", 50'000) + R"("t"]})";
    for (int i = 0; i < 8; ++i) skills += fmt::format(R"(, "s{}": {{"extends": "base"{}}})", i, own_keys);
    return Scenario{R"({"skills": {)" + skills + "}}"}.party("a").enemy("b").refusal();
  };
  CHECK(with_children("") == Mentions{"/ruleset/skills/s6: too large", "1000000"});
  CHECK(with_children(R"(, "tags": [])").empty());
}

TEST_CASE("a parent that only its children use is not unreachable") {
  CHECK(warned_at(Json::parse(R"({"format": 1, "templates": {"t": {"skills": ["child"]}},
    "skills": {"base": {}, "child": {"extends": "base"}, "lost": {"extends": "base"}}})")) == Lines{"/skills/lost"});
}

TEST_CASE("a fault about an inherited key names the parent") {
  const auto refusal_of = [](std::string_view child) {
    Scenario fight{R"({"skills": {"slow": {"windup": 2}}, "buffs": {"heap": {"reapply": "stack", "max_stacks": 3}}})"};
    return fight.party("a")
        .enemy("b")
        .set(child.find("heap") != std::string_view::npos ? "/ruleset/buffs/x" : "/ruleset/skills/x", child)
        .refusal();
  };
  CHECK(refusal_of(R"({"extends": "heap", "reapply": "refresh", "max_stacks": null})") ==
        Mentions{"'max_stacks' is inherited from 'heap'"});
  CHECK(refusal_of(R"({"extends": "slow", "cut_in": true})") == Mentions{"'windup' is inherited from 'slow'"});
  CHECK(refusal_of(R"({"extends": "slow", "cut_in": true, "windup": 1})").find("inherited") == std::string::npos);
}

TEST_CASE("a field or a value that a child adds is warned of, unless something reads it") {
  CHECK(warned_at(Json::parse(R"({"format": 1,
    "skills": {"strike": {"fields": {"power": 6, "icon": 1}, "actions": [{"action": "damage", "amount": "skill.power"}]},
      "typo": {"extends": "strike", "fields": {"powr": 9, "icon": 2}},
      "wide": {"extends": "strike", "fields": {"extra": 1, "heard": 1}},
      "wider": {"extends": "wide", "actions": [{"action": "damage", "amount": "skill.extra"}]},
      "stray": {"extends": "strike", "fields": {"extra": 1}}},
    "buffs": {"ward": {"values": {"n": 1}, "modifiers": [{"attribute": "speed", "add": "buff.n"}]},
      "typo": {"extends": "ward", "values": {"m": 2}},
      "ear": {"extends": "ward", "values": {"m": 2}, "triggers": [
        {"on": "cast", "source": "self", "actions": [{"action": "heal", "amount": "buff.m + event.skill.heard"}]}]}}})")) ==
        Lines{"/skills/stray/fields/extra", "/skills/typo/fields/powr", "/buffs/typo/values/m"});
}

}  // namespace
}  // namespace riposte::test
