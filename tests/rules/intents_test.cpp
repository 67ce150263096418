#include <fmt/format.h>
#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kIntentRules = R"j({
  "states": {"taunting": {"draws": true}},
  "templates": {"imp": {"attributes": {"max_hp": 9}, "skills": ["hit"], "shows_intent": true},
                "toad": {"attributes": {"max_hp": 9}, "skills": ["croak"]}},
  "behaviours": {"bully": {"node": "selector", "children": [
    {"node": "wait", "name": "doze", "if": "round == 1"},
    {"node": "cast", "skill": "hit", "to": {"from": "enemies", "lowest": "target.hp"}}]}},
  "skills": {
    "smash": {"tags": ["attack"], "fields": {"power": 30}, "if": "self.hp == self.max_hp", "actions": [{"action": "damage", "amount": "skill.power"}]},
    "rage": {"if": "self.hp < self.max_hp", "target": "self"},
    "croak": {"target": "self"},
    "lob": {"target": {"from": "enemies", "random": true}, "actions": [{"action": "damage", "amount": 1}]},
    "quake": {"target": "enemies", "actions": [{"action": "damage", "amount": 1}]},
    "poke": {"range": 1, "actions": [{"action": "damage", "amount": 1}]},
    "roar": {"target": "self", "actions": [{"action": "add_buff", "buff": "taunt"}]},
    "daze": {"charges": 1, "actions": [{"action": "add_buff", "buff": "dazed"}]},
    "hex": {"actions": [{"action": "transform", "template": "toad"}]},
    "call": {"charges": 1, "target": "self", "actions": [{"action": "summon", "template": "toad"}]}},
  "buffs": {
    "taunt": {"states": ["taunting"]},
    "dazed": {"states": ["stun"], "duration": {"turns": 1}},
    "touchy": {"triggers": [{"on": "damage", "target": "self", "actions": [{"action": "reset_intent"}]}]},
    "splits": {"triggers": [{"on": "damage", "target": "self", "actions": [{"action": "summon", "template": "imp"}]}]}}})j";

const std::string kShows = R"({"shows_intent": true})";

Scenario facing(const Fighter& hero, Fighter monster) {
  if (monster.more == "{}") monster.more = kShows;
  return Scenario{kIntentRules}.party("a", hero).enemy("x", monster);
}

/// Intents and casts, as "intent x hit", and the starts of the party's turns.
Lines story_of(const Scenario& fight) {
  Lines lines;
  for (const Json& event : fight.result().at("events").children()) {
    const std::string type = text_at(event, "type");
    const std::string source = text_at(event, "source");
    if (type == "intent" || type == "cast")
      lines.push_back(fmt::format("{} {} {}", type, source, text_at(event, "skill")));
    if (type == "turn_start" && source == "a") lines.emplace_back("turn");
  }
  return lines;
}

TEST_CASE("in every order mode, an intent is shown before the other side's turn, and then carried out") {
  Scenario fight = facing({}, {.skills = {"hit"}}).rounds(2);
  fight.set("/ruleset/battle/order", GENERATE(R"({"mode": "sorted"})", R"({"mode": "gauge", "turn_cost": 10})",
                                              R"({"mode": "sides"})", R"({"mode": "alternate"})"));

  CHECK(story_of(fight) == Lines{"intent x hit", "turn", "cast x hit", "intent x hit", "turn", "cast x hit"});
}

TEST_CASE("a unit that acts first shows its intent just before, and its next before the other side's turn") {
  CHECK(story_of(facing({}, {.speed = 20, .skills = {"hit"}})) ==
        Lines{"intent x hit", "cast x hit", "intent x hit", "turn"});
}

TEST_CASE("with declared choices an intent comes before the round, and is the declaration") {
  Scenario fight = facing({}, {.skills = {"hit"}}).set("/ruleset/battle/choices", R"("round_start")");
  fight.set("/ruleset/skills/hit", R"({"priority": 1})");

  CHECK(text_at(fight.result(), "events/1/type") == "intent");
  CHECK(story_of(fight) == Lines{"intent x hit", "cast x hit", "turn"});
}

TEST_CASE("a unit keeps to what it showed, and fizzles if that is no longer usable") {
  CHECK(facing({.skills = {"hit"}}, {.skills = {"rage", "hit"}}).fields("cast", {"skill"}) == Lines{"hit", "hit"});
  CHECK(facing({.skills = {"hit"}}, {.skills = {"smash", "hit"}}).fields("fizzle", {"skill", "reason"}) ==
        Lines{"smash condition"});
}

TEST_CASE("weights and random targets are drawn once, for the intent") {
  Scenario fight =
      facing({}, {.skills = {"lob", "quake", "croak"}, .more = R"({"shows_intent": true, "choose": "weighted"})"});
  fight.party("b").party("c").rounds(60);
  const Lines intents = fight.fields("intent", {"skill", "targets"});

  CHECK(intents == fight.fields("cast", {"skill", "targets"}));
  for (const char* shown : {R"(lob ["a"])", R"(lob ["c"])", R"(croak ["x"])"})
    CHECK(std::ranges::count(intents, shown) > 0);
}

TEST_CASE("a tree shows the node that waits, or its skill and the targets that it picked then") {
  Scenario fight = facing({.hp = 50, .skills = {"mend"}},
                          {.skills = {"hit"}, .more = R"({"shows_intent": true, "behaviour": "bully"})"});
  fight.set("/ruleset/skills/mend",
            R"({"target": "self", "if": "round == 2", "actions": [{"action": "heal", "amount": 50}]})");
  fight.party("b", {.hp = 70}).rounds(2);

  CHECK(fight.fields("intent", {"node", "skill", "targets"}) == Lines{"doze - -", R"(- hit ["a"])"});
  CHECK(fight.damage("target") == Lines{"a"});
}

TEST_CASE("a taunt turns an intent aside, and one that hits all reaches newcomers too") {
  CHECK(facing({}, {.skills = {"hit"}}).party("b", {.speed = 11, .skills = {"roar"}}).damage("target") == Lines{"b"});
  CHECK(facing({.skills = {"call"}}, {.skills = {"quake"}}).damage("target") == Lines{"a", "toad#1"});
}

TEST_CASE("a stun and a death each end an intent") {
  CHECK(facing({.skills = {"daze"}}, {.skills = {"hit"}}).rounds(2).fields("intent", {"round"}) == Lines{"1", "2"});

  const Scenario slain =
      facing({.skills = {"hit"}},
             {.hp = 1, .skills = {"smash", "rage"}, .more = R"({"shows_intent": true, "respawn": {"rounds": 0}})"})
          .rounds(2);
  CHECK(slain.fields("intent", {"skill"}) == Lines{"rage", "smash"});
}

TEST_CASE("a unit chooses again when it is told to, or has lost the skill") {
  CHECK(story_of(facing({.skills = {"hit"}}, {.skills = {"smash", "rage"}, .passives = {"touchy"}})) ==
        Lines{"intent x smash", "turn", "cast a hit", "intent x rage", "cast x rage"});
  CHECK(facing({.skills = {"hex"}}, {.skills = {"hit"}}).fields("intent", {"skill"}) == Lines{"hit", "croak"});
}

TEST_CASE("a unit that joins in an open turn shows its intent before the next act") {
  Scenario fight = facing({.skills = {"jab", "croak"}}, {.passives = {"splits"}, .more = R"({"level": 1})"});
  fight.set("/ruleset/skills/jab",
            R"({"ends_turn": false, "charges": 1, "actions": [{"action": "damage", "amount": 1}]})");

  CHECK(story_of(fight) == Lines{"turn", "cast a jab", "intent imp#1 hit", "cast a croak"});
}

TEST_CASE("when the first unit to show an intent joins in mid-battle, a new one is still shown as its step ends") {
  Scenario fight = facing({.skills = {"jab", "shake", "croak"}}, {.passives = {"splits"}, .more = R"({"level": 1})"});
  fight.set("/ruleset/skills/jab",
            R"({"charges": 1, "ends_turn": false, "actions": [{"action": "damage", "amount": 1}]})");
  fight.set("/ruleset/skills/shake",
            R"({"charges": 1, "ends_turn": false, "actions": [{"action": "transform", "template": "toad", "to":
                {"from": "enemies", "where": "target.summoned", "count": 1}}]})");

  CHECK(story_of(fight) ==
        Lines{"turn", "cast a jab", "intent imp#1 hit", "cast a shake", "intent imp#1 croak", "cast a croak"});
}

TEST_CASE("on a grid a unit shows the skill that it is out of range for, walks, and casts it if it gets there") {
  Scenario fight = facing({}, {.skills = {"poke"}}).set("/encounter/grid", R"(["P..E"])").rounds(2);

  CHECK(fight.fields("intent", {"skill", "targets"}) == Lines{"poke -", "poke -"});
  CHECK(fight.damage("round") == Lines{"2"});
  CHECK(fight.log({"fizzle"}).empty());
}

TEST_CASE("formulas read an intent's skill, tags and fields") {
  const auto damage = [](const std::string& formula, const Lines& skills) {
    return facing({.skills = {"read"}}, {.skills = skills})
        .set("/ruleset/skills/read/actions", R"([{"action": "damage", "amount": ")" + formula + "\"}]");
  };
  const std::string formula =
      "1 + (target.intent == 'smash') + 2 * has_tag(target.intent, 'attack') + target.intent.power";

  CHECK(damage(formula, {"smash"}).damage().front() == "34");
  CHECK(damage(formula, {"croak"}).damage().front() == "1");
  CHECK(damage(formula, {}).damage().front() == "1");
  CHECK(damage("target.intent == 'smush'", {}).refusal() == Mentions{"unknown skill", "'smash'"});
  CHECK(damage("target.intent.powr", {}).refusal() == Mentions{"unknown skill field"});
}

}  // namespace
}  // namespace riposte::test
