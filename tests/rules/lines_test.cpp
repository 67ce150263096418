#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

constexpr std::string_view kLineRules = R"({
  "battle": {"max_rounds": 1, "lines": {"size": 3}},
  "attributes": {"max_hp": {"default": 100}},
  "templates": {"ram": {}},
  "buffs": {"sheep": {"triggers": [{"on": "death", "target": "self", "actions": [
    {"action": "summon", "template": "ram", "count": 2, "slot": "self.slot"}]}]}}})";

/// `a` does these actions once, against `x`, `y` and `z`.
Scenario against_a_line(std::string_view actions, const Fighter& x = {}, const Fighter& y = {}) {
  Scenario fight{kLineRules};
  fight.set("/ruleset/skills/act/actions", actions).party("a", {.skills = {"act"}});
  return fight.enemy("x", x).enemy("y", y).enemy("z");
}

constexpr std::string_view kKillTheFront = R"([{"action": "damage", "amount": 100}])";

TEST_CASE("a line closes up once the stack is empty, and each shift is logged") {
  Scenario fight = against_a_line(kKillTheFront);

  CHECK(fight.causes({"reposition"}) == Lines{"y moves to 1/1 <- x dies", "z moves to 1/2 <- x dies"});
  fight.set("/ruleset/battle/lines", "null");
  CHECK(fight.log({"reposition"}).empty());
}

TEST_CASE("a line closes up behind a unit that flees, but not around a switch") {
  CHECK(against_a_line(R"([{"action": "flee"}])").log({"reposition"}) == Lines{"y moves to 1/1", "z moves to 1/2"});
  Scenario fight = against_a_line(R"([{"action": "switch"}])");
  CHECK(fight.enemy("reserve").log({"reposition"}).empty());
  CHECK(fight.fields("enter", {"source", "slot"}) == Lines{"reserve 1"});
}

TEST_CASE("a line starts closed up, and those who do not fit start on the bench") {
  Scenario fight = against_a_line("[]", {.more = R"({"slot": 9})"}, {.hp = 0});
  fight.enemy("w").enemy("late").enemy("other", {.more = R"({"row": 2, "slot": 4})"});

  CHECK(fight.at_start("z", "slot") + fight.at_start("w", "slot") + fight.at_start("x", "slot") == "123");
  CHECK(fight.at_start("late", "place") == "bench");
  CHECK(fight.at_start("other", "slot") == "1");
}

TEST_CASE("a dying unit's summons take its place, as many as fit") {
  Scenario fight = against_a_line(kKillTheFront, {.passives = {"sheep"}});
  CHECK(fight.log({"summon"}) == Lines{"x summons ram#1"});

  fight.set("/ruleset/battle/lines/size", "4");
  CHECK(fight.fields("enter", {"source", "slot"}) == Lines{"ram#1 1", "ram#2 2"});
  const Lines moves = fight.log({"reposition"});
  CHECK(Lines(moves.end() - 2, moves.end()) == Lines{"y moves to 1/3", "z moves to 1/4"});
}

TEST_CASE("a summon goes to the back of its line, or to the row and slot that it is given") {
  Scenario fight = against_a_line(R"([
    {"action": "summon", "template": "ram"}, {"action": "summon", "template": "ram", "row": 2, "slot": 7},
    {"action": "summon", "template": "ram", "slot": 2}, {"action": "summon", "template": "ram"}])");

  CHECK(fight.fields("enter", {"row", "slot"}) == Lines{"1 2", "2 1", "1 2"});
  CHECK(fight.log({"reposition"}) == Lines{"ram#1 moves to 1/3"});
  fight.set("/ruleset/battle/lines", "null");
  CHECK(fight.fields("enter", {"row", "slot"}) == Lines{"1 2", "2 7", "1 3", "1 4"});
}

TEST_CASE("a summon that replaces the oldest needs no more room") {
  Scenario fight =
      against_a_line(R"([{"action": "summon", "template": "ram", "count": 3, "cap": 2, "replace_oldest": true}])");

  CHECK(fight.log({"leave", "reposition"}) ==
        Lines{"ram#1 leaves: dismissed", "ram#2 moves to 1/2", "ram#3 moves to 1/3"});
}

TEST_CASE("a move along a line shifts those that it passes, and one into a full line does nothing") {
  CHECK(against_a_line(R"([{"action": "reposition", "slot": 9}])").log({"reposition"}) ==
        Lines{"x moves to 1/3", "y moves to 1/1", "z moves to 1/2"});
  Scenario fight = against_a_line(R"([{"action": "reposition", "row": 2}])");
  CHECK(fight.log({"reposition"}) == Lines{"x moves to 2/1", "y moves to 1/1", "z moves to 1/2"});
  for (const char* id : {"u", "v", "w"}) fight.enemy(id, {.more = R"({"row": 2})"});
  CHECK(fight.log({"reposition"}).empty());
}

TEST_CASE("the revived return to the slot that they fell in, if the line has room") {
  Scenario fight = against_a_line(kKillTheFront, {}, {.skills = {"raise"}});
  fight.set("/ruleset/skills/raise", R"({"target": {"from": "allies", "dead": true, "count": 1},
                                         "actions": [{"action": "revive", "amount": 5}]})");

  CHECK(fight.log({"reposition", "revive"}) == Lines{"y moves to 1/1", "z moves to 1/2", "y moves to 1/2",
                                                     "z moves to 1/3", "x moves to 1/1", "x revives with 5"});
  CHECK(fight.set("/enemy/units/0/passives", R"(["sheep"])").log({"revive"}).empty());
}

TEST_CASE("a reserve takes the slot of the fallen, and waits while summons fill the line") {
  Scenario fight = against_a_line(kKillTheFront);
  CHECK(fight.enemy("reserve").fields("enter", {"source", "slot"}) == Lines{"reserve 1"});

  fight.set("/enemy/units/0/passives", R"(["sheep"])");
  CHECK(fight.log({"enter"}) == Lines{"ram#1 enters"});
  CHECK(fight.rounds(2).log({"death", "enter"}) == Lines{"x dies", "ram#1 enters", "y dies", "reserve enters"});
}

TEST_CASE("a wave forms its own line") {
  Scenario fight = against_a_line(R"([{"action": "damage", "to": "enemies", "amount": 100}])");
  fight.set("/encounter/waves", R"([{"units": [{"template": "ram", "slot": 5}, {"template": "ram"},
                                               {"template": "ram"}, {"template": "ram"}]}])");

  CHECK(fight.fields("enter", {"source", "slot"}) == Lines{"ram#1 3", "ram#2 1", "ram#3 2"});
}

/// Whom `c`, the third of five, hits with this selector.
Lines neighbours_by(const std::string& selector) {
  Scenario fight;
  fight.set("/ruleset/skills/act/actions", R"([{"action": "damage", "amount": 1, "to": )" + selector + "}]");
  fight.party("a").party("b", {.hp = 5}).party("c", {.skills = {"act"}}).party("d").party("e");
  return fight.party("back", {.more = R"({"row": 2, "slot": 2})"}).enemy("x").enemy("y").damage("target");
}

TEST_CASE("ahead, behind and adjacent hold the units of one's own row, nearest first") {
  CHECK(neighbours_by(R"("ahead")") == Lines{"b", "a"});
  CHECK(neighbours_by(R"("behind")") == Lines{"d", "e"});
  CHECK(neighbours_by(R"("adjacent")") == Lines{"b", "d"});
  CHECK(neighbours_by(R"({"from": "ahead", "where": "target.hp > 5", "count": 1})") == Lines{"a"});
  CHECK(neighbours_by(R"j({"from": "all", "where": "ahead(self, target)", "count": "all"})j") == Lines{"d", "e"});
  CHECK(neighbours_by(R"j({"from": "all", "where": "behind(self, target)", "count": "all"})j") == Lines{"a", "b"});
  CHECK(neighbours_by(R"j({"from": "team", "count": "count(ahead) + (lowest(adjacent, each.hp) == 5)"})j") ==
        Lines{"a", "b", "c"});
}

TEST_CASE("a blow splashes on the neighbours of its victim, even as that dies") {
  const Scenario fight = against_a_line(R"([{"action": "damage", "to": {"from": "enemies", "lowest": "target.hp"},
    "amount": 9, "then": [{"action": "damage", "amount": 1,
                           "to": {"from": "adjacent", "of": "event.target", "count": "all"}}]}])",
                                        {}, {.hp = 5});

  CHECK(fight.damage("target") == Lines{"y", "x", "z"});
}

TEST_CASE("an action finds the neighbours of its skill's target, or of each unit that a 'let' runs for") {
  const std::string splash = R"({"action": "heal", "amount": 1, "to": {"from": "behind", "of": "target", "count": 1}})";
  const std::string on_self = R"({"action": "cue", "name": "c", "to": "self"}, )";

  CHECK(against_a_line("[" + on_self + splash + "]").fields("heal", {"target"}) == Lines{"y"});
  CHECK(against_a_line(R"([{"action": "let", "for_each": true, "to": "enemies", "values": {}, "then": [)" + splash +
                       "]}]")
            .fields("heal", {"target"}) == Lines{"y", "z"});
  CHECK(against_a_line("[]")
            .set("/ruleset/skills/act/target", R"({"from": "ahead", "of": "target", "count": 1})")
            .refusal() == Mentions{"/target/of", "'target' has no meaning here"});
}

TEST_CASE("an aura on neighbours follows the line as it closes up") {
  Scenario fight =
      against_a_line(R"([{"action": "damage", "to": {"from": "enemies", "lowest": "target.hp"}, "amount": 9}])",
                     {.passives = {"banner"}}, {.hp = 5});
  fight.set("/ruleset/buffs/banner",
            R"j({"covers": "team", "modifiers": [{"attribute": "max_hp", "add": "7 * adjacent(self, caster)"}]})j");

  CHECK(fight.at_start("y", "max_hp") + " " + fight.at_start("z", "max_hp") == "107 100");
  CHECK(fight.at_end("z", "max_hp") == "107");
}

TEST_CASE("a trigger hears its neighbours") {
  Scenario fight = against_a_line(kKillTheFront);
  fight.set("/ruleset/battle/passives", R"(["ox"])");
  fight.set("/ruleset/buffs/ox/triggers", R"([{"on": "death", "target": "adjacent"}])");

  CHECK(fight.log({"trigger"}) == Lines{"y triggers ox"});
}

TEST_CASE("keys that make no sense in a line are refused") {
  CHECK(against_a_line(R"([{"action": "flee", "to": {"from": "team", "of": "self", "count": 1}}])").refusal() ==
        Mentions{"/to/of", "'of' needs the pool"});
  CHECK(against_a_line(R"([{"action": "flee", "to": {"from": "ahead", "bench": true, "count": 1}}])").refusal() ==
        Mentions{"/to/bench", "has no neighbours"});
  CHECK(against_a_line("[]").set("/ruleset/battle/lines/size", "257").refusal() == Mentions{"/lines/size", "256"});
}

}  // namespace
}  // namespace riposte::test
