#include "resolver/read/request_reader.hpp"
#include "resolver/scheduler/queue.hpp"
#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

std::string list_of_copies(const std::string& item, int count) {
  return "[" + repeated(item + ",", count - 1) + item + "]";
}

std::string open_ground(int width, int height) { return list_of_copies('"' + repeated(".", width) + '"', height); }

/// `a`, who has the skill `probe`, against `b`.
Scenario duel_on(std::string_view rows, std::string_view probe = "{}") {
  Scenario fight{R"({"templates": {"imp": {"attributes": {"max_hp": 1, "speed": 1}}}})"};
  fight.set("/encounter/grid", rows).set("/ruleset/skills/probe", probe);
  return fight.party("a", {.skills = {"probe"}}).enemy("b");
}

std::string refusal_with(std::string_view pointer, std::string_view json) {
  return duel_on(R"(["P.#E"])").set(pointer, json).refusal();
}

std::string waves_of(int waves, int units) {
  return list_of_copies(R"({"units": )" + list_of_copies(R"({"template": "imp"})", units) + "}", waves);
}

std::string nested_nodes(int depth) {
  return repeated(R"({"node": "selector", "children": [)", depth - 1) + R"({"node": "wait"})" +
         repeated("]}", depth - 1);
}

std::int64_t work_of(const Scenario& fight) {
  const Request request = read_request(fight.request());
  Battle battle = new_battle(*request.setup, Dice{1});
  run(battle);
  return battle.work_done();
}

TEST_CASE("a grid is at most 128 by 128 cells") {
  CHECK(duel_on(open_ground(128, 128)).at_start("b", "at") == "[127,127]");
  CHECK(duel_on(open_ground(129, 1)).refusal() == Mentions{"/encounter/grid", "128 by 128"});
  CHECK(duel_on(open_ground(1, 129)).refusal() == Mentions{"/encounter/grid", "128 by 128"});
}

TEST_CASE("a behaviour tree has at most 32 levels") {
  CHECK(refusal_with("/ruleset/behaviours/deep", nested_nodes(32)).empty());
  CHECK(refusal_with("/ruleset/behaviours/deep", nested_nodes(33)) == Mentions{"/behaviours/deep", "32 levels"});
}

TEST_CASE("an encounter has at most 100 waves, of 256 units each and 1,024 in all") {
  CHECK(refusal_with("/encounter/waves", waves_of(100, 1)).empty());
  CHECK(refusal_with("/encounter/waves", waves_of(101, 1)) == Mentions{"/encounter/waves", "100 waves"});
  CHECK(refusal_with("/encounter/waves", waves_of(4, 256)).empty());
  CHECK(refusal_with("/encounter/waves", waves_of(1, 257)) == Mentions{"/encounter/waves/0/units", "256"});
  CHECK(refusal_with("/encounter/waves", waves_of(5, 205)) == Mentions{"/encounter/waves", "1024 units"});
}

TEST_CASE("the 257th zone is a warning") {
  Scenario fight = duel_on(R"(["P.E"])");
  fight.set("/ruleset/skills/probe/actions",
            list_of_copies(R"({"action": "zone", "buff": "mark", "at": [1, 0]})", 257));

  CHECK(fight.fields("zone_added", {"zone"}).size() == 256);
  CHECK(fight.fields("warning", {"reason", "pointer"}) == Lines{"zone_limit /skills/probe/actions/256"});
}

TEST_CASE("the 1,025th projectile in flight is a warning") {
  Scenario fight = duel_on(R"(["P.E"])");
  fight.set("/ruleset/skills/probe/actions",
            list_of_copies(R"({"action": "projectile", "rounds": 9, "then": []})", 1'025));

  CHECK(fight.fields("projectile", {"projectile"}).size() == 1'024);
  CHECK(fight.fields("warning", {"reason", "pointer"}) == Lines{"projectile_limit /skills/probe/actions/1024"});
}

TEST_CASE("a stride sticks at 256 cells") {
  const std::string row = repeated(".", 127);
  const std::string wall = repeated("#", 127);
  Scenario fight = duel_on("[\"P" + row + "\",\"" + wall + ".\",\"." + row + "\",\"." + wall + "\",\"" + row + "E\"]",
                           R"({"range": 1})");

  CHECK(fight.set("/ruleset/battle/move", "1000000").fields("move", {"amount"}) == Lines{"256"});
}

TEST_CASE("a path search is work, in step with the ground between its ends") {
  const auto work_in_a_round = [](int side) {
    Scenario fight = duel_on(open_ground(side, side), R"({"range": 1})");
    const std::int64_t two_rounds = work_of(fight.rounds(2));
    return two_rounds - work_of(fight.rounds(1));
  };
  const std::int64_t more_cells = 128 * 128 - 16 * 16;

  CHECK(work_in_a_round(128) - work_in_a_round(16) == more_cells * work::kCell);
}

TEST_CASE("an area is work for each cell, and a tree for each node") {
  Scenario blast = duel_on(open_ground(32, 32), R"({"area": {"shape": "circle", "size": 0}})");
  const std::int64_t one_cell = work_of(blast);
  CHECK(work_of(blast.set("/ruleset/skills/probe/area/size", "5")) - one_cell >= 100);

  Scenario thinker = duel_on(R"(["P.E"])");
  thinker.set("/party/units/0/behaviour", R"("deep")").set("/ruleset/behaviours/deep", nested_nodes(1));
  const std::int64_t one_node = work_of(thinker);
  CHECK(work_of(thinker.set("/ruleset/behaviours/deep", nested_nodes(32))) - one_node >= 31);
}

TEST_CASE("a faulty grid or cell is refused at its place") {
  CHECK(duel_on(R"(["...", ".."])").refusal() == Mentions{"/encounter/grid/1", "2 cells", "3"});
  CHECK(duel_on(R"([".x."])").refusal() == Mentions{"/encounter/grid/0", "character 2"});
  CHECK(duel_on(R"(["##"])").refusal() == Mentions{"/encounter/grid", "floor"});
  CHECK(duel_on("[]").refusal() == Mentions{"/encounter/grid", "floor"});
  CHECK(duel_on(R"([".#"])").refusal() == Mentions{"/encounter", "for 2 units"});
  CHECK(refusal_with("/party/units/0/at", "[2, 0]") == Mentions{"/party/units/0/at", "a wall"});
  CHECK(refusal_with("/party/units/0/at", "[1]") == Mentions{"/party/units/0/at"});
  CHECK(refusal_with("/enemy/units/0/patrol", "[[0, 0], [4, 0]]") == Mentions{"/units/0/patrol/1", "outside"});
  CHECK(refusal_with("/encounter/waves", R"([{"units": [{"template": "imp", "at": [2, 0]}]}])") ==
        Mentions{"/encounter/waves/0/units/0/at", "a wall"});
}

TEST_CASE("battlefield keys that contradict each other, or lack another, are refused") {
  const auto skill = [](std::string_view json) { return refusal_with("/ruleset/skills/probe", json); };
  CHECK(skill(R"({"aim": "cell"})") == Mentions{"/probe/aim", "'range'"});
  CHECK(skill(R"({"sight": false})") == Mentions{"/probe/sight", "'range'"});
  CHECK(skill(R"({"cut_in": true, "windup": 1})") == Mentions{"/probe/cut_in", "'windup'"});
  CHECK(skill(R"({"windup": 1, "when_interrupted": {"refund": 2}})") == Mentions{"/refund", "0 to 1"});
  CHECK(skill(R"({"windup": 1, "when_interrupted": {"refund": 1, "resumes": true}})") == Mentions{"/resumes"});
  CHECK(skill(R"({"actions": [{"action": "projectile", "range": 2, "then": []}]})") == Mentions{"'straight'"});
  CHECK(skill(R"({"actions": [{"action": "threat"}]})") == Mentions{"/actions/0", "'amount' or 'forget'"});

  const auto node = [](std::string_view json) { return refusal_with("/ruleset/behaviours/tree", json); };
  CHECK(node(R"({"node": "sequence"})") == Mentions{"/behaviours/tree", "'children'"});
  CHECK(node(R"({"node": "condition"})") == Mentions{"/behaviours/tree", "'if'"});
  CHECK(node(R"({"node": "cast", "away": true})") == Mentions{"/tree/away", "'move'"});
  CHECK(node(R"({"node": "move", "goal": "home", "at": [0, 0]})") == Mentions{"/behaviours/tree", "only one"});

  CHECK(refusal_with("/encounter/only_by_victory", "true") == Mentions{"/encounter/only_by_victory", "'victory'"});
  CHECK(refusal_with("/ruleset/battle/score", R"([{"on": "round_end", "points": 1}])") == Mentions{"/score/0/on"});
}

}  // namespace
}  // namespace riposte::test
