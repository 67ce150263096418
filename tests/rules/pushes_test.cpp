#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

/// `a` casts these actions on all its enemies.
Scenario pushing(std::string_view rows, std::string_view actions) {
  Scenario fight{R"({"attributes": {"pull": {"default": -2}}, "skills": {"gust": {"target": "enemies"}}})"};
  fight.set("/ruleset/skills/gust/actions", actions).set("/encounter/grid", rows);
  return fight.party("a", {.skills = {"gust"}});
}

Fighter on_column(int x) { return {.more = R"({"at": [)" + std::to_string(x) + ", 0]}"}; }

TEST_CASE("a push goes straight away from its source, and a wall or a unit stops it") {
  constexpr std::string_view kShove = R"([{"action": "push", "cells": 3}])";
  CHECK(pushing(R"(["P....", ".E..."])", kShove).enemy("x").fields("move", {"reason", "path"}) ==
        Lines{"push [[2,1],[3,1],[4,1]]"});
  CHECK(pushing(R"(["PE.#."])", kShove).enemy("x").fields("collide", {"reason", "amount"}) == Lines{"wall 2"});
  CHECK(pushing(R"(["PEP.."])", kShove).party("b").enemy("x").fields("collide", {"reason", "amount"}) ==
        Lines{"unit 3"});
}

TEST_CASE("a pull ends beside the puller, with no collision") {
  Scenario fight = pushing(R"(["P...E"])", R"([{"action": "push", "cells": -9}])").enemy("x");

  CHECK(fight.fields("move", {"reason", "path"}) == Lines{"pull [[3,0],[2,0],[1,0]]"});
  CHECK(fight.log({"collide"}).empty());
}

TEST_CASE("a trap stops a push") {
  Scenario fight = pushing(R"(["PE...."])", R"([{"action": "zone", "buff": "mark", "at": [2, 0], "trap": true},
                                                {"action": "push", "cells": 3}])");

  CHECK(fight.enemy("x").at_end("x", "at") == "[2,0]");
  CHECK(fight.log({"collide"}).empty());
}

TEST_CASE("those that one action pushes move alike, however they are listed", "[pushes_in_list_order]") {
  const auto* actions =
      GENERATE(R"([{"action": "push", "cells": 2}])", R"([{"action": "push", "cells": 2, "to": "enemies"}])",
               R"([{"action": "damage", "amount": 1, "then": [{"action": "push", "cells": 2}]}])");
  Scenario fight = pushing(R"(["....P...."])", actions).enemy("west_far", on_column(2));
  fight.enemy("west_near", on_column(3)).enemy("east_near", on_column(5)).enemy("east_far", on_column(6));

  CHECK(fight.fields("move", {"target", "amount"}) == Lines{"west_far 2", "east_far 2", "west_near 2", "east_near 2"});
  CHECK(fight.engine(1).fields("collide", {"target"}) == Lines{"east_near"});
}

TEST_CASE("a pull takes the nearest first, even when a formula makes it one", "[pushes_in_list_order]") {
  Scenario fight = pushing(R"(["P....."])", R"([{"action": "push", "cells": "self.pull"}])");
  fight.enemy("far", on_column(5)).enemy("near", on_column(4));

  CHECK(fight.fields("move", {"target", "amount"}) == Lines{"near 2", "far 2"});
  CHECK(fight.engine(1).fields("collide", {"target"}) == Lines{"far"});
}

TEST_CASE("the order of a push uses up no dice, and leaves later actions their own order") {
  Scenario fight = pushing(R"(["P.E....E..."])", R"json([{"action": "push", "cells": "random(1, 2)"},
                                                     {"action": "damage", "amount": "random(1, 99)"}])json");
  const Lines hits = fight.enemy("x").enemy("y").fields("damage", {"target", "amount"});

  CHECK(fight.fields("move", {"target"}) == Lines{"y", "x"});
  CHECK(fight.engine(1).fields("damage", {"target", "amount"}) == hits);
}

}  // namespace
}  // namespace riposte::test
