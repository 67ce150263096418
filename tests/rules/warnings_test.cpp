#include "resolver/read/ruleset_reader.hpp"
#include "tests/support/examples.hpp"
#include "tests/support/files.hpp"

namespace riposte::test {
namespace {

/// "POINTER: DETAIL" a line. Nothing is added to the ruleset but its format.
std::string warnings_of(const std::string& members) {
  std::string text;
  for (const Fault& warning : ruleset_warnings(*read_ruleset(Json::parse(R"({"format": 1, )" + members + "}"))))
    text += warning.pointer + ": " + warning.detail + "\n";
  return text;
}

std::string thorns_with(const std::string& trigger_keys, const std::string& buff_keys = "") {
  return warnings_of(R"("skills": {"hit": {"actions": [{"action": "damage", "amount": 1}]}}, "buffs": {"thorns": {)" +
                     buff_keys + R"("triggers": [{"on": "damage", "target": "self", )" + trigger_keys +
                     R"("actions": [{"action": "damage", "to": "event.source", "amount": 1, "tags": ["thorn"]}]}]}})");
}

TEST_CASE("thorns against thorns is a ring, which chance does not break") {
  const Mentions ring{"/buffs/thorns/triggers/0: a ring", "'thorns' -> damage -> 'thorns'"};
  CHECK(thorns_with("") == ring);
  CHECK(thorns_with(R"j("if": "chance(10%)", )j") == ring);
  CHECK(thorns_with(R"j("if": "!has_tag(event, 'thorn') || round > 1", )j") == ring);
  CHECK(thorns_with(R"("if": "event.depth >= 0", )") == ring);
}

TEST_CASE("a trigger that only an action runs can fire, with that action's tags") {
  const auto with_runner = [](const std::string& keys) {
    return warnings_of(R"("skills": {"s": {"actions": [{"action": "run_triggers", "tag": "gift", )" + keys + R"j(}]}},
      "buffs": {"gift": {"tags": ["gift"], "triggers": [{"on": "revive", "target": "self", "actions": [{"action": "heal", "amount": 1}]}]},
                "thanks": {"triggers": [{"on": "heal", "target": "self", "if": "has_tag(event, 'early')"}]}})j");
  };
  CHECK(with_runner(R"("on": "revive", "tags": ["early"])").empty());
  CHECK(with_runner(R"("on": "death")") ==
        Mentions{"/skills/s/actions/0/on: no buff that it names", "/gift/triggers/0: this trigger can never fire"});
}

TEST_CASE("a ring can go through run_triggers, whatever its limit, or through a trigger's own event") {
  CHECK(warnings_of(R"("buffs": {"loop": {"triggers": [{"on": "round_start", "limit": {"battle": 1}, "actions": [
    {"action": "run_triggers", "buff": "loop", "on": "round_start"}]}]}})") ==
        Mentions{"'loop' -> run_triggers -> 'loop'"});
  CHECK(warnings_of(R"("buffs": {"armor": {"triggers": [{"before": "damage", "target": "self", "amount": 1}]},
    "spite": {"triggers": [{"on": "trigger", "source": "enemies", "actions": [{"action": "damage", "to": "event.source", "amount": 1}]}]}})") ==
        Mentions{"'armor' -> trigger -> 'spite' -> damage -> 'armor'"});
}

TEST_CASE("a line's shifts can be heard, and ignoring a state that steers nothing is pointed out") {
  const std::string listener = R"("buffs": {"b": {"triggers": [{"on": "reposition", "target": "self"}]}})";
  CHECK(warnings_of(listener) == Mentions{"can never fire"});
  CHECK(warnings_of(listener + R"(, "battle": {"lines": {}})").empty());
  CHECK(warnings_of(R"("skills": {"s": {"ignores": ["stun"]}})") == Mentions{"/skills/s/ignores: 'stun' has no say"});
}

TEST_CASE("groups that differ only in case or punctuation are pointed out") {
  const auto beside_slow = [](const std::string& group) {
    const auto buff = [](const std::string& name) {
      return R"({"exclusive": ")" + name + R"(", "modifiers": [{"attribute": "speed", "add": -1, "group": ")" + name +
             R"("}]})";
    };
    return warnings_of(R"("buffs": {"a": )" + buff("slow") + R"(, "b": )" + buff(group) + "}");
  };
  for (const std::string group : {"Slow", "slow ", "slow."}) {
    CHECK(beside_slow(group) ==
          Mentions{"/buffs/b/exclusive: '" + group + "' and 'slow' are two groups", "/buffs/b/modifiers/0/group"});
  }
  CHECK(beside_slow("slow").empty());
  CHECK(beside_slow("slow2").empty());
}

TEST_CASE("a limit, uses, a tag, from_skill or a depth breaks a ring") {
  CHECK(thorns_with(R"("limit": {"round": 2}, )").empty());
  CHECK(thorns_with("", R"("duration": {"uses": 2}, )").empty());
  CHECK(thorns_with(R"j("if": "!has_tag(event, 'thorn')", )j").empty());
  CHECK(thorns_with(R"("if": "event.from_skill", )").empty());
  CHECK(thorns_with(R"("if": "event.depth < 3", )").empty());
}

TEST_CASE("a skill that adds a buff that casts the skill is a ring, with its path") {
  CHECK(warnings_of(R"("skills": {"echo": {"actions": [{"action": "add_buff", "buff": "ringing"}]}},
    "buffs": {"ringing": {"triggers": [{"on": "applied", "actions": [{"action": "cast", "skill": "echo"}]}]}})") ==
        Mentions{"'ringing' -> casts 'echo' -> buff_added -> 'ringing'"});
}

TEST_CASE("a trigger that can never fire is named, with the reason") {
  CHECK(thorns_with(R"("if": false, )") == Mentions{"/buffs/thorns/triggers/0", "always false"});
  CHECK(thorns_with(R"j("if": "has_tag(event, 'fire')", )j") == Mentions{"/buffs/thorns/triggers/0", "never fire"});
  CHECK(warnings_of(R"("buffs": {"x": {"triggers": [{"on": "heal", "target": "self", "actions": []}]}})") ==
        Mentions{"nothing in the ruleset leads to a 'heal'"});
}

TEST_CASE("definitions that nothing reaches are named, even when they reach each other") {
  const Json rules = Json::parse(R"({"format": 1, "templates": {"t": {"skills": ["used"]}}, "constants": {"spare": 1},
    "skills": {"used": {"actions": [{"action": "add_buff", "buff": "reached"}]}, "lost": {"actions": [{"action": "add_buff", "buff": "island"}]}},
    "buffs": {"reached": {}, "island": {"skills": ["lost"]}}})");
  CHECK(warned_at(rules) == Lines{"/skills/lost", "/buffs/island", "/constants/spare"});
}

TEST_CASE("keys that do nothing are named") {
  CHECK(
      warnings_of(
          R"("skills": {"s": {"priority": 1, "actions": [{"action": "remove_buff", "tag": "bane"}, {"action": "add_buff", "buff": "x"}]}},
    "buffs": {"x": {"duration": {"uses": 1}}})") ==
      Mentions{"/skills/s/priority", "/skills/s/actions/0/tag", "/buffs/x/duration/uses"});
}

TEST_CASE("a constant chance above 1 is pointed out, wherever it comes from") {
  const auto with_skill_keys = [](const std::string& keys) {
    return warnings_of(R"j("constants": {"p": 30}, "formulas": {"roll": {"parameters": ["n"], "formula": "chance(n)"}},
      "action_lists": {"l": {"parameters": ["n"], "actions": [{"action": "flee", "if": "roll(n)"}]}},
      "skills": {"fine": {"accuracy": 1, "actions": [{"action": "run", "list": "l", "arguments": {"n": "p / 100"}}]}, "s": {)j" +
                       keys + "}}");
  };
  CHECK(with_skill_keys(R"j("accuracy": "self.speed * 30")j").empty());
  CHECK(with_skill_keys(R"("accuracy": 95)") == Mentions{"/skills/s/accuracy: a chance of 95", "did you mean 95%?"});
  CHECK(with_skill_keys(R"j("accuracy": "chance(p)")j") == Mentions{"/skills/s/accuracy: a chance of 30"});
  CHECK(with_skill_keys(R"("actions": [{"action": "run", "list": "l", "arguments": {"n": 1.5}}])") ==
        Mentions{"/skills/s/actions/0: in /action_lists/l/actions/0/if: in 'roll': a chance of 1.5"});
}

TEST_CASE("a skill behind one that is always usable is pointed out") {
  const auto hidden = [](const std::string& first, const std::string& unit = "", const std::string& states = "") {
    return warnings_of(R"("buffs": {"x": {"states": [)" + states + R"(]}}, "skills": {"first": {)" + first +
                       R"(}, "second": {"basic": true, "passives": ["x"], "actions": [{"action": "flee"}]}},
      "templates": {"t": {"skills": ["first", "second"])" +
                       unit + "}}");
  };
  const Mentions warning{"/templates/t/skills/1: auto-play never casts 'second', since 'first' comes before it"};
  CHECK(hidden("") == warning);
  CHECK(hidden(R"("target": "self", "cooldown": 0)") == warning);
  CHECK(hidden(R"("basic": true)", "", R"("silence")") == warning);
  CHECK(hidden("", "", R"("silence")").empty());
  CHECK(hidden("", R"(, "choose": "weighted")").empty());
  for (const std::string keys :
       {R"("cooldown": "round")", R"("charges": 9)", R"("start_cooldown": 1)", R"("cost": {"hp": 1})",
        R"("if": "round > 1")", R"("cut_in": true)", R"("target": "allies")", R"("range": 1)"})
    CHECK(hidden(keys).empty());
  CHECK(warnings_of(R"("skills": {"a": {}, "b": {}}, "items": {"wand": {"skills": ["b"]}},
    "templates": {"t": {"skills": ["a"], "equipment": ["wand"]}})") ==
        Mentions{"/templates/t/equipment/0: auto-play never"});
}

TEST_CASE("the skirmish is warned only of its counter duel, and the other examples of nothing") {
  CHECK(warned_at(Json::parse(project_file("tests/bench/skirmish-rules.json"))) == Lines{"/buffs/counter/triggers/0"});
  const std::string name = GENERATE("gacha", "party-rpg", "deckbuilder", "card-duel", "tactics");
  CHECK(warned_at(example_battle(name).at("ruleset")).empty());
}

}  // namespace
}  // namespace riposte::test
