#include "tests/support/scenario.hpp"

namespace riposte::test {
namespace {

TEST_CASE("a tree aims where it says, though a wind-up has just fizzled with other targets in reach") {
  Scenario fight{R"({"skills": {"slow": {"windup": 1, "actions": [{"action": "damage", "amount": 1}]}},
    "behaviours": {"bully": {"node": "cast", "to": {"from": "enemies", "highest": "target.hp"}}},
    "templates": {"bully": {"attributes": {"max_hp": 100, "speed": 10}, "skills": ["hit"], "behaviour": "bully"}}})"};
  fight.party("mage", {.skills = {"slow"}})
      .party("bully", {.more = R"({"template": "bully"})"})
      .party("finisher", {.skills = {"hit"}})
      .enemy("frail", {.hp = 1})
      .enemy("plain")
      .enemy("hale", {.hp = 500})
      .rounds(2);

  CHECK(fight.fields("fizzle", {"source", "reason"}) == Lines{"mage no_target"});
  CHECK(fight.fields("damage", {"source", "target"}) ==
        Lines{"bully hale", "finisher frail", "bully hale", "finisher plain"});
}

}  // namespace
}  // namespace riposte::test
