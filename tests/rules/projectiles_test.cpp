#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

/// `a` fires one projectile with these keys, which deals its `power`.
Scenario shot(const std::string& keys, std::string_view rows) {
  Scenario fight{R"({"attributes": {"power": {"default": 10}}})"};
  fight.set("/ruleset/skills/shoot", R"({"cooldown": 9, "actions": [{"action": "projectile", )" + keys +
                                         R"(, "then": [{"action": "damage", "amount": "self.power"}]}]})");
  return fight.rounds(4).set("/encounter/grid", rows).party("a", {.skills = {"shoot"}});
}

TEST_CASE("a homing projectile ignores walls, and arrives after the rounds that its distance gives") {
  Scenario fight = shot(R"("speed": 2)", R"(["P.#..E"])").enemy("x");

  CHECK(fight.fields("projectile", {"flight", "rounds"}) == Lines{"homing 3"});
  CHECK(fight.fields("damage", {"round", "target"}) == Lines{"3 x"});
  CHECK(fight.fields("projectile_ended", {"reason"}) == Lines{"hit"});
}

TEST_CASE("a homing projectile ends when its target is dead") {
  Scenario fight = shot(R"("rounds": 2)", R"(["PP.EE"])").party("b", {.skills = {"hit"}});
  fight.enemy("x", {.hp = 10}).enemy("y");

  CHECK(fight.fields("projectile_ended", {"round", "reason"}) == Lines{"1 no_target"});
  CHECK(fight.log({"impact"}).empty());
}

TEST_CASE("a straight projectile hits the first in its way, and a piercing one each, once") {
  Scenario fight = shot(R"("flight": "straight", "speed": 2)", R"(["PP.EE."])").party("friend");
  fight.enemy("far", {.more = R"({"at": [4, 0]})"}).enemy("near");
  CHECK(fight.fields("damage", {"round", "target"}) == Lines{"2 near"});

  fight.set("/ruleset/skills/shoot/actions/0/flight", R"("piercing")");
  CHECK(fight.fields("damage", {"round", "target"}) == Lines{"2 near", "2 far"});
  CHECK(fight.fields("projectile_ended", {"round", "reason"}) == Lines{"3 spent"});

  fight.set("/ruleset/skills/shoot/actions/0/affects", R"("all")");
  CHECK(fight.damage("target") == Lines{"friend", "near", "far"});
}

TEST_CASE("a straight projectile is spent at a wall, or at the end of its range") {
  CHECK(shot(R"("flight": "straight")", R"(["P.#E"])").enemy("x").fields("projectile_moved", {"cell"}) ==
        Lines{"[1,0]"});
  Scenario fight = shot(R"("flight": "straight", "range": 2)", R"(["P..E"])").enemy("x");
  CHECK(fight.fields("projectile_ended", {"reason"}) == Lines{"spent"});
  CHECK(fight.damage().empty());
}

TEST_CASE("a projectile does not pass between two walls that meet at a corner", "[sees_through_corners]") {
  Scenario fight = shot(R"("flight": "straight")", R"(["P..#", "..#.", ".#..", "#..E"])").enemy("x");

  CHECK(fight.fields("projectile_moved", {"cell"}) == Lines{"[1,1]"});
  CHECK(fight.engine(1).damage() == Lines{"10"});
}

TEST_CASE("a projectile outlives its caster, whose attributes it reads as they were when it fired") {
  Scenario fight = shot(R"("rounds": 2)", R"(["PP.E"])");
  fight.set("/ruleset/buffs/might", R"({"modifiers": [{"attribute": "power", "add": 15}]})");
  fight.set("/party/units/0/buffs", R"(["might"])").set("/party/units/0/hp", "5");
  fight.rounds(2).party("b").enemy("x", {.skills = {"hit"}});

  CHECK(fight.log({"death", "damage"}) == Lines{"a loses 5", "a dies", "b loses 10", "x loses 25"});
}

TEST_CASE("one that an impact fires waits for the next round, and those in flight at the end are lost") {
  Scenario fight = shot(R"("rounds": 1)", R"(["P.E"])").enemy("x");
  fight.set("/ruleset/skills/shoot/actions/0/then",
            R"([{"action": "projectile", "then": [{"action": "damage", "amount": 7}]}])");

  CHECK(fight.fields("impact", {"round", "projectile"}) == Lines{"1 1", "2 2"});
  CHECK(fight.rounds(1).damage().empty());
}

}  // namespace
}  // namespace riposte::test
